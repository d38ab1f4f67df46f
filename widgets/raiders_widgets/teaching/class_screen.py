"""A screen that follows a class's records, in the language that the teacher chose."""

from contextlib import AbstractContextManager

from raiders_core.classes import ClassRecords
from raiders_core.classes.room import Room
from raiders_core.text import languages
from raiders_widgets.screens.context import Context
from raiders_widgets.screens.screen import Screen


class ClassScreen(Screen):
    is_live = True

    def __init__(self, context: Context, records: ClassRecords) -> None:
        super().__init__(context)
        self._records = records
        self._room = Room(records)
        self._fresh_news: object = None

    @property
    def language(self) -> str:
        chosen = languages.best_of(self._records.setting("language"))
        return chosen or self.context.language or languages.current()

    def _speaking(self) -> AbstractContextManager[None]:
        return languages.speaking(self.language)

    def _room_news(self) -> object:
        """A value that changes whenever the records would be drawn differently."""
        raise NotImplementedError

    def refresh(self) -> None:
        """The records are read once, both to look for news and to draw it."""
        with self._speaking():
            self._fresh_news = self._news()
        try:
            super().refresh()
        finally:
            self._fresh_news = None

    def _news(self) -> object:
        if self._fresh_news:
            return self._fresh_news
        self._room.refresh()
        return self.language, self._room_news()
