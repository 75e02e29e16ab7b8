"""The solver that lays out memory for the kernels and calls them."""

import numpy as np

from engine.wave.grid import DT, Complex, Landscape, Real, Region
from engine.wave.links import NO_GATES, Links
from engine.wave.putt import Putt
from engine.wave.solvers.cpu import steps
from engine.wave.solvers.cpu.intrinsics import LANES, Floats, aligned_zeros
from engine.wave.solvers.cpu.linked_solver import LinkedCpuSolver
from engine.wave.solvers.cpu.machine_code import note_compiled
from engine.wave.solvers.cpu.pyramid import lay_out, rates_of
from engine.wave.solvers.cpu.second_thread import SecondThread, Turn
from engine.wave.solvers.cpu.steps import MARGIN_ROWS, WALL
from engine.wave.solvers.protocol import Solver, Sums


class CpuSolver:
    def __init__(self, landscape: Landscape) -> None:
        self._height, self._width = landscape.free.shape
        self._stride = (self._width + LANES) // LANES * LANES
        # Grids that start alike within a page would evict each other from the first cache.
        self._real, self._imag, self._potential, self._drag, self._target, self._spare = (
            self._grid(line=21 * n) for n in range(6)
        )
        self._potential[:] = WALL
        self._pyramid = lay_out(self._width, self._height)
        self._h = (self._potential, self._drag, self._stride)
        self._sum = steps.sums.bound(self._real, self._imag, *self._h, self._target)
        self.set_landscape(landscape)

    def _grid(self, line: int = 0) -> Floats:
        return aligned_zeros((self._height + 2 * MARGIN_ROWS) * self._stride, line)

    def _cells(self, grid: Floats) -> Floats:
        """A view of a padded grid as [y, x]."""
        return grid.reshape(-1, self._stride)[MARGIN_ROWS:-MARGIN_ROWS, : self._width]

    def set_landscape(self, landscape: Landscape) -> None:
        self._free = landscape.free.copy()
        for grid in (self._real, self._imag):
            self._cells(grid)[~self._free] = 0
        self._cells(self._potential)[~self._free] = WALL
        self.set_potential(landscape.potential)

        rates = rates_of(landscape.drag)
        dragged = bool(rates.any())
        self._drag *= dragged
        kept = np.zeros(0, np.float32)
        if landscape.absorption.any():
            kept = self._grid()
            self._cells(kept)[:] = landscape.kept_per_turn()
        turn = Turn(self._real, self._imag, *self._h, dragged, rates, self._pyramid, kept)
        self._second_thread = SecondThread(turn)

    def set_potential(self, potential: Real) -> None:
        np.copyto(self._cells(self._potential), potential, where=self._free)

    def set_target(self, state: Real) -> None:
        self._cells(self._target)[:] = state

    def _stagger(self, psi: Complex) -> None:
        self._cells(self._real)[:] = psi.real * self._free
        self._cells(self._imag)[:] = psi.imag * self._free
        steps.push(self._imag, self._real, *self._h, -DT / 2)

    def load(self, psi: Complex) -> None:
        self._drag[:] = 0
        self._stagger(psi)

    def read(self) -> Complex:
        self._spare[:] = self._imag
        steps.push(self._spare, self._real, *self._h, DT / 2)
        psi = np.empty(self._free.shape, np.complex64)
        psi.real, psi.imag = self._cells(self._real), self._cells(self._spare)
        return psi

    def advance(self, turns: int) -> None:
        for _ in range(turns):
            self._second_thread.run()

    def putt(self, putt: Putt) -> None:
        phase = putt.phase(*Region.whole(self._free.shape).centres())
        self._stagger(self.read() * np.exp(1j * phase))

    def sums(self) -> Sums:
        return Sums(*self._sum())

    def recent_sums(self) -> None:
        return None

    def drag_potential(self) -> Real:
        return self._cells(self._drag).copy()

    def close(self) -> None:
        pass


def open_cpu(landscape: Landscape) -> Solver:
    return LinkedCpuSolver(landscape) if landscape.links else CpuSolver(landscape)


def compile_kernels(linked: bool = False) -> None:
    """Compile one solver's kernels, or load them from the disk. This may run in another thread."""
    landscape = Landscape.flat(8, 8)
    landscape.links = Links(2, np.zeros((7, 8)), (NO_GATES, NO_GATES)) if linked else None
    solver = open_cpu(landscape)
    solver.load(np.zeros((2, 8, 8) if linked else (8, 8), np.complex64))
    solver.advance(1)
    solver.sums()
    note_compiled(linked)
