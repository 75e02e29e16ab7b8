"""The solver for a landscape with links. Its kernels are compiled when the first one opens."""

import numpy as np

from engine.wave.grid import DT, Complex, Landscape, Real, Region
from engine.wave.links import Indices, Links
from engine.wave.putt import Putt
from engine.wave.solvers.cpu import linked_steps
from engine.wave.solvers.cpu.intrinsics import LANES, Floats, aligned_zeros
from engine.wave.solvers.cpu.lanes import WIDTH
from engine.wave.solvers.cpu.linked_steps import Stencil
from engine.wave.solvers.cpu.linked_turn import BOTH_ROWS, LinkedTurn, work
from engine.wave.solvers.cpu.pyramid import lay_out, rates_of
from engine.wave.solvers.cpu.second_thread import SecondThread
from engine.wave.solvers.cpu.steps import MARGIN_ROWS, WALL
from engine.wave.solvers.linked import Overlaps, gate_hops
from engine.wave.solvers.protocol import Sums


class LinkedCpuSolver:
    def __init__(self, landscape: Landscape) -> None:
        assert landscape.links
        self._shape, self._spins = landscape.shape, landscape.links.spins
        self._height, self._width = landscape.free.shape
        self._stride = (self._width + LANES) // LANES * LANES
        self._rows = self._height + 2 * MARGIN_ROWS
        # A quarter of a page over, as planes that start alike would evict each other.
        self._plane = -(-self._rows * self._stride // 1024) * 1024 + 256
        spare = -2 * self._spins * self._plane % 1024
        self._now, self._ahead = (self._planes(2 * self._spins, line, spare) for line in (0, 7))
        self._drag, self._edges = self._planes(1, 3), self._planes(2, 11, 8 * self._stride)
        self._both = aligned_zeros(2 * self._spins * BOTH_ROWS * self._stride)
        self._pyramid = lay_out(self._width, self._height)
        self.set_target(np.zeros((1, *self._shape), np.complex64))
        self.set_landscape(landscape)

    def _planes(self, count: int, line: int = 0, more: int = 0) -> Floats:
        return aligned_zeros(count * self._plane + more, line)

    def _cells(self, planes: Floats) -> Floats:
        """A view as [plane, y, x]."""
        whole = planes[: len(planes) // self._plane * self._plane].reshape(-1, self._plane)
        grids = whole[:, : self._rows * self._stride].reshape(len(whole), self._rows, self._stride)
        return grids[:, MARGIN_ROWS:-MARGIN_ROWS, : self._width]

    def _parts(self, field: Floats) -> tuple[Floats, Floats]:
        cells = self._cells(field)[: 2 * self._spins]
        return cells[::2], cells[1::2]

    def _hops(self, links: Links) -> tuple[Indices, Indices, Indices, Floats]:
        hops = gate_hops(links, self._free)
        to, source = (
            (cells // self._width + MARGIN_ROWS) * self._stride + cells % self._width
            for cells in hops[:2]
        )
        weights = np.zeros((len(to), 2, 2), np.complex64)
        weights[:, : self._spins, : self._spins] = hops.weights
        firsts = np.searchsorted(to, np.arange(self._rows + 1) * self._stride)
        return firsts, to, source, weights.view(np.float32).ravel()

    def _absorbing(self, landscape: Landscape) -> tuple[Indices, Floats]:
        kept = self._planes(2 * self._spins * bool(landscape.absorption.any())) + 1
        if len(kept):
            self._parts(kept)[0][:] = landscape.kept_per_turn()
        wet = np.flatnonzero((kept.reshape(-1, WIDTH) < 1).any(axis=1))
        return wet * WIDTH, kept.reshape(-1, WIDTH)[wet].ravel()

    def set_landscape(self, landscape: Landscape) -> None:
        links = landscape.links
        assert links
        self._free = landscape.free.copy()
        for field in (self._now, self._ahead):
            self._cells(field)[:, ~self._free] = 0
        rotors = self._planes(2 * links.magnetic, 21)
        if links.magnetic:
            self._cells(rotors)[:, :-1] = links.rotors.real, links.rotors.imag
        sizes = self._spins, self._plane, self._stride, self._rows
        h = Stencil(*sizes, self._planes(0), self._drag, rotors, *self._hops(links))
        dragged = bool(landscape.drag.any())
        self._drag *= dragged
        wet, kept = self._absorbing(landscape)
        rates, scratch = rates_of(landscape.drag), (self._edges, self._both, self._pyramid)
        self._turn = LinkedTurn(self._now, self._ahead, h, wet, kept, dragged, rates, *scratch)
        self.set_potential(landscape.potential)

    def set_potential(self, potential: Real) -> None:
        h, count = self._turn.h, 1 if potential.ndim == 2 else self._spins
        if len(h.potential) != count * self._plane:
            h = h._replace(potential=self._planes(count, 27))
            h.potential[:] = WALL
            self._turn = self._turn._replace(h=h)
            self._second_thread = SecondThread(self._turn, work)
        np.copyto(self._cells(h.potential), potential, where=self._free)

    def set_target(self, state: Complex) -> None:
        self._overlaps = Overlaps(state)

    def _stagger(self, psi: Complex) -> None:
        real, imag = self._parts(self._now)
        real[:], imag[:] = psi.real * self._free, psi.imag * self._free
        self._ahead[:] = self._now
        linked_steps.push(self._ahead, self._now, self._turn.h, DT / 2)

    def load(self, psi: Complex) -> None:
        self._drag[:] = 0
        self._stagger(psi)

    def _read(self, cells: tuple[slice, slice]) -> Complex:
        real, imag = (part[:, *cells] for part in self._parts(self._now))
        psi = np.empty(real.shape, np.complex64)
        psi.real, psi.imag = real, imag
        return psi if self._spins == 2 else psi[0]

    def read(self) -> Complex:
        return self._read(np.s_[:, :])

    def advance(self, turns: int) -> None:
        for _ in range(turns):
            self._second_thread.run()

    def putt(self, putt: Putt) -> None:
        phase = putt.phase(*Region.whole(self._shape).centres())
        self._stagger(self.read() * np.exp(1j * phase))

    def sums(self) -> Sums:
        overlaps = self._overlaps(self._read(self._overlaps.cells))
        return Sums(*linked_steps.sums(self._now, self._ahead), *overlaps)

    def recent_sums(self) -> None:
        return None

    def drag_potential(self) -> Real:
        cells: Real = self._cells(self._drag)[0].copy()
        return cells

    def close(self) -> None:
        pass
