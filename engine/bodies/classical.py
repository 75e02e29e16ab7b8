"""A ball that obeys Newton, in the same landscape as the wave."""

import itertools
import math
from collections.abc import Callable, Mapping
from typing import Any

import esper
import numpy as np
import pymunk
from numpy.typing import NDArray

from engine.bodies.mapped import Puck
from engine.bodies.shapes import Shape
from engine.ecs.field_types import Point
from engine.wave.fields import Pose, Solid
from engine.wave.grid import TURN_TIME, Complex, Landscape, Real, Region
from engine.wave.links import Links
from engine.wave.observables import peak
from engine.wave.particle import Particle
from engine.wave.putt import Putt

RADIUS = 0.75
# Well under the radius, so that the ball cannot skip through a wall.
_LONGEST_MOVE = 0.4
# The most momentum that one step may add, which bounds the error in energy at a sharp edge.
_LARGEST_PUSH = 0.004
_RIM_SIDES = 96
# Walls that have no fixed shape are traced this far about the ball.
_SIGHT = 10


class ClassicalBall:
    def __init__(self, wave: Particle, shapes: Mapping[int, Shape]) -> None:
        """It starts with the wave's mean position and momentum. `shapes` are walls, by entity."""
        self._terrain, self._walls = wave.terrain, wave.terrain.walls
        spinors = wave.psi.reshape(wave.terrain.spins, -1).astype(complex)
        # As a density matrix. Like a small magnet, the ball feels the mean of the spins' forces.
        self._spin = np.einsum("an,bn->ab", spinors, spinors.conj())
        self._landscape, seen = wave.terrain.landscape, wave.observe()
        at, momentum = seen.position, seen.momentum
        # The mean of a wave on two sides of a wall can lie inside it.
        if not self._landscape.free[Region.around(at, 1, wave.psi.shape).cells].all():
            at = peak(wave.psi)
        self.survival = 1.0
        """What absorption would have left of a wave on the same path."""
        self._body: pymunk.Body | Puck
        if not hasattr(pymunk, "Space"):
            start, size = (pymunk.Vec2d(*at), pymunk.Vec2d(*momentum)), wave.psi.shape[:-3:-1]
            self._body = Puck(*start, (size[0], size[1]), self._nearest_wall, RADIUS)
            return
        self._space = pymunk.Space()
        self._body = pymunk.Body(mass=1, moment=math.inf)
        self._body.position, self._body.velocity = at, momentum
        ball = pymunk.Circle(self._body, RADIUS)
        ball.elasticity = 1
        self._space.add(self._body, ball)
        self._add(Shape(rect=(0, 0, wave.psi.shape[-1], wave.psi.shape[-2]), outside=True))
        self._fixed = {entity: self._add(shapes[entity]) for entity in sorted(shapes)}
        self._traced: list[pymunk.Shape] = []
        self._seen, self._traced_at = -1, at
        self._shapeless = False

    def _add(self, wall: Shape) -> "list[pymunk.Shape]":
        parts = (_hollow(wall) if wall.outside else wall).parts(self._space.static_body)
        for part in parts:
            part.elasticity = 1
        self._space.add(*parts)
        return parts

    def _nearest_wall(self, x: float, y: float) -> tuple[float, Point]:
        near = _about(self._walls.map, x, y)
        near = np.where((near > 0) & ~_about(self._walls.free, x, y).astype(bool), -0.5, near)
        right, up = (x - 0.5) % 1, (y - 0.5) % 1
        distance = float(np.dot((1 - up, up), near[1:3, 1:3] @ (1 - right, right)))
        return distance, _downhill(near, x, y) if distance < RADIUS else (0, 0)

    def _follow_walls(self) -> None:
        """Those that move or have no shape are known only by their cells, and traced nearby."""
        if isinstance(self._body, Puck):
            return
        if self._seen != self._walls.version:
            self._seen = self._walls.version
            solids = {entity for entity, _ in esper.get_component(Solid)}
            still = solids - {entity for entity, _ in esper.get_components(Solid, Pose)}
            for entity in self._fixed.keys() - still:
                self._space.remove(*self._fixed.pop(entity))
            self._shapeless = bool(solids - self._fixed.keys())
        elif not self._shapeless or math.dist(self.position, self._traced_at) < _SIGHT / 2:
            return
        self._space.remove(*self._traced)
        self._traced, self._traced_at = [], self.position
        near = Region.around(self.position, _SIGHT, self._landscape.free.shape)
        if self._shapeless and min(near.x1 - near.x0, near.y1 - near.y0) > 1:
            distance = self._walls.with_seals(near, frozenset(self._fixed))
            for wall in trace_walls(distance, near) if distance.min() <= 0 else ():
                self._traced += self._add(wall)

    @property
    def position(self) -> Point:
        return (self._body.position.x, self._body.position.y)

    @property
    def momentum(self) -> Point:
        return (self._body.velocity.x, self._body.velocity.y)

    @property
    def sunk(self) -> bool:
        """Whether water would have taken half of a wave on the same path."""
        return self.survival < 0.5

    def checkpoint(self) -> Callable[[], None]:
        then = (self._body.position, self._body.velocity, self.survival, self._spin)

        def restore() -> None:
            self._body.position, self._body.velocity, self.survival, self._spin = then

        return restore

    def putt(self, putt: Putt) -> None:
        """The kick is the putt wave's phase gradient where the ball lies."""
        x, y = self.position
        nudge = np.array([0.01, -0.01, 0, 0])
        phase = putt.phase(x + nudge, y + nudge[::-1])
        self._body.velocity += ((phase[0] - phase[1]) / 0.02, (phase[3] - phase[2]) / 0.02)

    def advance(self, turns: int) -> None:
        landscape = self._landscape
        for _ in range(turns):
            push = (
                float(np.ptp(self._mean(_about(landscape.potential, *self.position))))
                / _LARGEST_PUSH
            )
            move = self._body.velocity.length / _LONGEST_MOVE
            steps = 1 + int(max(push, move) * TURN_TIME)
            for _ in range(steps):
                self._step(TURN_TIME / steps, landscape)

    def _step(self, time: float, landscape: Landscape) -> None:
        self._follow_walls()
        start, turn = self._cell(*self.position), 0.0
        if field := self._terrain.magnetism:
            # The Lorentz force, as half a turn on each side of the step, keeps the speed exact.
            midway = self._body.position + self._body.velocity * time / 2
            turn = -float(field.map[self._cell(*midway)]) * time / 2
            self._body.velocity = self._body.velocity.rotated(turn)
        # pymunk moves first and then pushes, so the force is needed where the ball will be.
        x, y = self._body.position + self._body.velocity * time
        cell = self._cell(x, y)
        self._body.force = _downhill(self._mean(_about(landscape.potential, x, y)), x, y)
        space = self._body if isinstance(self._body, Puck) else self._space
        space.damping = math.exp(-landscape.drag[cell])
        space.step(time)
        if turn:
            self._body.velocity = self._body.velocity.rotated(turn)
        if landscape.links and landscape.links.spins > 1:
            rates = 1j * landscape.potential[..., *cell] + landscape.absorption[..., *cell] / 2
            self._turn_spin(np.eye(2) * np.exp(-rates.astype(complex) * time))
            self._cross(landscape.links, start, self._cell(*self.position))
        else:
            self.survival *= math.exp(-landscape.absorption[cell] * time)

    def _cell(self, x: float, y: float) -> tuple[int, int]:
        height, width = self._landscape.free.shape
        return min(max(int(y), 0), height - 1), min(max(int(x), 0), width - 1)

    def _mean(self, cells: Real) -> Real:
        return cells if cells.ndim == 2 else np.tensordot(self._spin.diagonal().real, cells, 1)

    def _turn_spin(self, matrix: Complex) -> None:
        spin = matrix @ self._spin @ matrix.conj().T
        self._spin, self.survival = spin / spin.trace(), self.survival * float(spin.trace().real)

    def _cross(self, links: Links, start: tuple[int, int], end: tuple[int, int]) -> None:
        """Pass the gates between two cells: across, and then up."""
        for axis, here, there in ((0, start[1], end[1]), (1, start[0], end[0])):
            if here != there:
                steps = np.arange(min(here, there), max(here, there))
                line = np.full_like(steps, end[1] if axis else start[0])
                found = links.matrices(axis, *((steps, line) if axis else (line, steps)))
                for matrix in found if there > here else found[::-1].conj().swapaxes(1, 2):
                    self._turn_spin(matrix)


def trace_walls(distance: Real, region: Region) -> list[Shape]:
    """Thin bars along the zeros of a map of signed distances, for walls that have no shape."""
    from pymunk import autogeometry

    height, width = distance.shape
    lines = autogeometry.march_soft(
        pymunk.BB(0, 0, width - 1, height - 1),
        width,
        height,
        0,
        lambda point: float(distance[round(point[1]), round(point[0])]),
    )
    x, y = region.x0 + 0.5, region.y0 + 0.5
    return [
        Shape(segment=(a.x + x, a.y + y, b.x + x, b.y + y), thickness=0.1)
        for line in lines
        for a, b in itertools.pairwise(autogeometry.simplify_curves(line, 0.1))
    ]


def _hollow(wall: Shape) -> Shape:
    """The rim of a shape as a polygon, which unlike the others can hold a ball inside it."""
    return Shape(polygon=tuple(wall.outline(_RIM_SIDES)))


def _about(values: NDArray[Any], x: float, y: float) -> Real:
    """The 4 × 4 cells round a point. The grid's edge repeats."""
    span = np.arange(-1, 3)
    rows = values.take(math.floor(y - 0.5) + span, axis=-2, mode="clip")
    return rows.take(math.floor(x - 0.5) + span, axis=-1, mode="clip")


def _downhill(near: Real, x: float, y: float) -> Point:
    right, up = (x - 0.5) % 1, (y - 0.5) % 1
    along_x = (1 - up) * near[1] + up * near[2]
    along_y = (1 - right) * near[:, 1] + right * near[:, 2]
    return (-_slope(along_x.tolist(), right), -_slope(along_y.tolist(), up))


def _slope(heights: list[float], share: float) -> float:
    """Between the middle two of four heights. It is exact for a bowl, and unlike a spline it
    neither lowers nor raises the top of a thin ridge."""
    before, rise, after = (b - a for a, b in itertools.pairwise(heights))
    bend = sorted((rise - before, after - rise, 0))[1]
    return rise + (share - 0.5) * max(bend, -2 * abs(rise))
