"""A ball that obeys Newton, in the same landscape as the wave."""

import math
from collections.abc import Iterable

import numpy as np
import pymunk

from engine.bodies.shapes import Shape
from engine.core.values import Point
from engine.wave.grid import TURN_TIME, Landscape, Real
from engine.wave.solver import Putt

# Wider than the distance covered in a turn, so that it cannot skip through a wall.
RADIUS = 1.5
_RIM_SIDES = 96


class ClassicalBall:
    def __init__(self, at: Point, momentum: Point, size: tuple[int, int], walls: Iterable[Shape]):
        self._space = pymunk.Space()
        self._body = pymunk.Body(mass=1, moment=math.inf)
        self._body.position, self._body.velocity = at, momentum
        self.survival = 1.0
        """What absorption would have left of a wave on the same path."""
        fixed = self._space.static_body
        parts: list[pymunk.Shape] = [pymunk.Circle(self._body, RADIUS)]
        for wall in (Shape(rect=(0, 0, *size), outside=True), *walls):
            parts += (_hollow(wall) if wall.outside else wall).parts(fixed)
        for part in parts:
            part.elasticity = 1
        self._space.add(self._body, *parts)

    @property
    def position(self) -> Point:
        return (self._body.position.x, self._body.position.y)

    @property
    def momentum(self) -> Point:
        return (self._body.velocity.x, self._body.velocity.y)

    def putt(self, putt: Putt) -> None:
        """The kick is the putt wave's phase gradient where the ball lies."""
        x, y = self.position
        nudge = np.array([0.01, -0.01, 0, 0])
        phase = putt.phase(x + nudge, y + nudge[::-1])
        self._body.velocity += ((phase[0] - phase[1]) / 0.02, (phase[3] - phase[2]) / 0.02)

    def advance(self, turns: int, landscape: Landscape) -> None:
        height, width = landscape.free.shape
        for _ in range(turns):
            # pymunk moves first and then pushes, so the force is needed where the ball will be.
            x, y = self._body.position + self._body.velocity * TURN_TIME
            cell = (min(max(int(y), 0), height - 1), min(max(int(x), 0), width - 1))
            self._body.force = _downhill(landscape.potential, x, y)
            self._space.damping = math.exp(-landscape.drag[cell])
            self._space.step(TURN_TIME)
            self.survival *= math.exp(-landscape.absorption[cell] * TURN_TIME)


def _hollow(wall: Shape) -> Shape:
    """The rim of a shape as a polygon, which unlike the others can hold a ball inside it."""
    return Shape(polygon=tuple(wall.outline(_RIM_SIDES)))


def _spline(position: float, count: int) -> tuple[Real, Real, Real]:
    """The four cells about a position, their cubic B-spline weights, and the weights' slopes."""
    cell, t = divmod(position - 0.5, 1)
    s = 1 - t
    weights = (s**3, 4 - 6 * t * t + 3 * t**3, 4 - 6 * s * s + 3 * s**3, t**3)
    slopes = (-s * s, t * (3 * t - 4), s * (4 - 3 * s), t * t)
    cells = [min(max(int(cell) + step, 0), count - 1) for step in (-1, 0, 1, 2)]
    return np.array(cells), np.array(weights) / 6, np.array(slopes) / 2


def _downhill(potential: Real, x: float, y: float) -> Point:
    """The force of a smooth surface through the cells, so that energy is kept at sharp edges."""
    columns, across, slope_x = _spline(x, potential.shape[1])
    rows, up, slope_y = _spline(y, potential.shape[0])
    near = potential[np.ix_(rows, columns)]  # type: ignore[arg-type]
    return (-float(up @ near @ slope_x), -float(slope_y @ near @ across))
