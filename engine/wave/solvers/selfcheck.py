"""A quick trial of a back end against the reference, since GPU drivers differ."""

from collections.abc import Callable
from functools import cache

import numpy as np

from engine.wave.grid import Landscape
from engine.wave.links import NO_GATES, Gates, Links
from engine.wave.putt import Putt
from engine.wave.solvers.numpy import open_numpy
from engine.wave.solvers.protocol import Solver

# Large enough for several workgroups on a level, and odd one way but even the other.
_SIZE = (131, 90)
_TOLERANCE = 3e-3


def _trial(open_solver: Callable[[Landscape], Solver], linked: bool) -> list[np.ndarray]:
    landscape = Landscape.flat(*_SIZE, drag=0.004)
    landscape.free[40:50, 60:64] = False
    landscape.absorption[:9] = landscape.potential[:, :9] = 0.3
    y, x = np.mgrid[: _SIZE[1], : _SIZE[0]]
    # Smooth, since a phase step near π could wrap either way, but with vortices.
    psi, target = np.sin((x - 0.5) / 7) + 1j * np.sin((y - 0.5) / 5), landscape.potential
    if linked:
        gates = Gates(y[:, 30], x[:, 30], np.tile([[0.8, 0.6j], [0.6j, 0.8]], (len(y), 1, 1)))
        landscape.links = Links(2, 0.003 * x[1:], (gates, NO_GATES))
        psi = np.stack([psi, psi.conj() / 2])
        target = psi[None]
    solver = open_solver(landscape)
    try:
        solver.set_target(target)
        solver.load(psi)
        solver.putt(Putt((50, 40), (0.01, 0.02), 30))
        solver.advance(2)
        return [solver.read(), solver.drag_potential(), np.array(solver.sums())]
    finally:
        solver.close()


@cache
def self_check(open_solver: Callable[[Landscape], Solver], linked: bool = False) -> str:
    """What is wrong with a back end, if anything is."""
    try:
        results = _trial(open_solver, linked)
    except Exception as error:  # A driver can fail in any way.
        return str(error)
    for found, expected in zip(results, _trial(open_numpy, linked), strict=True):
        if not abs(found - expected).max() < _TOLERANCE * abs(expected).max():
            return "its results differ from the reference's"
    return ""
