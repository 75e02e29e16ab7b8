"""The `numpy` back end: the physics in its plainest form, which the others must match."""

import numpy as np

from engine.wave import grid, phase_drag
from engine.wave.grid import DT, MAX_DRAG_POTENTIAL, Complex, Landscape, Real, Region
from engine.wave.hamiltonian import hamiltonian, linked_hamiltonian
from engine.wave.links import Links
from engine.wave.putt import Putt
from engine.wave.solvers.linked import Overlaps
from engine.wave.solvers.protocol import Solver, Sums


def _drag_potential(psi: Complex, drag: Real, links: Links | None = None) -> Real:
    gx, gy = phase_drag.phase_gradient(psi, links)
    potential = phase_drag.integrate(gx * drag[:, :-1], gy * drag[:-1])
    return potential.clip(-MAX_DRAG_POTENTIAL, MAX_DRAG_POTENTIAL)


class NumpySolver:
    def __init__(self, landscape: Landscape) -> None:
        nothing: Real = np.zeros(landscape.free.shape, np.float32)
        self._real = self._imag = self._drag_potential = self._target = nothing
        self.set_landscape(landscape)

    def set_landscape(self, landscape: Landscape) -> None:
        self._free = landscape.free.copy()
        self._drag = landscape.drag.astype(np.float32)
        self._kept = landscape.kept_per_turn().astype(np.float32)
        self._real, self._imag = self._real * self._free, self._imag * self._free
        self._drag_potential = self._drag_potential * self._drag.any()
        self.set_potential(landscape.potential)

    def set_potential(self, potential: Real) -> None:
        self._potential = potential.astype(np.float32)

    def set_target(self, state: Real) -> None:
        self._target = state.astype(np.float32)

    def _h(self, f: Real) -> Real:
        return hamiltonian(f, self._potential + self._drag_potential, self._free)

    def _stagger(self, psi: Complex) -> None:
        psi = (psi * self._free).astype(np.complex64)
        self._real = psi.real
        self._imag = psi.imag - DT / 2 * self._h(psi.real)

    def load(self, psi: Complex) -> None:
        self._drag_potential = np.zeros_like(self._drag_potential)
        self._stagger(psi)

    def read(self) -> Complex:
        return self._real + 1j * (self._imag + DT / 2 * self._h(self._real))

    def advance(self, turns: int) -> None:
        for _ in range(turns):
            self._real, self._imag = self._real * self._kept, self._imag * self._kept
            for _ in range(grid.STEPS_PER_TURN):
                self._real = self._real + DT * self._h(self._imag)
                self._imag = self._imag - DT * self._h(self._real)
            if self._drag.any():
                self._drag_potential = _drag_potential(self.read(), self._drag)

    def putt(self, putt: Putt) -> None:
        phase = putt.phase(*Region.whole(self._free.shape).centres())
        self._stagger(self.read() * np.exp(1j * phase))

    def sums(self) -> Sums:
        psi = self.read()
        behind = 2 * psi.imag - self._imag
        return Sums(
            norm=float(np.sum(self._real**2 + self._imag * behind, dtype=float)),
            weight=float(np.sum(psi.real**2 + psi.imag**2, dtype=float)),
            overlap=complex(np.sum(self._target * psi, dtype=complex)),
        )

    def recent_sums(self) -> None:
        return None

    def drag_potential(self) -> Real:
        return self._drag_potential.copy()

    def close(self) -> None:
        pass


class LinkedNumpySolver:
    def __init__(self, landscape: Landscape) -> None:
        nothing: Complex = np.zeros(landscape.shape, np.complex64)
        self._now = self._ahead = nothing
        self._drag_potential: Real = np.zeros(landscape.free.shape, np.float32)
        self.set_target(nothing[None])
        self.set_landscape(landscape)

    def set_landscape(self, landscape: Landscape) -> None:
        assert landscape.links
        self._free, self._links = landscape.free.copy(), landscape.links
        self._drag = landscape.drag.astype(np.float32)
        self._kept = landscape.kept_per_turn().astype(np.float32)
        self._now, self._ahead = self._now * self._free, self._ahead * self._free
        self._drag_potential = self._drag_potential * self._drag.any()
        self.set_potential(landscape.potential)

    def set_potential(self, potential: Real) -> None:
        self._potential = potential.astype(np.float32)

    def set_target(self, state: Complex) -> None:
        self._overlaps = Overlaps(state)

    def _h(self, f: Complex) -> Complex:
        potential = self._potential + self._drag_potential
        return linked_hamiltonian(f, potential, self._free, self._links)

    def _stagger(self, psi: Complex) -> None:
        self._now = (psi * self._free).astype(np.complex64)
        self._ahead = self._now - 0.5j * DT * self._h(self._now)

    def load(self, psi: Complex) -> None:
        self._drag_potential = np.zeros_like(self._drag_potential)
        self._stagger(psi)

    def read(self) -> Complex:
        return self._now.copy()

    def advance(self, turns: int) -> None:
        for _ in range(turns):
            self._now, self._ahead = self._now * self._kept, self._ahead * self._kept
            for _ in range(grid.STEPS_PER_TURN):
                self._now = self._now - 1j * DT * self._h(self._ahead)
                behind, self._ahead = self._ahead, self._ahead - 1j * DT * self._h(self._now)
            if self._drag.any():
                both = self._now + (behind + self._ahead) / 2
                self._drag_potential = _drag_potential(both, self._drag, self._links)

    def putt(self, putt: Putt) -> None:
        phase = putt.phase(*Region.whole(self._free.shape).centres())
        self._stagger(self._now * np.exp(1j * phase))

    def sums(self) -> Sums:
        now = self._now
        norm, weight = (np.sum((now.conj() * f).real, dtype=float) for f in (self._ahead, now))
        return Sums(float(norm), float(weight), *self._overlaps(now[..., *self._overlaps.cells]))

    def recent_sums(self) -> None:
        return None

    def drag_potential(self) -> Real:
        return self._drag_potential.copy()

    def close(self) -> None:
        pass


def open_numpy(landscape: Landscape) -> Solver:
    return LinkedNumpySolver(landscape) if landscape.links else NumpySolver(landscape)
