"""Own cards: build a card, see its place in the graph, try it, and keep a pack."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from raiders_core.packs.own import own_source
from raiders_core.text.grammar import capitalised
from raiders_core.wasteland import combos
from raiders_core.wasteland.abilities.printed import split_heading
from raiders_core.wasteland.cards import Card
from raiders_core.wasteland.formats.overlay import displaced, laid_over_practice
from raiders_core.wasteland.pack import Pack
from raiders_widgets.messages import Notice
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.drawing import in_view
from raiders_widgets.screens.jobs import Job
from raiders_widgets.screens.kept import Entries
from raiders_widgets.screens.own_cards import OwnCardsScreen, with_cards
from raiders_widgets.screens.sandbox.screen import Sandbox
from raiders_widgets.wasteland.card_form import CardForm
from raiders_widgets.wasteland.drawing import render
from raiders_widgets.wasteland.explorer.graph_layout import SMALL, Layout
from raiders_widgets.wasteland.explorer.graph_picture import live_svg
from raiders_widgets.wasteland.messages import say
from raiders_widgets.wasteland.pasted_box import Checked, PastedBox, checked, particulars
from raiders_widgets.wasteland.table.faces import face

MOST_NEIGHBOURS = 12
_NOTICE_PLACES = {"keep": "form", "keep-box": "box"}
"""Above the box's list, which would push them off the screen as it is checked again."""


def _trial_position(card: Card, gang: str) -> dict[str, Any]:
    """A table on which most abilities have something to act on."""
    rival = "hyenas" if gang != "hyenas" else "patrol"
    me = {
        "gang": gang,
        "hand": ["fighter", "demo.medic"],
        "deck": ["fighter", "merc", "demo.caller"],
        "base": ["fighter", "merc", "demo.looter"],
        "wounded": ["fighter"],
        "tricks": [],
    }
    phase, pile = {"trick": ("hire", "tricks"), "capture": ("capture", "base")}.get(
        card.trigger or "", ("deploy", "hand")
    )
    me[pile] = [card.id, *me[pile]]
    sites = [
        {"resource": "water", "loot": 4, "holder": gang, "squad": ["fighter", "slave"]},
        {"resource": "guns", "loot": 2, "holder": rival, "squad": ["fighter", "merc"]},
        {"resource": "iron", "loot": 5},
    ]
    players = [me, {"gang": rival, "base": ["fighter", "merc"]}]
    return {
        "phase": phase,
        "players": players,
        "sites": sites,
        "market": ["merc", "merc"],
        "cards": {card.id: card.definition()},
    }


class OwnCards(OwnCardsScreen):
    long_fields = ("box",)

    def __init__(self, context: Context) -> None:
        super().__init__(context, "wasteland")
        self.form = CardForm()
        self.box = PastedBox()
        self._box_job: Job | None = None
        self.sandbox: Sandbox | None = None
        self._tried: dict[str, str] = {}
        """The form as it was for the card that the sandbox holds."""
        self._filled_by = ""
        """The click that last filled the form, and so brings it into view."""
        self._answered = ""
        """The click that the notices answer."""

    def _edit(self, field: str, value: str) -> None:
        self._notices = []
        if field in self.form.values:
            if field in ("name", "line") and value != self.form.values[field]:
                self._forget_kept_words()
            self.form.edit(field, value)
        elif field.partition(":")[0] == "box":
            self.box.edit(field, value)
            self._check_box()
        elif self.sandbox:
            self.sandbox.edit(field, value)

    def _upload(self, field: str, name: str, content: bytes) -> None:
        self._answered = ""
        super()._upload(field, name, content)

    def _forget_kept_words(self) -> None:
        """The next card is typed over the one just kept, and must not show that one's words."""
        form = self.form
        if form.values["printed"] and not form.editing and form.read()[0] in self._own.cards:
            form.values["printed"] = ""

    def _check_box(self) -> None:
        self._cancel(self._box_job)
        if not self.box.text.strip():
            self.box.checked = Checked(self.box.text)
        elif not self.box.is_checked:
            work, done = partial(checked, self.box.text), partial(setattr, self.box, "checked")
            self._box_job = self._start(work, done, failed=partial(done, Checked(self.box.text)), quick=True)

    def _keep_box(self) -> None:
        if not self.box.is_checked:
            self._notices = [Notice(say("box.wait"))]
            return
        added, before = self.box.cards, self._own.cards
        ids = {card.id for card in added}
        replaced = [
            card for card in before if card.origin != "practice" and card.id in ids and card not in added
        ]
        if added and self._store(lambda cards: self._joined(cards, added), say("box.kept", count=len(added))):
            if replaced:
                names = ", ".join(card.title for card in replaced)
                self._notices.insert(1, Notice(say("box.replaced", names=names), "warning"))
            self.box.drop_read()
            self._check_box()

    def _is_typed(self, card: Card) -> bool:
        return card.source == own_source()

    def _joined(self, cards: Sequence[Card], added: Sequence[Card]) -> Sequence[Card]:
        """A sheet's unchanged rows are practice cards still, and make way for a new fighter as those do."""
        for card in added:
            is_new = all(each.id != card.id for each in cards)
            other = is_new and displaced([each for each in cards if each.origin == "practice"], card)
            cards = with_cards([each for each in cards if each != other], [card])
        return cards

    def _with(self, card: Card, cards: Sequence[Card]) -> Sequence[Card]:
        """In place of the card that is being edited, whatever it is called now."""
        old = self.form.editing
        if old is None or old.id == card.id:
            return self._joined(cards, [card])
        others = [each for each in cards if each.id != old.id]
        return with_cards(others, [card]) if old.gang == card.gang else self._joined(others, [card])

    def _keep(self, card: Card) -> None:
        old, taken = self.form.editing, {each.id for each in self._own.cards if each.origin != "practice"}
        if old and old.id != card.id and card.id in taken:
            self._notices = [Notice(say("own-cards.taken", name=card.title), "refusal")]
            return
        replaces = old is None and card.id in taken and card not in self._own.cards
        if self._store(lambda cards: self._with(card, cards), say("own-cards.kept", name=card.title)):
            self.form.editing = None
            self.box.drop_mended(card)
            self._check_box()
            if replaces:
                self._notices.insert(1, Notice(say("own-cards.replaced"), "warning"))

    def entries(self) -> Entries:
        editing = self.form.editing
        return {
            "values": dict(self.form.values),
            **({"box": self.box.text} if self.box.text else {}),
            "editing": editing and editing.id,
            "trial": self.sandbox and {"values": self._tried, "sandbox": self.sandbox.entries()},
        }

    def restore(self, entries: Entries) -> None:
        self._reload()
        self.form.editing = self._own.pack.get(entries["editing"])
        self.sandbox = None
        if trial := entries["trial"]:
            self.form.restore_values(trial["values"])
            self._try().restore(trial["sandbox"])
        self.form.restore_values(entries["values"])
        self.box.text = str(entries.get("box", ""))
        self._check_box()

    def _act(self, action: str) -> None:
        card, _ = self.form.read()
        super()._act(action)
        self._answered = action
        match action.split(":"):
            case ["add-effect"]:
                self.form.add_effect()
            case ["accept", number]:
                self.form.accept(int(number))
            case ["leave-blank"]:
                self.form.leave_blank()
            case ["keep"] if card:
                self._keep(card)
            case ["keep-box"]:
                self._keep_box()
            case ["keep-as-new"]:
                self.form.editing = None
                self._act("keep")
            case ["try"] if card:
                self._try()
            case ["edit", name] if name in self._own.pack:
                self.form.fill(self._own.pack[name])
                self._filled_by = action
            case ["mend", number] if draft := self.box.draft_at(int(number)):
                self.form.fill_unread(draft)
                self._filled_by = action
            case ["drop", name]:
                self._store(
                    lambda cards: [each for each in cards if each.id != name], say("own-cards.dropped")
                )
            case ["reset" | "keep-both"]:
                pass
            case _ if self.sandbox:
                self.sandbox.click(action)

    def _try(self) -> Sandbox:
        card, _ = self.form.read()
        assert card
        pack = laid_over_practice(self._with(card, self._own.cards))
        sandbox = Sandbox(self.context, "wasteland", _trial_position(card, card.gang or "valkyries"), pack)
        if self.sandbox:
            self.sandbox.stop_searching()
        self.sandbox, self._tried = self._adopt(sandbox), dict(self.form.values)
        return sandbox

    def _moment(self) -> object:
        return self.sandbox and (self.sandbox, self.sandbox.look().stamp)

    def _graph(self, card: Card) -> str:
        pack = laid_over_practice(self._with(card, self._own.cards))
        company = [*pack.fighters(card.gang or "valkyries")[:4], *pack.mercenaries()]
        company.sort(key=lambda each: each.kind != "fighter" and each.origin == "practice")
        graph = combos.graph(Pack([*company[:MOST_NEIGHBOURS], card]))
        return live_svg(Layout.around(graph, card.id, threshold=0, scale=SMALL), self._id, inert=True)

    def _html(self) -> str:
        card, problems = self.form.read()
        query = None if card else self.form.query()
        draft = query and self.form.draft()
        mine = [each for each in self._own.cards if each.origin != "practice"]
        editor = render(
            "own_cards",
            fields={field.name: field for field in self.form.fields()},
            face=card and face(card),
            query=query,
            draft=draft and face(draft)._replace(text=capitalised(split_heading(draft.printed)[1])),
            svg=card and self._graph(card),
            faults=[
                Notice(say("own-cards.fault", column=each.heading, message=each.message), "refusal")
                for each in problems
                if not (query and each.column == "ability")
            ],
            notices={_NOTICE_PLACES.get(self._answered, "pack"): self._notices},
            mine=[(each.id, face(each)) for each in mine],
            editing=self.form.editing,
            filled_by=self._filled_by,
            is_renamed=card and self.form.editing and card.id != self.form.editing.id,
            box=self.box,
            particulars=particulars,
            left_out=self._left_out,
            downloads=self._downloads,
        )
        return editor + in_view("try", self.sandbox.look().html if self.sandbox else "")


def card_workshop(context: Context) -> OwnCards:
    """Build cards, and upload or download a pack. The other screens follow the pack that you keep here."""
    return OwnCards(context).keep("own-cards")
