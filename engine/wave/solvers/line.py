"""One dimension, on any back end.

Along a single row between walls the stencil gives 1 + T/2, where T is the kinetic energy of a
line. So with the potential V/2 - 1 the row's Hamiltonian is half of the line's, exactly, and
two turns of the row are one of the line.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.wave.grid import MAX_DRAG_POTENTIAL, Complex, Landscape, Real
from engine.wave.phase_drag import phase_gradient
from engine.wave.putt import Putt
from engine.wave.solvers.protocol import Solver, Sums


def _walled(row: NDArray[Any]) -> NDArray[Any]:
    """The back ends need two rows."""
    return np.vstack([row, np.zeros_like(row)])


class LineSolver:
    def __init__(self, open_solver: Callable[[Landscape], Solver], landscape: Landscape) -> None:
        self._row = open_solver(Landscape.flat(landscape.free.shape[1], 2))
        self._drag_potential: Real = np.zeros(landscape.free.shape, np.float32)
        self.set_landscape(landscape)

    def set_landscape(self, landscape: Landscape) -> None:
        self._drag = landscape.drag[:, :-1].copy()
        self._drag_potential *= self._drag.any()
        row = Landscape.flat(landscape.free.shape[1], 2)
        row.free, row.absorption = _walled(landscape.free), _walled(landscape.absorption / 2)
        self._row.set_landscape(row)
        self.set_potential(landscape.potential)

    def set_potential(self, potential: Real) -> None:
        self._potential = potential.copy()
        self._row.set_potential(_walled((potential + self._drag_potential) / 2 - 1))

    def set_target(self, state: Real) -> None:
        self._row.set_target(_walled(state))

    def load(self, psi: Complex) -> None:
        if self._drag_potential.any():
            self._drag_potential[:] = 0
            self.set_potential(self._potential)
        self._row.load(_walled(psi))

    def read(self) -> Complex:
        return self._row.read()[:1]

    def advance(self, turns: int) -> None:
        if not self._drag.any():
            self._row.advance(2 * turns)
            return
        # A line has no curl, so a running sum does the pyramid's work.
        for _ in range(turns):
            self._row.advance(2)
            rise = np.append(0, np.cumsum(phase_gradient(self.read())[0] * self._drag))
            centred = rise - rise[-1] / 2
            self._drag_potential[0] = centred.clip(-MAX_DRAG_POTENTIAL, MAX_DRAG_POTENTIAL)
            self.set_potential(self._potential)

    def putt(self, putt: Putt) -> None:
        self._row.putt(putt)

    def sums(self) -> Sums:
        return self._row.sums()

    def recent_sums(self) -> Sums | None:
        return self._row.recent_sums()

    def drag_potential(self) -> Real:
        return self._drag_potential.copy()

    def close(self) -> None:
        self._row.close()
