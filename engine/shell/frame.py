"""Where a playing field lies on the screen."""

from dataclasses import dataclass

from engine.core.values import Point
from engine.shell.layout import Box, Spot


@dataclass(frozen=True)
class Frame:
    """Converts between its coordinates, with y up, and interface units, with y down."""

    box: Box
    size: tuple[int, int]

    @property
    def zoom(self) -> float:
        """Units to a cell."""
        return self.box.width / self.size[0]

    def spot(self, point: Point) -> Spot:
        return (self.box.x + point[0] * self.zoom, self.box.bottom - point[1] * self.zoom)

    def point(self, spot: Spot) -> Point:
        return ((spot[0] - self.box.x) / self.zoom, (self.box.bottom - spot[1]) / self.zoom)
