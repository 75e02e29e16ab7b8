"""The search for a winning round, under the name that the manual gives it."""

from games.picoputt.tools.solve.optimiser import Report, search

__all__ = ["Report", "search"]
