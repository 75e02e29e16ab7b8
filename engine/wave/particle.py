"""A quantum particle in a terrain: a solver, kept in step with the maps and with what is lost."""

import math
from typing import Self

import numpy as np

from engine.ecs.values import Point
from engine.errors import CommandError, EngineError
from engine.wave.grid import Complex, Real
from engine.wave.observables import total
from engine.wave.solvers.backends import load_backend
from engine.wave.solvers.protocol import Putt, Solver, Sums
from engine.wave.states import moving, packet
from engine.wave.terrain import Terrain

# Below this norm ψ is scaled up again, long before float32 would lose it.
_DIMMEST = 1e-3


def _check(weight: float) -> float:
    if not 0 < weight < math.inf:
        raise EngineError(
            "The wave has vanished or is no longer finite, so the round cannot go on. "
            "A wall placed on the ball or a wildly changing potential can do this."
        )
    return weight


class Particle:
    """It lives among the field components of the active world, as one of its singletons."""

    def __init__(self, solver: Solver, terrain: Terrain) -> None:
        self.solver, self.terrain = solver, terrain
        self.version = 0
        """Rises whenever ψ changes."""
        self.trailing = False
        self._seen = (-1, -1)
        self._absorbing = False
        self._survival_at_load = 1.0
        self._sums: Sums | None = None
        self._psi: Complex | None = None

    @classmethod
    def open(cls, size: tuple[int, int], drag: float = 0.0, backend: str = "auto") -> Self:
        """A particle on a grid of so many cells. Give it a state with `place` or `load`."""
        terrain = Terrain(size, drag)
        return cls(load_backend(backend)(terrain.landscape), terrain)

    def close(self) -> None:
        self.solver.close()

    def _changed(self) -> None:
        self._sums = self._psi = None
        self.trailing = False
        self.version += 1

    def follow_terrain(self) -> None:
        """Meet the field components as they are now."""
        terrain = self.terrain
        terrain.survey()
        if self._seen[0] == terrain.version:
            return
        potential = terrain.stable_potential()
        if self._seen[1] == terrain.layout:
            self.solver.set_potential(potential)
        else:
            self.solver.set_landscape(terrain.landscape)
            self._absorbing |= bool(terrain.landscape.absorption.any())
        self._seen = (terrain.version, terrain.layout)
        self._changed()

    def set_target(self, state: Real) -> None:
        self.solver.set_target(state)
        self._sums = None

    def load(self, psi: Complex, survival: float | None = None) -> None:
        """Replace ψ. What has been absorbed stays lost, unless `survival` says otherwise."""
        if (
            psi.shape != self.terrain.landscape.free.shape
            or not 0 < (size := total(psi)) < math.inf
        ):
            raise CommandError("A state must fill the grid, be finite, and not be 0 everywhere.")
        self.advance(0)
        self._survival_at_load = self.survival if survival is None else survival
        self.solver.load(psi / math.sqrt(size))
        self._changed()

    def place(self, at: Point, sigma: float, momentum: Point = (0.0, 0.0)) -> None:
        """Start afresh as a packet, whose density has the standard deviation `sigma`."""
        self.follow_terrain()
        self.load(moving(packet(at, sigma, self.terrain.landscape.free), momentum), survival=1.0)

    def putt(self, putt: Putt) -> None:
        self.solver.putt(putt)
        self._changed()

    def advance(self, turns: int) -> None:
        """On a GPU the sums then trail by one call, so that nothing waits. 0 turns catches up."""
        if turns:
            self.solver.advance(turns)
            self._changed()
            self._sums = self.solver.recent_sums()
            self.trailing = self._sums is not None
            if self._absorbing and self.sums.weight < _DIMMEST:
                self.load(self.psi)
        elif self.trailing:
            self._sums, self.trailing = None, False

    @property
    def sums(self) -> Sums:
        self._sums = self._sums or self.solver.sums()
        _check(self._sums.weight)
        return self._sums

    @property
    def psi(self) -> Complex:
        """Normalised, shared and read-only."""
        if self._psi is None:
            psi = self.solver.read()
            self._psi = psi * np.float32(1 / math.sqrt(_check(total(psi))))
            self._psi.flags.writeable = False
        return self._psi

    @property
    def survival(self) -> float:
        """The probability that has not been absorbed."""
        # The weight wobbles about 1. Keeping only its dips would add up over many loads.
        return min(self._survival_at_load * (self.sums.weight if self._absorbing else 1.0), 1.0)

    @property
    def chance_of_target(self) -> float:
        return min(abs(self.sums.overlap) ** 2 / self.sums.weight, 1.0) * self.survival
