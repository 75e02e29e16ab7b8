"""A quantum particle in a terrain: a solver, kept in step with the maps and with what is lost."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from engine.ecs.tick import Tick
from engine.ecs.values import Point
from engine.errors import CommandError, EngineError
from engine.wave.fields import Profile
from engine.wave.grid import Complex, Real, Region
from engine.wave.measurement import RULES, Outcome, ask, collapsed
from engine.wave.observables import Observables, observe, total
from engine.wave.solvers.backends import load_backend
from engine.wave.solvers.protocol import Putt, Solver, Sums
from engine.wave.states import moving, packet
from engine.wave.target import Target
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
    """A wave among the active world's field components: a component, or else a resource."""

    may_be_borne = True

    def __init__(self, solver: Solver, terrain: Terrain) -> None:
        self.solver, self.terrain = solver, terrain
        self.version = 0
        """Rises whenever ψ changes."""
        self.trailing = False
        self.blank = True
        """Whether it has yet to be given a state."""
        self.target = Target()
        self._painted: WeakKeyDictionary[Profile, tuple[Region, Real]] = WeakKeyDictionary()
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

    def aim_for(self, at: Point, radius: float, reach: float, without: Iterable[int] = ()) -> None:
        """Take as the target the lowest state of a well, leaving out some entities' fields."""
        if self.target.follow(self.terrain, at, radius, reach, frozenset(without)):
            assert self.target.state is not None
            self.solver.set_target(self.target.state)
            self._sums = None

    def load(self, psi: Complex, survival: float | None = None) -> None:
        """Replace ψ. What has been absorbed stays lost, unless `survival` says otherwise."""
        if (
            psi.shape != self.terrain.landscape.free.shape
            or not 0 < (size := total(psi)) < math.inf
        ):
            raise CommandError("A state must fill the grid, be finite, and not be 0 everywhere.")
        if self.blank:
            self.follow_terrain()
            survival = 1.0 if survival is None else survival
        self.advance(0)
        self._survival_at_load, self.blank = self.survival if survival is None else survival, False
        self.solver.load(psi / math.sqrt(size))
        self._changed()

    def place(self, at: Point, sigma: float, momentum: Point = (0.0, 0.0)) -> None:
        """Start afresh as a packet, whose density has the standard deviation `sigma`."""
        self.follow_terrain()
        self.load(moving(packet(at, sigma, self.terrain.landscape.free), momentum), survival=1.0)

    def checkpoint(self) -> Callable[[], None]:
        return (lambda: None) if self.blank else partial(self.load, self.psi, self.survival)

    def putt(self, putt: Putt) -> None:
        self.solver.putt(putt)
        self._changed()

    def measure(self, tick: Tick, sigma: float, rule: str = "joint") -> Outcome:
        """Draw a position and a momentum by the Born rule, and collapse to a packet there."""
        free = self.terrain.landscape.free
        drawn = RULES[rule](self.psi, sigma, free, tick.random("measurement"))
        x, y, px, py = tick.settle("measurement", *drawn.position, *drawn.momentum)
        self.load(collapsed(outcome := Outcome((x, y), (px, py)), sigma, free))
        return outcome

    def detect(self, tick: Tick, *regions: Profile) -> list[tuple[bool, float]]:
        """Ask of each region in turn whether the ball is in it: the answer, and a yes's chance."""

        def decide(chance: float) -> bool:
            return bool(*tick.settle("detectors", tick.random("detectors").random() < chance))

        psi, size, answers = self.psi.copy(), 1.0, []
        for region in regions:
            answers.append(answer := ask(psi, *self._paint(region), decide, size))
            # Only a likely no leaves a size that a subtraction gets right.
            size = total(psi) if answer[0] or answer[1] > 0.1 else size * (1 - answer[1])
        self.load(psi)
        return answers

    def chance_in(self, region: Profile) -> float:
        """What `detect` would give as the chance of a yes. It disturbs nothing."""
        cells, inside = self._paint(region)
        return total(self.psi[cells.cells] * np.sin(math.pi / 2 * inside))

    def _paint(self, region: Profile) -> tuple[Region, Real]:
        if region not in self._painted:
            cells, values = region.paint(self.psi.shape[::-1])
            self._painted[region] = (cells, values.clip(0, 1))
        return self._painted[region]

    def observe(self) -> Observables:
        return observe(self.psi, self.terrain.landscape)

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
            if self.blank and not psi.any():
                raise EngineError("The wave has no state yet. Read it after tee_off or place.")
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
