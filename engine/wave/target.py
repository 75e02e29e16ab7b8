"""The state that a wave is meant to reach, kept in step with the terrain about it."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from engine.ecs.field_types import Point
from engine.wave.grid import Complex, Mask, Real, Region
from engine.wave.ground_state import lowest_magnetic_state, lowest_state
from engine.wave.links import Links
from engine.wave.observables import density, moments
from engine.wave.rooms import extent
from engine.wave.states import Spinor, trap, unit_spinor
from engine.wave.terrain import Terrain
from engine.wave.transport import carried_from, turned

# While its surroundings keep changing, the state may lag by this much of its norm, and by this
# many passes. After as many passes with no change it is found exactly.
_LAG, _PATIENCE = 0.01, 12
# A state in a field is found to this, since each step costs more.
_FINE = 1e-5


class Target:
    def __init__(self) -> None:
        self.state: Any = None
        """As `Solver.set_target` takes it."""
        self._waves: list[Any] = []
        """The lowest state of each spin's potential, or of the one that they share."""
        self._asked: object = None
        self._solved_for: tuple[object, Real, Mask] | None = None
        self._exact, self._gap = False, 0.0
        self._quiet, self._age = _PATIENCE, 0

    def start_afresh(self) -> None:
        """Make the next state exact, whatever came before."""
        self._quiet = _PATIENCE

    def follow(
        self,
        terrain: Terrain,
        at: Point,
        radius: float,
        reach: float,
        without: frozenset[int],
        spin: Spinor | None = None,
    ) -> bool:
        """Solve again only if something within reach has changed, and say whether it had."""
        links, relief = terrain.landscape.links, terrain.potential
        own = relief.alone if terrain.spins > 1 and relief.passed_over else []
        prints = [each.fingerprint(without) for each in (relief, *own)]
        asked = (at, radius, reach, links, spin and tuple(spin), len(own), terrain.layout, prints)
        at_rest, unchanged = self._quiet >= _PATIENCE, asked == self._asked
        self._asked, self._quiet, self._age = asked, self._quiet + 1, self._age + 1
        if unchanged and (self._exact or not at_rest):
            return False
        free, was = terrain.landscape.free, self._solved_for
        near = Region.around(at, reach, free.shape)
        shared = relief.compose(near, without)
        apart: list[Real] = [shared + each.compose(near, without) for each in own]
        potentials = np.array(apart or [shared])
        now = (asked[:6], potentials, free[near.cells].copy())
        if was and was[0] == now[0] and np.array_equal(was[2], now[2]):
            if np.array_equal(was[1], now[1]):
                if self._exact or not at_rest:
                    return False
            elif not at_rest and self._age < _PATIENCE and self._lag(near, now[1] - was[1]) < _LAG:
                self._quiet, self._exact = 0, False
                return False
        self._solved_for, self._exact, self._age = now, at_rest, 0
        centre = (at[0] - near.x0, at[1] - near.y0)
        traps = [trap(centre, radius, reach, each, now[2]) for each in potentials]
        links = links and links.within(near)
        self._solve(free.shape, near, centre, traps, links)
        self.state = self._stack(near, centre, links, now[2], spin) if links else self._waves[0]
        if was and not unchanged:
            self._quiet = 0
        return True

    def compare(self, psi: Complex) -> tuple[Complex, Real]:
        """ψ as [state, y, x], with each state's own phase and spin taken out, and their size."""
        if self.state.ndim == 2:
            return psi[None], self.state
        states = self.state.reshape(len(self.state), -1, *psi.shape[-2:])
        sizes = np.linalg.norm(states, axis=1)
        return (states.conj() * psi).sum(axis=1) / np.maximum(sizes, 1e-30), sizes[0]

    def _lag(self, near: Region, change: Real) -> float:
        """How far a change of the potential would move the state, to first order."""
        lags = []
        for wave, part in zip(self._waves, change, strict=True):
            weights = density(wave[near.cells])
            lags.append(math.sqrt(np.sum(weights * (part - np.sum(weights * part)) ** 2)))
        return max(lags) / self._gap

    def _solve(
        self,
        shape: tuple[int, ...],
        near: Region,
        at: Point,
        traps: list[tuple[Real, Mask]],
        links: Links | None,
    ) -> None:
        allowed, self._gap = traps[0][1], math.inf
        befores = [] if self._exact or len(self._waves) != len(traps) else self._waves
        magnetic = links is not None and links.magnetic
        self._waves = [np.zeros(shape, np.complex64 if magnetic else np.float32) for _ in traps]
        if not allowed.any():
            return
        box = extent(allowed)
        part = box.cells
        for index, (potential, _) in enumerate(traps):
            guess = befores[index][near.cells][part] if befores else None
            tolerance = _LAG / 5 if befores else 1e-7
            maps = potential[part], allowed[part]
            state: Any = lowest_state(*maps, None if guess is None else abs(guess), tolerance)
            if links and magnetic:
                phases = Links(1, links.within(box).phase)
                frame = carried_from((at[0] - box.x0, at[1] - box.y0), phases, maps[1])[0, 0]
                frame = np.exp(1j * np.angle(frame.astype(complex)))
                state = lowest_magnetic_state(
                    *maps, phases, frame, state * frame, max(tolerance, _FINE)
                )
                # The two spins' states must agree in phase, to be added.
                state *= np.exp(-1j * np.angle(np.sum(abs(state) * state / frame)))
            self._waves[index][near.cells][part] = state
            # The energy up to the next state, as it would be in a harmonic well.
            spreads = moments(*Region.whole(state.shape).centres(), density(state))[1]
            self._gap = min(self._gap, 0.5 / max(*spreads, 1) ** 2)

    def _stack(
        self, near: Region, at: Point, links: Links, free: Mask, spin: Spinor | None
    ) -> Complex:
        """The wanted spin, or else each in turn, carried from the centre through any gates."""
        waves = np.array(self._waves, np.complex64)
        if links.spins == 1:
            return waves
        states = (np.eye(2) if spin is None else unit_spinor(spin)[None])[..., None, None] * waves
        if links.gated:
            frame = carried_from(at, replace(links, phase=0 * links.phase), free)
            for state in states:
                state[:, *near.cells] = turned(frame, state[:, *near.cells])
        return states.astype(np.complex64)
