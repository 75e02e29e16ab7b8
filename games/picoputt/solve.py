"""The search for a winning round on this computer, under the name that the manual gives it."""

from functools import partial

from engine.platform.offscreen.host import Offscreen
from games.picoputt.tools.solve import optimiser
from games.picoputt.tools.solve.optimiser import Report

__all__ = ["Report", "search"]

search = partial(optimiser.search, pool=Offscreen().pool)
