"""The state that a wave is meant to reach, kept in step with the terrain about it."""

import numpy as np

from engine.ecs.values import Point
from engine.wave.grid import Mask, Real, Region
from engine.wave.states import trapped_state
from engine.wave.terrain import Terrain


class Target:
    def __init__(self) -> None:
        self.state: Real | None = None
        self._asked: object = None
        self._surroundings: tuple[object, Real, Mask] | None = None

    def follow(
        self, terrain: Terrain, at: Point, radius: float, reach: float, without: frozenset[int]
    ) -> bool:
        """Solve again only if something within reach has changed, and say whether it had."""
        asked = (at, radius, reach, terrain.layout, terrain.potential.fingerprint(without))
        if asked == self._asked:
            return False
        free, was = terrain.landscape.free, self._surroundings
        near = Region.around(at, reach, free.shape)
        now = (asked[:3], terrain.potential.compose(near, without), free[near.cells])
        changed = was is None or was[0] != now[0] or not all(map(np.array_equal, was[1:], now[1:]))
        if changed:
            self.state, centre = (
                np.zeros(free.shape, np.float32),
                (at[0] - near.x0, at[1] - near.y0),
            )
            self.state[near.cells] = trapped_state(centre, radius, reach, *now[1:])
        self._asked, self._surroundings = asked, now
        return changed
