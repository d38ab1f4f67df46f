"""The Plans tab: choosing a plan, keeping its place, and editing one. Every edit is saved at once."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from raiders_core.classes import ClassRecords
from raiders_core.classes.agenda import Bookmark, bookmark, keep_bookmark
from raiders_core.classes.plans import MOST_STEPS, Plan, Step, plan_from, plans, read_plan, write_plan
from raiders_core.engine.errors import BadInput
from raiders_core.files import documents
from raiders_core.text.catalogue import reason
from raiders_widgets.messages import Notice, say
from raiders_widgets.screens.forms import Field
from raiders_widgets.teaching.steps import StepForm, cautions, step_title

FOLDER = "plans"
_OWN = "file:"
_LONGEST_NAME = 50


def _stem(plan: Plan) -> str:
    return " ".join(re.findall(r"\w+", plan.title))[:_LONGEST_NAME].strip() or FOLDER


class Planner:
    def __init__(self, records: ClassRecords, folder: Path, form: StepForm) -> None:
        self._records = records
        self._folder = folder
        self._form = form
        self.is_editing = self._is_retitled = False
        self._opened: int | None = None
        self._is_deleting = False

    def _own(self) -> dict[str, Path]:
        return {_OWN + name: path for name, path in documents.documents_in(self._folder).items()}

    @property
    def name(self) -> str:
        chosen = self._records.setting("plan")
        return chosen if chosen in plans() or chosen in self._own() else next(iter(plans()))

    def _read(self, name: str) -> Plan:
        """Raises BadInput."""
        if name in plans():
            return plans()[name]
        path = self._own()[name]
        plan = read_plan(path)
        return plan._replace(title=plan.title or path.stem)

    def _choose(self, name: str) -> None:
        self._records.set_setting("plan", name)
        self.is_editing, self._is_retitled, self._opened = False, False, None

    def _write(self, path: Path, plan: Plan) -> None:
        try:
            write_plan(path, plan)
        except OSError as error:
            raise BadInput(say("files.failed", reason=reason(error))) from None

    def _add(self, plan: Plan, place: Bookmark) -> None:
        self._write(path := documents.unused_name(self._folder / f"{_stem(plan)}.toml"), plan)
        self._choose(_OWN + path.name)
        keep_bookmark(self._records, self.name, place)

    def load(self, name: str, content: bytes) -> list[Notice]:
        warnings: list[str] = []
        with documents.naming(Path(name)):
            if len(content) > documents.MAX_FILE_BYTES:
                raise BadInput(say("file.too-big", megabytes=documents.MAX_FILE_BYTES // 1_000_000))
            plan = plan_from(documents.parse_document(content, warnings.append))
        plan = plan._replace(title=plan.title or Path(name).stem)
        self._add(plan, Bookmark())
        loaded = Notice(say("teacher.plans.loaded", title=plan.title), "success")
        return [loaded, *(Notice(f"{name}: {each}", "warning") for each in warnings)]

    def file(self) -> Path:
        return self._own()[self.name]

    def step(self, at: int) -> Step:
        return self._read(self.name).steps[at]

    def mark_taken(self, at: int) -> None:
        keep_bookmark(self._records, self.name, self._plan_and_place()[1].at(at))

    def _plan_and_place(self) -> tuple[Plan, Bookmark]:
        plan = self._read(name := self.name)
        return plan, bookmark(self._records, name, plan)

    def pace(self) -> dict[str, Any]:
        """Once a step of this plan has been taken: its note, and the next one's place and title."""
        with suppress(BadInput):
            plan, place = self._plan_and_place()
            if place.current is not None and place.current < len(plan.steps):
                at = place.following(plan)
                following = None if at is None else (at, step_title(plan.steps[at]))
                return {"cue": plan.steps[place.current].note, "following": following}
        return {"cue": "", "following": None}

    def _save(self) -> Notice:
        """The file takes the name of a new title."""
        old, (plan, place) = self.file(), self._plan_and_place()
        if self._is_retitled and old.stem.casefold() != _stem(plan).casefold():
            self._add(plan, place)
            old.unlink(missing_ok=True)
        self._choose(self.name)
        return Notice(say("teacher.plans.saved", path=self.file()), "success")

    def _rearrange(self, order: list[int | None], opened: int | None) -> None:
        """`order` gives each step's former place, or None for a new one."""
        plan, place = self._plan_and_place()
        steps = tuple(self._form.after(plan.steps) if at is None else plan.steps[at] for at in order)
        self._write(self.file(), plan._replace(steps=steps))
        keep_bookmark(self._records, self.name, place.rearranged(order))
        self._opened = opened

    def _change_steps(self, verb: str, at: int) -> None:
        order: list[int | None] = list(range(len(self._read(self.name).steps)))
        if verb == "step-open":
            self._opened = None if at == self._opened else at
        elif verb == "step-add" and len(order) < MOST_STEPS:
            self._rearrange([*order[:at], None, *order[at:]], at)
        elif verb == "step-drop":
            self._rearrange([*order[:at], *order[at + 1 :]], None)
        elif verb in ("step-up", "step-down") and (to := at + (1 if verb == "step-down" else -1)) in order:
            order.insert(to, order.pop(at))
            self._rearrange(order, to)

    def click(self, verb: str, argument: str) -> Notice | None:
        was_deleting, self._is_deleting = self._is_deleting, False
        is_own = verb.startswith(("plan-", "step-")) and self.name not in plans()
        match verb:
            case "plan" if argument in plans() or argument in self._own():
                self._choose(argument)
            case "plan-restart":
                keep_bookmark(self._records, self.name, Bookmark())
            case "plan-edit":
                if not is_own:
                    plan, place = self._plan_and_place()
                    self._add(plan._replace(title=say("teacher.plans.copy", title=plan.title)), place)
                self.is_editing = True
            case "plan-new":
                self._add(Plan(say("teacher.plans.untitled"), (self._form.after(()),)), Bookmark())
                self.is_editing, self._opened = True, 0
            case "plan-save" if is_own:
                return self._save()
            case "plan-advanced" if is_own:
                plan = self._read(self.name)
                self._write(self.file(), plan._replace(is_advanced=not plan.is_advanced))
            case "plan-delete" if is_own:
                self._is_deleting = not was_deleting
                if was_deleting:
                    self.file().unlink(missing_ok=True)
                    self._choose("")
            case _ if is_own and argument.isdecimal():
                self._change_steps(verb, int(argument))
        return None

    def edit(self, field: str, value: str) -> None:
        if self.name in plans():
            return
        plan, (name, _, number) = self._read(self.name), field.partition(":")
        if name == "title":
            plan, self._is_retitled = plan._replace(title=value), True
        elif number.isdecimal() and (at := int(number)) < len(plan.steps):
            step = self._form.edited(plan.steps[at], name, value)
            plan = plan._replace(steps=(*plan.steps[:at], step, *plan.steps[at + 1 :]))
        self._write(self.file(), plan)

    def values(self) -> dict[str, Any]:
        name, offers, problem, plan = self.name, {}, "", None
        for each in (*plans(), *self._own()):
            try:
                found = self._read(each)
                offers[each] = say("teacher.plans.name", minutes=found.minutes, title=found.title)
                plan = found if each == name else plan
            except BadInput as error:
                offers[each] = f"⚠ {each.removeprefix(_OWN)}"
                problem = str(error) if each == name else problem
        is_own = name not in plans()
        steps = plan.steps if plan else ()
        opened = self._opened if self._opened in range(len(steps)) else None
        fields = [] if opened is None else self._form.fields(steps[opened])
        return {
            "offers": offers,
            "chosen": name,
            "plan": plan,
            "problem": problem,
            "is_own": is_own,
            "is_editing": self.is_editing and is_own and plan,
            "is_deleting": self._is_deleting,
            "place": plan and bookmark(self._records, name, plan),
            "titles": [step_title(step) for step in steps],
            "cautions": cautions(plan) if plan else [],
            "opened": opened,
            "title_field": Field("title", say("teacher.plans.title"), plan.title if plan else ""),
            "fields": [each._replace(name=f"{each.name}:{opened}") for each in fields],
            "has_room": len(steps) < MOST_STEPS,
        }
