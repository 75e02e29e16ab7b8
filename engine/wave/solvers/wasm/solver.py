"""The solver that fills the kernels' grids and calls them."""

import numpy as np

from engine.wave.grid import MAX_DRAG_POTENTIAL, Complex, Landscape, Real, Region
from engine.wave.solvers.protocol import Putt, Sums
from engine.wave.solvers.wasm.memory import LEAST, Grid, Pyramid, Struct, kernels


class WasmSolver:
    def __init__(self, landscape: Landscape) -> None:
        self._kernels, self._shape = kernels(), landscape.free.shape
        height, width = self._shape
        self._real, self._imag, self._own, self._rows = (
            Grid(rows, width) for rows in (height, height, height, 3)
        )
        self._potential, self._kept, self._rates, self._target = (
            Grid(height, width) for _ in range(4)
        )
        self._least, self._pyramid = Grid(height, width, np.inf), Pyramid(height, width)
        self.set_landscape(landscape)

    def set_landscape(self, landscape: Landscape) -> None:
        dragged, absorbing = bool(landscape.drag.any()), bool(landscape.absorption.any())
        self._least.cells[:] = np.where(landscape.free, LEAST, np.inf)
        self._real.cells[~landscape.free] = self._imag.cells[~landscape.free] = 0
        # The kernels have phases in cycles.
        self._rates.cells[:] = 2 * np.pi * landscape.drag
        if absorbing:
            self._kept.cells[:] = landscape.kept_per_turn()
        if not dragged:
            self._pyramid.values.padded[:] = 0
        self._wave = Struct(
            *(*self._shape[::-1], self._real.stride, dragged, absorbing),
            *(self._real, self._imag, self._least, self._potential, self._kept, self._rates),
            *(self._target, self._own, self._rows, self._pyramid),
        )
        self.set_potential(landscape.potential)

    def set_potential(self, potential: Real) -> None:
        self._potential.cells[:] = potential
        self._kernels.plain_add_potentials(self._wave.address)

    def set_target(self, state: Real) -> None:
        self._target.cells[:] = state

    def _stagger(self, psi: Complex) -> None:
        psi = np.ascontiguousarray(np.broadcast_to(psi, self._shape), np.complex64)
        self._kernels.plain_load(self._wave.address, psi.ctypes.data)

    def load(self, psi: Complex) -> None:
        self._pyramid.values.padded[:] = self._rows.padded[:] = 0
        self._kernels.plain_add_potentials(self._wave.address)
        self._stagger(psi)

    def read(self) -> Complex:
        psi = np.empty(self._shape, np.complex64)
        self._kernels.plain_read(self._wave.address, psi.ctypes.data)
        return psi

    def advance(self, turns: int) -> None:
        self._kernels.plain_advance(self._wave.address, int(turns))

    def putt(self, putt: Putt) -> None:
        phase = putt.phase(*Region.whole(self._shape).centres())
        self._stagger(self.read() * np.exp(1j * phase))

    def sums(self) -> Sums:
        found = np.empty(4)
        self._kernels.plain_sums(self._wave.address, found.ctypes.data)
        norm, weight, along, across = found.tolist()
        return Sums(norm, weight, complex(along, across))

    def recent_sums(self) -> None:
        return None

    def drag_potential(self) -> Real:
        return self._pyramid.values.cells.clip(-MAX_DRAG_POTENTIAL, MAX_DRAG_POTENTIAL)

    def close(self) -> None:
        pass
