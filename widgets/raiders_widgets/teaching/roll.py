"""One learner, as the teacher has picked them from the room: their code, renaming and removing."""

from raiders_core.classes import ClassRecords, Learner
from raiders_widgets.messages import Notice, say


class Roll:
    def __init__(self, records: ClassRecords) -> None:
        self._records = records
        self._chosen = 0
        self.name = ""
        """As typed."""

    @property
    def chosen(self) -> Learner | None:
        return next((each for each in self._records.learners() if each.id == self._chosen), None)

    def close(self) -> None:
        self._chosen = 0

    def click(self, verb: str, argument: str) -> Notice | None:
        learner = self._records.learner(int(argument)) if argument.isdecimal() else None
        match verb, learner:
            case "learner", Learner() as picked:
                self._chosen, self.name = 0 if picked.id == self._chosen else picked.id, picked.name
            case "rename", Learner() as picked:
                renamed = self._records.rename(picked, self.name)
                self.close()
                return Notice(say("teacher.roll.renamed", old=picked.label, new=renamed.label), "success")
            case "remove", Learner() as picked:
                self._records.remove(picked)
                return Notice(say("teacher.roll.removed", name=picked.label), "success")
            case "bring-back", Learner() as picked:
                return Notice(
                    say("teacher.roll.back", name=self._records.bring_back(picked).label), "success"
                )
        return None
