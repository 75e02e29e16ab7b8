"""exp(-time · H) f with no potential: the spreading of heat between cold walls."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from engine.wave.grid import Mask, Real
from engine.wave.hamiltonian import Operator, SparseOperator, dot

# In cells times steps: about a second.
_MOST_WORK = 1e8
# What a cell costs a SparseOperator, where it costs an Operator 1.
_SPARSE_COST = 4
_SMOOTHING_STEPS = 6


def diffuse(f: Real, time: float, free: Mask) -> tuple[Real, float] | None:
    """The result with a norm of 1, and the logarithm of the share of the norm that was left.

    A large job is done on a coarser grid, or not at all if the walls are too close for that.
    """
    # Enough for an error of 1e-9.
    steps = int(6.5 * math.sqrt(time)) + 8
    sparse = _SPARSE_COST * int(free.sum())
    if min(sparse, free.size) * steps > _MOST_WORK:
        return _diffuse_coarsely(f, time, free)
    h = SparseOperator(free) if sparse < free.size else Operator(0.0, free)
    start = h.flat(f)
    start /= math.sqrt(dot(start, start))
    # Close walls leave as little as exp(-1000), which a fixed series would lose in its error.
    # Lanczos's method finds the lowest energy as it goes, so that the decay can be taken out.
    entries = []
    for count, (_, diagonal, beside) in enumerate(_lanczos(h, start), 1):
        entries.append((diagonal, beside))
        last = count == steps or beside < 1e-10
        if last or count in (128, 256, 512, 1024):
            weights, lowest = _exponential(np.array(entries), time)
            if last or abs(weights[-8:]).max() < 1e-10 * abs(weights).max():
                break
    # The vectors are made again, as there would be no room to keep them.
    total = np.zeros_like(start)
    for weight, (vector, _, _) in zip(weights, _lanczos(h, start), strict=False):
        total += weight * vector
    if not (norm := math.sqrt(dot(total, total))):
        return None
    return abs(h.cells(total)) / norm, math.log(norm) - time * lowest


def _lanczos(h: Callable[[Real], Real], vector: Real) -> Iterator[tuple[Real, float, float]]:
    """A basis in which H is tridiagonal: each vector, its entry, and the entry beside that."""
    before, beside = vector, 0.0
    while True:
        after = h(vector)
        after -= beside * before
        after -= (diagonal := dot(after, vector)) * vector
        yield vector, diagonal, (beside := math.sqrt(dot(after, after)))
        after *= 1 / beside
        before, vector = vector, after


def _exponential(entries: Real, time: float) -> tuple[Real, float]:
    """The first column of exp(-time · (T - E)) for a tridiagonal T, and its lowest energy E."""
    energies, states = np.linalg.eigh(np.diag(entries[:, 0]) + np.diag(entries[:-1, 1], -1))
    shares = states[0] * np.exp(-time * (energies - energies[0]))
    return (states * shares).sum(axis=1), float(energies[0])


def _diffuse_coarsely(f: Real, time: float, free: Mask) -> tuple[Real, float] | None:
    h = Operator(0.0, free)

    def smoothed(cells: Real) -> Real:
        vector = h.flat(cells * free)
        for _ in range(_SMOOTHING_STEPS):
            vector -= 0.5 * h(vector)
        return h.cells(vector)

    # A block with any wall in it is a wall, so that none is lost.
    coarse = _block_sums(free.astype(np.float32)) == 4
    start = _block_sums(smoothed(f)) * coarse
    if not start.any() or 4 * coarse.sum() < 0.8 * free.sum():
        return None
    if not (found := diffuse(start, (time - _SMOOTHING_STEPS) / 4, coarse)):
        return None
    fine = smoothed(found[0].repeat(2, axis=0).repeat(2, axis=1)[: len(free), : free.shape[1]])
    kept = float(np.linalg.norm(start) / np.linalg.norm(f)) / 2
    return fine / math.sqrt(np.sum(fine**2)), found[1] + math.log(kept)


def _block_sums(cells: Real) -> Real:
    even = np.pad(cells, [(0, count % 2) for count in cells.shape])
    return even[::2, ::2] + even[1::2, ::2] + even[::2, 1::2] + even[1::2, 1::2]
