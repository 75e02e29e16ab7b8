"""Searching for a winning round: the `solve` command, and `search` for other programs."""

from games.picoputt.solve.command import add_arguments, run
from games.picoputt.solve.optimiser import Report, search

__all__ = ["Report", "add_arguments", "run", "search"]
