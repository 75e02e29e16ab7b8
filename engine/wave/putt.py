"""The phase that a putt gives the wave."""

import math
from dataclasses import dataclass

import numpy as np

from engine.ecs.field_types import Point
from engine.wave.grid import Real


@dataclass(frozen=True)
class Putt:
    """A kick that is nearly a plane wave within `radius` of `at`, and fades outside."""

    at: Point
    momentum: Point
    radius: float

    @property
    def strength(self) -> float:
        return math.hypot(*self.momentum)

    @property
    def direction(self) -> Point:
        size = self.strength
        return (self.momentum[0] / size, self.momentum[1] / size) if size else (1.0, 0.0)

    def phase(self, x: Real, y: Real) -> Real:
        ex, ey = self.direction
        dx, dy = x - self.at[0], y - self.at[1]
        along, across = dx * ex + dy * ey, dy * ex - dx * ey
        slope = along / np.sqrt(across**2 + self.radius**2)
        phase: Real = self.strength * self.radius * np.arctan(slope)
        return phase
