"""The `numpy` back end: the physics in its plainest form, which the others must match."""

import numpy as np

from engine.wave import grid, phase_drag
from engine.wave.grid import DT, MAX_DRAG_POTENTIAL, Complex, Landscape, Real, Region
from engine.wave.hamiltonian import hamiltonian
from engine.wave.solvers.protocol import Putt, Sums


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
                gx, gy = phase_drag.phase_gradient(self.read())
                potential = phase_drag.integrate(gx * self._drag[:, :-1], gy * self._drag[:-1])
                self._drag_potential = potential.clip(-MAX_DRAG_POTENTIAL, MAX_DRAG_POTENTIAL)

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
