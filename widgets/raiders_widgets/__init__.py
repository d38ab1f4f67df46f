"""Notebook panels for Raiders Tutor. They draw and take clicks, and decide no rule."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from raiders_widgets.table_panel import table

__all__ = ["table"]

_HOMES = {"table": "table_panel"}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the `raiders` command doesn't wait for ipywidgets.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
