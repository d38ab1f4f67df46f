"""A table as a picture for the whole room. It follows the records, so it needs no hall."""

from raiders_core.classes import ClassRecords
from raiders_core.classes.dealing import dealer_of
from raiders_core.classes.tables import AnyGame, SharedTable
from raiders_core.engine.errors import IllegalMove
from raiders_widgets.messages import say
from raiders_widgets.screens.prompts import Prompt
from raiders_widgets.screens.table.tabletops import Still
from raiders_widgets.screens.together.lobby import verdict
from raiders_widgets.screens.together.window import player_name


class Onlooker:
    def __init__(self, records: ClassRecords, table: int) -> None:
        """Raises BadInput if there is no such table, or it was closed."""
        self._tables = records.tables
        self._table: SharedTable = self._tables.existing(table)
        self.game: AnyGame = self._tables.game(table)
        self._news_from = len(self.game.log)

    def news(self) -> SharedTable:
        """It changes whenever the picture would."""
        before, self._table = self._table, self._tables.existing(self._table.id)
        if self._table.version != before.version:
            self._catch_up([played.move for played in self._tables.moves(before.id)])
        return self._table

    def _catch_up(self, moves: list[str]) -> None:
        game = self.game
        while [each.move for each in game.decisions] != moves[: len(game.decisions)]:
            game.undo()
        self._news_from = len(game.log)
        try:
            for move in moves[len(game.decisions) :]:
                game.play(move)
        except IllegalMove:
            self.game = self._tables.game(self._table.id)

    def html(self, *, names: bool = True) -> str:
        """Only what is public. Without `names`, players are called by their sides."""
        table = self.news()
        if not names:
            side_name = dealer_of(table.game).side_name
            table = table.renamed([side_name(seat.side) for seat in table.seats])
        if table.state == "over":
            title = verdict(table, None)
        elif table.deciding is None:
            title = say("together.closed", number=table.id)
        else:
            title = say("together.deciding", name=player_name(table, table.deciding))
        roles = [player_name(table, at) for at in range(len(table.seats))] if names else []
        prompt = Prompt(title, say("together.table", number=table.id))
        game, people = self.game, [seat.name for seat in table.seats] if names else []
        return Still(
            game.view(None), game.log, self._news_from, prompt, (), roles, is_watched=True, names=people
        ).html()
