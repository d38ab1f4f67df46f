"""Which pack a screen uses: it says so, and offers the others."""

from collections.abc import Callable, Mapping
from typing import Any

from raiders_core.packs.formats import format_of
from raiders_core.packs.own import own_path
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.drawing import render
from raiders_widgets.screens.kept import change_mark
from raiders_widgets.screens.screen import Screen
from raiders_widgets.screens.store import Store


class PackChoice:
    """Each pack has a name, with its label under `packs.NAME`, and is chosen by the action `pack:NAME`."""

    def __init__(
        self,
        store: Store,
        game: str,
        given: Any = None,
        *,
        saved: Any = None,
        serves: Callable[[Any], bool] = lambda pack: True,
        usual: str = "practice",
    ) -> None:
        """`given` is a notebook's pack, and `saved` a saved game's. Only a pack that `serves` is offered.

        `usual` names the shipped pack for a user who has no cards of their own, and has chosen none.
        """
        self._store, self._game, self._serves = store, game, serves
        self._shipped = {name: pack() for name, pack in format_of(game).shipped().items()}
        self._saved, self.usual = saved, usual
        self.give(given)

    def give(self, given: Any) -> None:
        """Use a notebook's pack from now on."""
        self._given = given
        namesakes = (name for name, pack in self._shipped.items() if pack == given)
        self.wanted = "own" if given is None else next(namesakes, "given")
        self._read()

    def _read(self) -> None:
        self._mark = change_mark(own_path(self._store.folder, self._game))
        own = self._store.own_pack(self._game)
        self.warning = own.warning
        packs = {"given": self._given} if self._given not in (None, *self._shipped.values()) else {}
        packs |= ({"own": own.pack} if own.cards else {}) | self._shipped
        packs |= {"saved": self._saved} if self._saved and self._saved not in packs.values() else {}
        self._packs: Mapping[str, Any] = packs

    @property
    def names(self) -> list[str]:
        return [name for name, pack in self._packs.items() if name == self.chosen or self._serves(pack)]

    @property
    def chosen(self) -> str:
        """If the pack that is wanted is gone or doesn't serve, the next best stands in for it."""
        unfit = {name for name, pack in self._shipped.items() if not self._serves(pack)}
        ranked = (self.wanted, "given", "own", self.usual, *self._shipped)
        return next((name for name in ranked if name in self._packs and name not in unfit), "practice")

    @property
    def pack(self) -> Any:
        return self._packs[self.chosen]

    def follow(self) -> bool:
        """Notice what another screen has done to the own cards. Returns whether `pack` has changed."""
        before = self.pack
        if self._mark != change_mark(own_path(self._store.folder, self._game)):
            self._read()
        return self.pack is not before

    def choose(self, name: str) -> bool:
        """Returns whether `pack` has changed."""
        before = self.chosen
        # A click on the only pack is no reason to shun the cards that its owner types later.
        if name in self.names and name != before:
            self.wanted = name
        return self.chosen != before

    def suit(self, fits: Callable[[Any], bool]) -> bool:
        """Make a shipped pack that fits the usual one. Returns whether `pack` has changed."""
        before = self.chosen
        if not fits(self._shipped[self.usual]):
            self.usual = next((name for name, pack in self._shipped.items() if fits(pack)), self.usual)
        return self.chosen != before

    def html(self) -> str:
        return render("pack_choice", packs=self)


class PackScreen(Screen):
    """A screen that works with one pack. It passes `pack:NAME` to `_switch_pack`."""

    def __init__(self, context: Context, packs: PackChoice) -> None:
        super().__init__(context)
        self._packs = packs

    def _use_pack(self) -> None:
        """The pack has changed."""

    def _switch_pack(self, name: str) -> None:
        if self._packs.choose(name):
            self._use_pack()

    def _catch_up(self) -> None:
        if self._packs.follow():
            self._use_pack()
        super()._catch_up()
