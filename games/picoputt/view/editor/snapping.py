"""Snapping to a grid, and to the course's edges and middle."""

from collections.abc import Sequence
from dataclasses import dataclass

from pymunk import Vec2d

from engine import Point

# In cells. 0 is no snapping.
STEPS = (4, 8, 16, 0, 1)
TURN = 15


@dataclass(frozen=True)
class Snap:
    step: int
    size: tuple[int, int]

    def length(self, cells: float) -> float:
        unit = self.step or 0.1
        return max(round(cells / unit), 1) * unit

    def angle(self, degrees: float) -> float:
        unit = TURN if self.step else 1
        return round(degrees / unit) * unit

    def point(self, point: Point) -> Vec2d:
        """The nearest allowed point on the course."""
        x, y = (min(max(point[axis], 0), self.size[axis]) for axis in (0, 1))
        return Vec2d(x, y) + self.pull([(x, y)])

    def pull(self, points: Sequence[Point]) -> Vec2d:
        """The shift that puts the first point on the grid, or any point on an edge."""
        x, y = (self._pull([each[axis] for each in points], self.size[axis]) for axis in (0, 1))
        return Vec2d(x, y)

    def _pull(self, places: Sequence[float], side: int) -> float:
        # Sides are mostly odd, so the grid alone would leave a gap at the far edge.
        edges = (edge - place for edge in (0, side) for place in places)
        if abs(pull := min(edges, key=abs)) <= 0.8 * self.step:
            return pull
        if abs(pull := side / 2 - (min(places) + max(places)) / 2) <= self.step / 2:
            return pull
        unit = self.step or 0.1
        return round(places[0] / unit) * unit - places[0]
