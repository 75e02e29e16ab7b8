"""A quantum particle in a terrain: a solver, kept in step with the maps and with what is lost."""

import math
import warnings
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Self
from weakref import WeakKeyDictionary

import numpy as np

from engine.ecs.field_types import Point
from engine.ecs.resources import resource
from engine.ecs.tick import Streams, Tick
from engine.errors import CommandError, EngineError
from engine.wave.fields import Profile
from engine.wave.grid import FASTEST, MAX_POTENTIAL, TURN_TIME, Complex, Landscape, Real
from engine.wave.links import Links
from engine.wave.measurement import RULES, Outcome, Question, collapsed, with_spin_of
from engine.wave.observables import Observables, momenta, observe, total
from engine.wave.plausibility import could_give, leeway
from engine.wave.putt import Putt
from engine.wave.solvers.backends import OpenSolver, load_backend
from engine.wave.solvers.line import LineSolver
from engine.wave.solvers.protocol import Solver, Sums
from engine.wave.states import Spinor, moving, packet, spun, surroundings, unit_spinor
from engine.wave.target import Target
from engine.wave.terrain import Terrain
from engine.wave.transport import induced

# Below this norm ψ is scaled up again, long before float32 would lose it.
_DIMMEST = 1e-3
# The steps err by a share of the energy's square. Under this it is a few parts in 10,000.
_SMALL_ENERGY = 0.25


def _warn(message: str) -> None:
    # With no registry, as Python would otherwise show a warning only the first time.
    warnings.warn_explicit(message, UserWarning, __file__, 0)


def _ground_level(landscape: Landscape, psi: Complex) -> float:
    """The potential to count energies from: that of the flat ground, if the wave is near it."""
    potential = landscape.potential[..., landscape.free].ravel()
    middle = float(np.partition(potential, len(potential) // 2)[len(potential) // 2])
    ground = middle if np.mean(potential == middle) > 0.25 else 0.0
    own = float(np.sum(landscape.potential * (psi.real**2 + psi.imag**2), dtype=float)) / total(psi)
    return ground if abs(own - ground) < _SMALL_ENERGY else own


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

    def __init__(self, open_solver: OpenSolver, terrain: Terrain) -> None:
        self.solver: Solver = open_solver(terrain.landscape)
        self.terrain, self._open_solver = terrain, open_solver
        self.links = terrain.landscape.links
        """Those that ψ lies on."""
        self.version = 0
        """Rises whenever ψ changes."""
        self.trailing = False
        self.blank = True
        """Whether it has yet to be given a state."""
        self.datum = 0.0
        """A constant that belongs to the potential, and may be too large for the terrain."""
        self.target = Target()
        self._questions: WeakKeyDictionary[Profile, Question] = WeakKeyDictionary()
        self._seen = (-1, -1)
        self._absorbing = False
        self._survival_at_load = 1.0
        self._free = terrain.landscape.free
        self._swept = 0.0
        self._unsettled = 0
        """Turns since ψ was last a packet, on which all back ends agree."""
        # The solver is given the potential less a level, whose only effect is this common phase.
        self._level = self._phase = 0.0
        self._sums: Sums | None = None
        self._psi: Complex | None = None
        self._tee: tuple[tuple[float, ...], Real] | None = None

    @classmethod
    def open(cls, size: tuple[int, int], drag: float = 0.0, backend: str = "auto") -> Self:
        """A particle on a grid of so many cells. Give it a state with `place` or `load`."""
        terrain, open_solver = Terrain(size, drag), load_backend(backend, size)
        if size[1] == 1:
            open_solver = partial(LineSolver, open_solver)
        return cls(open_solver, terrain)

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
        terrain.stable_potential()
        if self._seen[1] != terrain.layout and not self.blank:
            self._sweep()
        level = self._safe(self._level)
        # Half a step of the old level is in the solver's state, so that must be loaded again.
        kept = None if level == self._level or self.blank else (self.psi, self.survival)
        links = terrain.landscape.links
        if links is not self.links and not self.blank:
            kept = (induced(self.psi, self.links, links), self.survival)
        self._level, before, self.links = level, self.links, links
        if terrain.spins == 1 and terrain.wants_spin and not self.blank:
            warnings.warn("The wave has no spin, so gates and `only` do nothing.", stacklevel=1)
        if (links and links.spins) != (before and before.spins):
            self.solver, old = self._open_solver(self.landscape), self.solver
            old.close()
            self._absorbing |= bool(terrain.landscape.absorption.any())
        elif self._seen[1] == terrain.layout:
            self.solver.set_potential(self.landscape.potential)
        else:
            self.solver.set_landscape(self.landscape)
            self._absorbing |= bool(terrain.landscape.absorption.any())
        self._seen, self._free = (terrain.version, terrain.layout), terrain.landscape.free
        self._changed()
        if kept:
            self.load(*kept)

    @property
    def landscape(self) -> Landscape:
        """What a solver is to be given."""
        whole = self.terrain.landscape
        return replace(whole, potential=whole.potential - self._level) if self._level else whole

    def _safe(self, level: float) -> float:
        """The nearest level that is among the potential's values and keeps the steps stable."""
        low, high = self.terrain.range
        if not level and low - _SMALL_ENERGY <= 0 <= high + _SMALL_ENERGY:
            return 0.0
        # There is more room below, since kinetic energy only adds.
        return min(max(level, low, high - MAX_POTENTIAL), high, low + MAX_POTENTIAL + 2)

    def _sweep(self) -> None:
        """What a wall moves onto is lost, as if to water."""
        if (taken := self._free & ~self.terrain.landscape.free).any():
            before, self._absorbing = self._swept, True
            self._swept += total(self.psi[..., taken])
            if before <= 0.01 < self._swept:
                _warn(
                    "A wall has moved onto the wave, and what it covers is lost. "
                    "To push the wave, move a soft barrier instead."
                )

    def aim_for(
        self,
        at: Point,
        radius: float,
        reach: float,
        without: Iterable[int] = (),
        spin: Spinor | None = None,
    ) -> None:
        """Take as the target the lowest state of a well, leaving out some entities' fields.

        With `spin`, only that spin counts.
        """
        if self.target.follow(self.terrain, at, radius, reach, frozenset(without), spin):
            assert self.target.state is not None
            self.solver.set_target(self.target.state)
            self._sums = None

    def load(self, psi: Complex, survival: float | None = None) -> None:
        """Replace ψ. What has been absorbed stays lost, unless `survival` says otherwise."""
        cells = self.terrain.landscape.free.shape
        if self.blank:
            self.terrain.spins = 2 if psi.ndim == 3 else 1
        shape = cells if self.terrain.spins == 1 else (2, *cells)
        if psi.shape != shape or not 0 < (size := total(psi)) < math.inf:
            raise CommandError("A state must fill the grid, be finite, and not be 0 everywhere.")
        if self.blank:
            self.follow_terrain()
            survival = 1.0 if survival is None else survival
            self.target.start_afresh()
            if self._level != (level := self._safe(_ground_level(self.terrain.landscape, psi))):
                self._level = level
                self.solver.set_potential(self.landscape.potential)
        self.advance(0)
        self._survival_at_load, self.blank = self.survival if survival is None else survival, False
        self.solver.load(psi / math.sqrt(size))
        self._phase = 0.0
        self._changed()

    def place(
        self, at: Point, sigma: float, momentum: Point = (0.0, 0.0), spin: Spinor | None = None
    ) -> None:
        """Start afresh as a packet, whose density has the standard deviation `sigma`.

        With `spin`, two amplitudes, ψ is indexed [spin, y, x] from now on.
        """
        spinor = np.array(1) if spin is None else unit_spinor(spin)
        if self.terrain.spins != spinor.size:
            self.terrain.spins, self.blank = spinor.size, True
        self.follow_terrain()
        at, walls = self.terrain.walls.beside(at), self.terrain.walls.version
        # A wide packet near a wall is slow to make, and a round may tee off again and again.
        if self._tee is None or self._tee[0] != (*at, sigma, walls):
            self._tee = ((*at, sigma, walls), packet(at, sigma, self.terrain.landscape.free))
        self.blank, self._unsettled = True, 0
        psi = moving(self._tee[1], momentum)
        if self.links:
            psi = spun(psi, spinor, *surroundings(psi, at, self.links, self._free))
        self.load(psi)

    def checkpoint(self) -> Callable[[], None]:
        if self.blank:
            return lambda: None
        return partial(self._restore, self.psi, self.survival, self.links)

    def _restore(self, psi: Complex, survival: float, links: Links | None) -> None:
        self.load(psi if links is self.links else induced(psi, links, self.links), survival)

    def putt(self, putt: Putt) -> None:
        self.solver.putt(putt)
        self._changed()
        slow = (weights[abs(p) < FASTEST].sum() for p, weights in momenta(self.psi, self.links))
        if (share := 1 - math.prod(slow)) > 0.1:
            _warn(
                f"The ball is too fast for the grid: {share:.0%} of it has a momentum over "
                f"{FASTEST:g}. More now slows it, and past π it wraps round and turns back."
            )

    def measure(self, tick: Tick, sigma: float, rule: str = "joint") -> Outcome:
        """Draw a position and a momentum by the Born rule, and collapse to a packet there."""
        free = self.terrain.landscape.free
        draws = deepcopy(random := tick.random("measurement")).random(3).tolist()
        drawn = RULES[rule](self.psi, sigma, free, random, self.links)
        x, y, px, py = tick.settle("measurement", *drawn.position, *drawn.momentum)
        psi = collapsed(outcome := Outcome((x, y), (px, py)), sigma, free)
        if outcome != drawn:
            wave, slack = (self.psi, sigma, free, self.links), leeway(self._unsettled)
            resource(Streams).impossible += not could_give(outcome, rule, draws, slack, wave)
        self._unsettled = 0
        if self.links:
            about = surroundings(psi, (x, y), self.links, free)
            psi = with_spin_of(self.psi, psi, (x, y), *about, exact=rule == "ideal")
        self.load(psi)
        return outcome

    def detect(
        self, tick: Tick, *regions: Profile, only: Sequence[int | None] = ()
    ) -> list[tuple[bool, float]]:
        """Ask of each region in turn whether the ball is in it: the answer, and a yes's chance.

        `only` names for each region the one spin that it asks about, if any.
        """
        psi, size, answers = self.psi.copy(), 1.0, []
        draws = tick.random("detectors").random(len(regions)).tolist()
        for region, draw, spin in zip(regions, draws, only or [None] * len(draws), strict=True):
            question = self._question(region)
            chance = min(question.weight(psi, spin) / size, 1.0)
            question.answer(psi, found := bool(*tick.settle("detectors", draw < chance)), spin)
            if found != (draw < chance):
                resource(Streams).impossible += abs(draw - chance) > leeway(self._unsettled)
            answers.append((found, chance))
            # Only a likely no leaves a size that a subtraction gets right.
            size = total(psi) if found or chance > 0.1 else size * (1 - chance)
            if size < _DIMMEST:
                psi, size = psi / math.sqrt(_check(size)), 1.0
        self.load(psi)
        return answers

    def chance_in(self, region: Profile, only: int | None = None) -> float:
        """What `detect` would give as the chance of a yes. It disturbs nothing."""
        return self._question(region).weight(self.psi, only)

    def _question(self, region: Profile) -> Question:
        if (question := self._questions.get(region)) is None:
            question = self._questions[region] = Question(*region.paint(self._free.shape[::-1]))
        return question

    def observe(self) -> Observables:
        seen = observe(self.psi, self.terrain.landscape)
        return replace(seen, energy=seen.energy + self.datum)

    def advance(self, turns: int) -> None:
        """On a GPU the sums then trail by one call, so that nothing waits. 0 turns catches up."""
        if turns:
            self.solver.advance(turns)
            self._unsettled += turns
            self._phase -= (self._level + self.datum) * TURN_TIME * turns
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
            if self._phase:
                self._psi *= np.complex64(np.exp(1j * self._phase))
            self._psi.flags.writeable = False
        return self._psi

    @property
    def survival(self) -> float:
        """The probability that has not been absorbed."""
        # The weight wobbles about 1. Keeping only its dips would add up over many loads.
        return min(self._survival_at_load * (self.sums.weight if self._absorbing else 1.0), 1.0)

    @property
    def chance_of_target(self) -> float:
        found = abs(self.sums.overlap) ** 2 + abs(self.sums.second_overlap) ** 2
        return min(found / self.sums.weight, 1.0) * self.survival
