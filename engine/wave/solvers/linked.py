"""What the back ends share for a landscape with links."""

from typing import NamedTuple

import numpy as np

from engine.wave.grid import Complex, Mask
from engine.wave.hamiltonian import CORNER, SIDE
from engine.wave.links import Indices, Links
from engine.wave.rooms import extent


class Hops(NamedTuple):
    """Entries of a matrix between cells, which are counted as y · width + x."""

    to: Indices
    source: Indices
    weights: Complex
    """As [hop, spin at `to`, spin at `source`]."""


def gate_hops(links: Links, free: Mask) -> Hops:
    """What the gates add to the H of the bare phases, in the order of `to`.

    So a kernel needs to know only of phases, and mends the few cells beside a gate afterwards.
    """
    height, width = free.shape
    (y0, x0, _), (y1, x1, _) = links.gates
    squares = np.zeros((height + 1, width + 1), bool)
    squares[y0, x0 + 1] = squares[y0 + 1, x0 + 1] = squares[y1 + 1, x1] = True
    squares[y1 + 1, x1 + 1] = True
    y, x = np.nonzero(squares[1:-1, 1:-1])

    def weights(bare: bool) -> Complex:
        low, high = (links.matrices(0, y + step, x, bare) for step in (0, 1))
        left, right = (links.matrices(1, y, x + step, bare) for step in (0, 1))
        sides = [SIDE * links.matrices(0, y0, x0, bare), SIDE * links.matrices(1, y1, x1, bare)]
        rising, falling = right @ low + high @ left, _dagger(right) @ high + low @ _dagger(left)
        return np.concatenate([*sides, CORNER / 2 * rising, CORNER / 2 * falling])

    across, up, corner = y0 * width + x0, y1 * width + x1, y * width + x
    starts = np.concatenate([across, up, corner, corner + width])
    ends = np.concatenate([across + 1, up + width, corner + width + 1, corner + 1])
    change = weights(bare=False) - weights(bare=True)
    to, source = np.concatenate([ends, starts]), np.concatenate([starts, ends])
    kept = np.flatnonzero(free.ravel()[to] & free.ravel()[source])
    kept = kept[np.argsort(to[kept], kind="stable")]
    return Hops(to[kept], source[kept], np.concatenate([change, _dagger(change)])[kept])


def _dagger(matrices: Complex) -> Complex:
    return matrices.conj().swapaxes(1, 2)


class Overlaps:
    """⟨state|ψ⟩ for a target's one or two states, over just the cells that they cover."""

    def __init__(self, states: Complex) -> None:
        covered = np.asarray(states.any(axis=tuple(range(states.ndim - 2))))
        self.cells = extent(covered).cells if covered.any() else np.s_[:0, :0]
        self._states = states[..., *self.cells].astype(np.complex64)

    def __call__(self, part: Complex) -> list[complex]:
        """`part` is ψ at `cells`."""
        return [complex(np.vecdot(state, part).sum(dtype=complex)) for state in self._states]
