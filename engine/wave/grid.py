"""The grid and its units: ħ = m = cell size = 1. Arrays are indexed [y, x], with y up."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.ecs.field_types import Point
from engine.wave.links import Links

Real = NDArray[np.floating[Any]]
Complex = NDArray[np.complexfloating[Any, Any]]
Mask = NDArray[np.bool_]

DT = 0.2
STEPS_PER_TURN = 2
TURN_TIME = DT * STEPS_PER_TURN

# A step is stable while DT·|E| < 2. Kinetic energy reaches 2, which leaves 8 for these two.
MAX_POTENTIAL = 4.0
MAX_DRAG_POTENTIAL = 3.0

# Along an axis, speed peaks at a momentum of π/2 and is 9 % down by this one.
FASTEST = 2.0

# An amplitude below this has no phase. Its square is about the least that float32 can hold.
FAINTEST = 1e-22
# Across a link the phase is that of a product of two amplitudes, which has none below this.
FAINTEST_PRODUCT = 1e-36


class Region(NamedTuple):
    """The cells from (x0, y0) up to but excluding (x1, y1)."""

    x0: int
    y0: int
    x1: int
    y1: int

    @classmethod
    def whole(cls, shape: tuple[int, ...]) -> "Region":
        return cls(0, 0, shape[-1], shape[-2])

    @classmethod
    def around(cls, at: Point, reach: float, shape: tuple[int, ...]) -> "Region":
        """The part of the grid within a square about a point."""
        x, y = at
        return cls.covering((x - reach, y - reach, x + reach, y + reach), shape)

    @classmethod
    def covering(cls, box: tuple[float, float, float, float], shape: tuple[int, ...]) -> "Region":
        x0, x1 = (min(max(x, 0), shape[-1]) for x in box[::2])
        y0, y1 = (min(max(y, 0), shape[-2]) for y in box[1::2])
        return cls(math.floor(x0), math.floor(y0), math.ceil(x1), math.ceil(y1))

    @property
    def cells(self) -> tuple[slice, slice]:
        return (slice(self.y0, self.y1), slice(self.x0, self.x1))

    @property
    def empty(self) -> bool:
        return self.x1 <= self.x0 or self.y1 <= self.y0

    def holds(self, point: Point) -> bool:
        return self.x0 <= point[0] < self.x1 and self.y0 <= point[1] < self.y1

    def grown(self, by: int, shape: tuple[int, ...]) -> "Region":
        return self.covering((self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by), shape)

    def centres(self) -> tuple[Real, Real]:
        """The x and y of the cells' centres, as a row and a column that broadcast."""
        return (
            np.arange(self.x0, self.x1)[None, :] + 0.5,
            np.arange(self.y0, self.y1)[:, None] + 0.5,
        )

    def meet(self, other: "Region") -> "Region":
        return Region(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def join(self, other: "Region") -> "Region":
        return Region(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, outer: "Region") -> tuple[slice, slice]:
        """These cells as an index into an array that covers `outer`."""
        x, y = outer.x0, outer.y0
        return Region(self.x0 - x, self.y0 - y, self.x1 - x, self.y1 - y).cells


@dataclass
class Landscape:
    """All that the wave meets, cell by cell. Every back end receives just this."""

    free: Mask
    """False inside walls, where ψ is 0."""
    potential: Real
    """Like `absorption`, it is indexed [spin, y, x] if the two spins meet different ones."""
    drag: Real
    """The rate b at which momentum decays."""
    absorption: Real
    """The rate at which probability is lost."""
    links: Links | None = None
    """None with neither spin nor a magnetic field."""

    @property
    def shape(self) -> tuple[int, ...]:
        """Of a wave."""
        return self.links.shape if self.links else self.free.shape

    @classmethod
    def flat(cls, width: int, height: int, drag: float = 0.0) -> "Landscape":
        level, slowing, dry = (np.full((height, width), each, np.float32) for each in (0, drag, 0))
        return cls(np.ones((height, width), bool), level, slowing, dry)

    def kept_per_turn(self) -> Real:
        """What absorption leaves of an amplitude after a turn."""
        kept: Real = np.exp(-0.5 * TURN_TIME * self.absorption)
        return kept
