"""Boxes in interface units, with the origin at the top left and y down."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.ecs.field_types import Point

# Every window shows at least this many units, so a layout that fits them fits everywhere.
DESIGN_WIDTH, DESIGN_HEIGHT = 960, 600

Spot = tuple[float, float]


def pixels_per_unit(size: tuple[int, int]) -> float:
    return max(min(size[0] / DESIGN_WIDTH, size[1] / DESIGN_HEIGHT), 0.05)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Spot:
        return (self.x + self.width / 2, self.y + self.height / 2)

    def holds(self, spot: Spot) -> bool:
        return self.x <= spot[0] < self.right and self.y <= spot[1] < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: float, height: float) -> "Box":
        """A box of the given size with the same centre."""
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def fit(self, width: float, height: float) -> "Box":
        """The largest centred box inside this one that has the given proportions."""
        scale = min(self.width / width, self.height / height)
        return self.centred(width * scale, height * scale)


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
