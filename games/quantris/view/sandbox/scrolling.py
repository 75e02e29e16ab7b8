"""Which part of a circuit is in view, and where its columns and wires lie."""

import math

from engine.gfx import Box, Spot
from engine.saves.settings import settings
from games.quantris.model.drafting import Site

PITCH = 58.0
# Empty columns after the last, to build on.
_SPARE = 3
_LEAST_ROW, _MOST_ROW = 36, 66
# The share of a column, at each side, in which a drop goes between two.
_SEAM = 0.16
_MARGIN = 12
# Room for the words under the last wire's meters.
_FOOT = 8


class Viewport:
    def __init__(self) -> None:
        self.box = Box(0, 0, 700, 280)
        self.depth, self.wires = 0, 1
        self.x = self.y = 0.0
        self._goal = (0.0, 0.0)

    @property
    def row(self) -> float:
        return min(max((self.box.height - _FOOT) / self.wires, _LEAST_ROW), _MOST_ROW)

    @property
    def block(self) -> float:
        return min(0.7 * self.row, 38)

    @property
    def extent(self) -> Spot:
        width = (self.depth + _SPARE) * PITCH + _MARGIN
        return max(width, self.box.width), max(self.wires * self.row + _FOOT, self.box.height)

    @property
    def columns(self) -> range:
        """Those in view, even in part."""
        first = max(int((self.x - _MARGIN) // PITCH), 0)
        return range(first, int((self.x + self.box.width) // PITCH) + 1)

    @property
    def rows(self) -> range:
        last = int((self.y + self.box.height) // self.row)
        return range(int(self.y // self.row), min(last + 1, self.wires))

    def edge(self, column: float) -> float:
        """The left one."""
        return self.box.x + _MARGIN + column * PITCH - self.x

    def level(self, wire: float) -> float:
        spare = (self.extent[1] - _FOOT - self.wires * self.row) / 2
        return self.box.y + spare + (wire + 0.5) * self.row - self.y

    def centre(self, column: int, wire: int) -> Spot:
        return self.edge(column + 0.5), self.level(wire)

    def along(self, x: float) -> float:
        return (x - self.edge(0)) / PITCH

    def site(self, at: Spot, *, seams: bool = False) -> Site | None:
        wire, along = round((at[1] - self.level(0)) / self.row), max(self.along(at[0]), 0)
        if not (self.box.inset(-8).holds(at) and 0 <= wire < self.wires):
            return None
        if seams and abs(along - round(along)) < _SEAM and round(along) < self.depth:
            return Site(round(along), wire, True)
        return Site(int(along), wire)

    def _within(self, x: float, y: float) -> Spot:
        width, height = self.extent
        return min(max(x, 0), width - self.box.width), min(max(y, 0), height - self.box.height)

    def jump(self, x: float, y: float) -> None:
        self.x, self.y = self._goal = self._within(x, y)

    def glide(self, across: float, down: float = 0) -> None:
        self._goal = self._within(self._goal[0] + across, self._goal[1] + down)

    def show(self, column: int) -> None:
        """Glide until its left edge is in view, with a column to spare."""
        x = _MARGIN + column * PITCH - self._goal[0]
        self.glide(min(x - 1.5 * PITCH, 0) + max(x + 1.5 * PITCH - self.box.width, 0))

    def update(self, seconds: float) -> None:
        x, y = self._goal = self._within(*self._goal)
        near = math.dist((x, y), (self.x, self.y)) < 0.5
        left = 0 if near or settings().reduced_motion else math.exp(-14 * seconds)
        self.x, self.y = x + (self.x - x) * left, y + (self.y - y) * left
