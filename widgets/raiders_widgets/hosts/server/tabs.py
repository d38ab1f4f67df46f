"""Views that each belong to one tab of a browser, as in the app and on the teacher's pages."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from raiders_widgets.hosts.pages.view import View
from raiders_widgets.hosts.server.handlers import Channel

WAIT_SECONDS = 300.0
"""How long a view waits for a page that has lost its connection."""
# A page that is closed, reloaded or left.
_GOODBYES = (1000, 1001)


class Tabs:
    def __init__(self, make: Callable[[str], View]) -> None:
        """`make` takes a page's address."""
        self._make = make
        self._views: WeakValueDictionary[str, View] = WeakValueDictionary()
        self._waiting: dict[str, tuple[View, asyncio.TimerHandle]] = {}

    def open(self, address: str) -> View:
        view = self._make(address)
        self._views[view.id] = view
        self.hold(address, view)
        return view

    def hold(self, address: str, view: View) -> None:
        """Keep it for its page. Each reload leaves a view behind, so only the latest of an address waits."""
        self._forget(address)
        timer = asyncio.get_running_loop().call_later(WAIT_SECONDS, self._forget, address)
        self._waiting[address] = view, timer

    def resume(self, address: str, view_id: str) -> View:
        """The page's own view if it is still there, or else a new one."""
        view = self._views.get(view_id)
        if view is None or view.is_closed:
            view = self._make(address)
            self._views[view.id] = view
        elif address in self._waiting and self._waiting[address][0] is view:
            self._waiting.pop(address)[1].cancel()
        return view

    def close(self) -> None:
        for view in list(self._views.values()):
            view.close()

    def _forget(self, address: str) -> None:
        if address in self._waiting:
            view, timer = self._waiting.pop(address)
            timer.cancel()
            view.close()


class TabChannel(Channel):
    max_message_size = 8_000_000
    """Room for an upload."""
    tabs: Tabs

    def find_view(self) -> View:
        return self.tabs.resume(self.field("address"), self.field("view"))

    def left(self, view: View) -> None:
        # A page may be back before its old connection is missed.
        if view.pages or view.is_closed:
            return
        if self.close_code in _GOODBYES:
            view.close()
        else:
            self.tabs.hold(self.field("address"), view)
