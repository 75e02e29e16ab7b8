"""A landscape as the kernels read it, and the drag potential that they write."""

import numpy as np

from engine.wave.grid import MAX_DRAG_POTENTIAL, Landscape, Real
from engine.wave.phase_drag import level_sizes
from engine.wave.solvers.wasm.memory import Struct, grid, kernels, stride_of

# An amplitude below this is 0. It is far under FAINTEST, and far enough above the denormals.
_LEAST = 1e-28


def _level(width: int, height: int) -> tuple[int | Real, ...]:
    """The members of pyramid.h's `Level`."""
    pairs = height // 2 + 1
    arrays = (grid(rows, width) for rows in (height, height, pairs, pairs, 3, height))
    return (width, height, stride_of(width), *arrays)


class Ground:
    """`struct` is ground.h's `Ground`, and is a new one after each `set_landscape`."""

    def __init__(self, landscape: Landscape) -> None:
        height, width = landscape.free.shape
        self._spins = landscape.links.spins if landscape.links else 1
        self._least, self._rates = grid(height, width, fill=np.inf), grid(height, width)
        self._potential, self._kept, self._own = grid(3, self._spins, height, width)
        levels = [_level(*size) for size in level_sizes(width, height)]
        self._pyramid = Struct(*(member for level in levels for member in level))
        self._drag_potential = np.asarray(levels[0][-1])

    def set_landscape(self, landscape: Landscape) -> None:
        dragged, absorbing = bool(landscape.drag.any()), bool(landscape.absorption.any())
        self._least[:] = np.where(landscape.free, _LEAST, np.inf)
        self._rates[:] = 2 * np.pi * landscape.drag
        if absorbing:
            self._kept[:] = landscape.kept_per_turn()
        if not dragged:
            self._drag_potential[:] = 0
        height, width = landscape.free.shape
        self.struct = Struct(
            *(width, height, stride_of(width), self._spins, dragged, absorbing),
            *(self._least, self._rates, self._pyramid),
            *(maps[spin] for maps in (self._potential, self._kept, self._own) for spin in (0, -1)),
        )
        self.set_potential(landscape.potential)

    def set_potential(self, potential: Real) -> None:
        self._potential[:] = potential
        kernels().add_potentials(self.struct)

    def forget_drag(self) -> None:
        # With the padding, where a wave that went wrong may have left NaN.
        np.asarray(self._drag_potential.base)[:] = 0
        kernels().add_potentials(self.struct)

    def drag_potential(self) -> Real:
        return self._drag_potential.clip(-MAX_DRAG_POTENTIAL, MAX_DRAG_POTENTIAL)
