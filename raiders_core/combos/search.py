"""The public names of the search of an hour."""

from raiders_core.wasteland.lines import GOALS, Line, Reply, Search, best_lines

__all__ = ["GOALS", "Line", "Reply", "Search", "best_lines"]
