"""The state that a wave is meant to reach, kept in step with the terrain about it."""

import math

import numpy as np

from engine.ecs.field_types import Point
from engine.wave.grid import Mask, Real, Region
from engine.wave.ground_state import lowest_state
from engine.wave.observables import moments
from engine.wave.rooms import extent
from engine.wave.states import trap
from engine.wave.terrain import Terrain

# While its surroundings keep changing, the state may lag by this much of its norm, and by this
# many passes. After as many passes with no change it is found exactly.
_LAG, _PATIENCE = 0.01, 12


class Target:
    def __init__(self) -> None:
        self.state: Real | None = None
        self._asked: object = None
        self._solved_for: tuple[object, Real, Mask] | None = None
        self._exact, self._gap = False, 0.0
        self._quiet, self._age = _PATIENCE, 0

    def start_afresh(self) -> None:
        """Make the next state exact, whatever came before."""
        self._quiet = _PATIENCE

    def follow(
        self, terrain: Terrain, at: Point, radius: float, reach: float, without: frozenset[int]
    ) -> bool:
        """Solve again only if something within reach has changed, and say whether it had."""
        asked = (at, radius, reach, terrain.layout, terrain.potential.fingerprint(without))
        at_rest, unchanged = self._quiet >= _PATIENCE, asked == self._asked
        self._asked, self._quiet, self._age = asked, self._quiet + 1, self._age + 1
        if unchanged and (self._exact or not at_rest):
            return False
        free, was = terrain.landscape.free, self._solved_for
        near = Region.around(at, reach, free.shape)
        now = (asked[:3], terrain.potential.compose(near, without), free[near.cells].copy())
        if was and was[0] == now[0] and np.array_equal(was[2], now[2]):
            if np.array_equal(was[1], now[1]):
                if self._exact or not at_rest:
                    return False
            elif not at_rest and self._age < _PATIENCE and self._lag(near, now[1] - was[1]) < _LAG:
                self._quiet, self._exact = 0, False
                return False
        self._solved_for, self._exact, self._age = now, at_rest, 0
        centre = (at[0] - near.x0, at[1] - near.y0)
        self._solve(free.shape, near, *trap(centre, radius, reach, *now[1:]))
        if was and not unchanged:
            self._quiet = 0
        return True

    def _lag(self, near: Region, change: Real) -> float:
        """How far a change of the potential would move the state, to first order."""
        assert self.state is not None
        weights = self.state[near.cells] ** 2
        return math.sqrt(np.sum(weights * (change - np.sum(weights * change)) ** 2)) / self._gap

    def _solve(self, shape: tuple[int, ...], near: Region, potential: Real, allowed: Mask) -> None:
        before, self.state, self._gap = self.state, np.zeros(shape, np.float32), math.inf
        if not allowed.any():
            return
        part = extent(allowed).cells
        if self._exact or before is None:
            state = lowest_state(potential[part], allowed[part])
        else:
            state = lowest_state(potential[part], allowed[part], before[near.cells][part], _LAG / 5)
        self.state[near.cells][part] = state
        # The energy up to the next state, as it would be in a harmonic well.
        self._gap = 0.5 / max(*moments(*Region.whole(state.shape).centres(), state**2)[1], 1) ** 2
