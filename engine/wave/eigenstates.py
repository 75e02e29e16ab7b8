"""The lowest eigenstates of the lattice's Hamiltonian, with every member of a degenerate level."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.errors import CommandError, EngineError
from engine.wave.grid import Complex, Mask, Real
from engine.wave.hamiltonian import hamiltonian, linked_hamiltonian
from engine.wave.links import Links

Vectors = NDArray[np.inexact[Any]]

# States times cells, and cells on a plane. Each is a gigabyte or two of work space.
_MOST_VALUES, _MOST_CELLS = 12_000_000, 1_100_000
_DENSE = 600
# Of |Hψ - Eψ|. An energy errs by its square over the gap, and never by more than it.
_RESIDUAL = 1e-9
_MOST_ROUNDS = 100


def lowest_states(
    potential: Real, free: Mask, links: Links | None, count: int
) -> tuple[Real, Vectors]:
    """Rising energies, and orthonormal states as [state, ...]. Without links they are real."""
    from scipy import linalg

    cells = np.broadcast_to(free, links.shape if links else free.shape)
    size, line = int(cells.sum()), len(free) == 1
    if not 1 <= count <= size:
        raise CommandError(f"k must be from 1 to {size:,}, which is all the states, not {count:,}.")
    if size > _MOST_CELLS and not line:
        raise CommandError(f"Eigenstates take at most {_MOST_CELLS:,} free cells, not {size:,}.")
    if count > (most := _MOST_VALUES // cells.size):
        raise CommandError(f"k can be at most {most:,} on a grid so large, not {count:,}.")
    floor = potential[..., free].min()
    above = potential.astype(float) - floor
    if links:
        h = _matrix(lambda f: linked_hamiltonian(f, above, free, links), cells)
    else:
        h = _matrix(lambda f: hamiltonian(f, above, free), cells).real
    if line:
        energies, vectors = linalg.eigh_tridiagonal(
            h.diagonal(), h.diagonal(1), select="i", select_range=(0, count - 1)
        )
    elif size <= max(_DENSE, 8 * count):
        energies, vectors = linalg.eigh(h.toarray(), subset_by_index=(0, count - 1))
    else:
        energies, vectors = _iterate(h, count)
    # The first bright cell is made positive, so that a state's sign is no accident.
    bright = (abs(vectors) > 0.5 * abs(vectors).max(axis=0)).argmax(axis=0)
    states = np.zeros((count, *cells.shape), vectors.dtype)
    states[:, cells] = (vectors / np.sign(vectors[bright, np.arange(count)])).T
    return energies + floor, states


def _matrix(h: Callable[[Complex], Complex], cells: Mask) -> Any:
    """Read off from what H does to cells three apart, so that it is the solvers' own H."""
    from scipy import sparse

    layers = cells.reshape(-1, *cells.shape[-2:])
    numbers = np.cumsum(layers).reshape(layers.shape) - 1
    parts = []
    for spin, y0, x0 in itertools.product(range(len(layers)), range(3), range(3)):
        probe = np.zeros(layers.shape, complex)
        probe[spin, y0::3, x0::3] = layers[spin, y0::3, x0::3]
        answer = h(probe.reshape(cells.shape)).reshape(layers.shape)
        _, y, x = reached = np.nonzero(answer)
        source = numbers[spin, y + (y0 - y + 1) % 3 - 1, x + (x0 - x + 1) % 3 - 1]
        parts.append((answer[reached], numbers[reached], source))
    values, rows, columns = map(np.concatenate, zip(*parts, strict=True))
    return sparse.csc_array((values, (rows, columns)), shape=(int(layers.sum()),) * 2)


def _factor(h: Any, shift: float) -> tuple[Callable[[Vectors], Vectors], int]:
    """The inverse of H - shift, and by Sylvester's law the number of energies below the shift."""
    from scipy import sparse
    from scipy.sparse.linalg import splu

    shifted = (h - shift * sparse.eye_array(h.shape[0])).tocsc()
    lu = splu(shifted, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
    return lu.solve, int(np.sum(lu.U.diagonal().real < 0))


def _iterate(h: Any, count: int) -> tuple[Real, Vectors]:
    """A block Krylov method on the inverse of H - shift, for an H that is positive.

    From one vector, as in ARPACK, copies of a degenerate level can be missed. The shift follows
    the lowest state not yet found, since a deep well or a Landau level leaves a crowd far above 0.
    """
    from scipy import linalg

    width = count + max(4, count // 4)
    block = np.random.default_rng(0).normal(size=(h.shape[0], width)).astype(h.dtype)
    shift, (solve, _) = 0.0, _factor(h, 0.0)
    block = left = solve(block)
    for _ in range(_MOST_ROUNDS):
        once = solve(left)
        basis = linalg.qr(np.hstack([block, once, solve(once)]), mode="economic")[0]
        energies, mixtures = np.linalg.eigh(basis.conj().T @ (h @ basis))
        block = basis @ mixtures[:, :width]
        left = h @ block - block * energies[:width]
        errors = np.linalg.norm(left, axis=0)
        if (errors[:count] < _RESIDUAL).all():
            return energies[:count], block[:, :count]
        found = int(np.argmax(errors >= _RESIDUAL))
        left, energy = left[:, errors >= _RESIDUAL], energies[found]
        # A new factorisation pays only where the block's spread is small beside its distance.
        if energy - shift > (spread := energies[width - 1] - energy) / 2:
            gap = max(spread / 8, errors[found] / 8, _RESIDUAL)
            while energy - gap > shift + (energy - shift) / 2:
                nearer, below = _factor(h, energy - gap)
                if below <= found:
                    shift, solve = energy - gap, nearer
                    break
                gap *= 8
    raise EngineError(f"The lowest {count} states lie too close to the next. Ask for a few more.")
