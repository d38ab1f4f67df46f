"""The frame of every panel: one drawn surface, ordinary controls round it, and one way in for clicks."""

import logging
from typing import Any

import anywidget
import ipywidgets
import traitlets

from raiders_widgets.drawing import render, static_text, stylesheet
from raiders_widgets.messages import Notice, say


class Surface(anywidget.AnyWidget):
    """Shows HTML, and reports clicks on whatever has a `data-act`."""

    _esm = static_text("surface.js")
    _css = stylesheet()
    html = traitlets.Unicode().tag(sync=True)
    stamp = traitlets.Int().tag(sync=True)
    spoken = traitlets.Unicode().tag(sync=True)


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self) -> None:
        self.surface = Surface()
        self._stamp = 0
        self.surface.on_msg(self._on_message)
        super().__init__([self.surface])

    def _act(self, action: str) -> None:
        """Panels with nothing to click leave this as it is."""

    def _html(self) -> str:
        raise NotImplementedError

    def _moment(self) -> object:
        """A value that changes whenever a click on the earlier picture would mean something else."""
        return None

    def _spoken(self) -> str:
        """What a screen reader should say after a click."""
        return ""

    def click(self, action: str) -> None:
        """Do what a click on the element with this `data-act` does."""
        before = self._moment()
        self._act(action)
        self._stamp += self._moment() != before
        self._redraw()

    def _redraw(self) -> None:
        with self.surface.hold_sync():
            self.surface.html = self._html()
            self.surface.stamp = self._stamp
            self.surface.spoken = self._spoken()

    def _guarded_click(self, action: str) -> None:
        # Jupyter shows a handler's exception nowhere, so the panel has to.
        try:
            self.click(action)
        except Exception as error:
            logging.getLogger(__name__).exception("The click %r failed", action)
            notice = Notice(say("panel.fault", error=f"{type(error).__name__}: {error}"), "warning")
            fault = render("notices", notices=[notice])
            self.surface.html = fault + self.surface.html.removeprefix(fault)

    def _on_message(self, widget: object, content: Any, buffers: object) -> None:
        if isinstance(content, dict) and content.get("stamp") == self._stamp:
            self._guarded_click(str(content.get("act")))

    def _button(self, action: str, icon: str) -> ipywidgets.Button:
        button = ipywidgets.Button(description=say(f"button.{action}"), icon=icon, layout={"width": "auto"})
        button.on_click(lambda _: self._guarded_click(action))
        return button

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell to see it>"
