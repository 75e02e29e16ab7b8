"""Turning the world's field components into the landscape that a solver receives."""

import warnings

import esper
import numpy as np

from engine.errors import ModError
from engine.wave import linkage
from engine.wave.fields import MAX_ABSORPTION, MAX_DRAG, Absorption, Drag, Field, Magnetism
from engine.wave.grid import MAX_POTENTIAL, Landscape, Real
from engine.wave.links import NO_GATES, Links
from engine.wave.maps import Map, SpinMap, Walls, added


class Terrain:
    """The maps and links of a course. `version` rises with each change, `layout` with all but
    those of the potential alone."""

    def __init__(self, size: tuple[int, int], drag: float) -> None:
        shape = (size[1], size[0])
        self.walls = Walls(shape)
        self.potential = SpinMap(Field, shape)
        self.drag = Map(Drag, drag, shape, lambda old, share, b: old + (b - old) * share)
        self.absorption = SpinMap(Absorption, shape)
        self.magnetism: Map | None = None
        """From when there is first a magnetic field."""
        self.spins = 1
        """Of the wave. With one, gates and the fields of a single spin are left out."""
        self._linked: object = (1, [], [])
        self.landscape = Landscape.flat(*size, drag)
        self.version = self.layout = 0
        self._lowest = self._highest = 0.0
        self._warned = False

    def survey(self) -> None:
        """Bring the layers up to date with the active world."""
        # A wall that creeps changes nothing for the wave until it takes or frees a cell.
        walls = self.walls.update() and not np.array_equal(self.walls.free, self.landscape.free)
        spins = len(self.landscape.shape) - 1
        relinked = self._update_links()
        if walls | relinked | self.drag.update() | self.absorption.update():
            self.landscape.free = self.walls.free
            self.landscape.drag = self.drag.map.clip(0, MAX_DRAG)
            self.landscape.absorption = self.absorption.whole(self.spins).clip(0, MAX_ABSORPTION)
            self.layout += 1
            self.version += 1
        if self.potential.update() or spins != self.spins:
            self.landscape.potential = potential = self.potential.whole(self.spins)
            self._lowest, self._highest = float(potential.min()), float(potential.max())
            self.version += 1

    def _update_links(self) -> bool:
        shape = self.walls.map.shape
        if self.magnetism is None and esper.get_component(Magnetism):
            self.magnetism = Map(Magnetism, 0, shape, added)
        tubes, lines = linkage.tubes(), linkage.lines()
        repainted = self.magnetism is not None and self.magnetism.update()
        if not repainted and self._linked == (self.spins, tubes, lines):
            return False
        phase = linkage.phases(self.magnetism.map if self.magnetism else None, tubes, shape)
        gates = linkage.gates(lines, shape) if self.spins > 1 else (NO_GATES, NO_GATES)
        links = Links(self.spins, phase, gates) if self.spins > 1 or phase.any() else None
        if links and shape[0] == 1:
            raise ModError("A grid of one row can hold no spin.")
        self._linked, old = (self.spins, tubes, lines), self.landscape.links
        if links is old or (links and old and links.same_as(old)):
            return False
        self.landscape.links = links
        return True

    @property
    def wants_spin(self) -> bool:
        """Whether the active world holds something that does nothing to a wave with no spin."""
        return self.potential.passed_over or self.absorption.passed_over or bool(linkage.lines())

    def extreme(self) -> float:
        """The largest size of the summed potential, before any clamping."""
        return max(self._highest, -self._lowest)

    @property
    def range(self) -> tuple[float, float]:
        """The lowest and the highest potential, after clamping."""
        low, high = (
            min(max(v, -MAX_POTENTIAL), MAX_POTENTIAL) for v in (self._lowest, self._highest)
        )
        return low, high

    def stable_potential(self) -> Real:
        """Clamp the potential to what the solver can take, warning the first time."""
        if (extreme := self.extreme()) > MAX_POTENTIAL:
            if not self._warned:
                warnings.warn(
                    f"The potential reached {extreme:.3g}, which is unstable, "
                    f"so it is clamped to ±{MAX_POTENTIAL:g}.",
                    stacklevel=2,
                )
            self._warned = True
            self.landscape.potential = self.landscape.potential.clip(-MAX_POTENTIAL, MAX_POTENTIAL)
        return self.landscape.potential
