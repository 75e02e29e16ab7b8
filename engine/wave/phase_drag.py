"""Phase drag: the phase gradient, and its integral by a line-integral pyramid (LIP).

A field lives on the edges between cells. `gx[y, x]` runs from a cell to its right
neighbour and `gy[y, x]` to its upper one, so they have one column and one row fewer.
"""

import numpy as np

from engine.wave.grid import FAINTEST, FAINTEST_PRODUCT, Complex, Real
from engine.wave.links import ENDS, Links


def phase_gradient(psi: Complex, links: Links | None = None) -> tuple[Real, Real]:
    """The wrapped phase difference along each edge, and 0 where either end has no phase."""
    if links:
        return _through(links, psi, 0), _through(links, psi, 1)
    phase = np.angle(psi)
    lit = np.maximum(abs(psi.real), abs(psi.imag)) > FAINTEST
    gx, gy = (step - 2 * np.pi * np.rint(step / (2 * np.pi)) for step in _differences(phase))
    return gx * (lit[:, 1:] & lit[:, :-1]), gy * (lit[1:] & lit[:-1])


def _through(links: Links, psi: Complex, axis: int) -> Real:
    product = links.onward(psi, axis).conj() * psi[ENDS[axis]]
    product = product.sum(axis=0) if psi.ndim == 3 else product
    lit = np.maximum(abs(product.real), abs(product.imag)) > FAINTEST_PRODUCT
    step: Real = np.angle(product) * lit
    return step


def _differences(values: Real) -> tuple[Real, Real]:
    return np.diff(values, axis=1), np.diff(values, axis=0)


def circulation(gx: Real, gy: Real) -> Real:
    """The anticlockwise sum round each square of four cells."""
    return np.diff(gy, axis=1) - np.diff(gx, axis=0)


def with_lobes(gx: Real, gy: Real) -> tuple[Real, Real]:
    """Blend each edge with its detours round the squares on both sides, a quarter each."""
    lobes = np.pad(circulation(gx, gy) / 4, 1)
    return gx - np.diff(lobes[:, 1:-1], axis=0), gy + np.diff(lobes[1:-1], axis=1)


def level_sizes(width: int, height: int) -> list[tuple[int, int]]:
    """The pyramid from the grid up to 2 × 2. A level keeps every second point, and the last."""
    sizes = [(width, height)]
    while max(sizes[-1]) > 2:
        sizes.append((sizes[-1][0] // 2 + 1, sizes[-1][1] // 2 + 1))
    return sizes


def integrate(gx: Real, gy: Real) -> Real:
    """A potential whose differences are the field: exactly so, if the field has no curl."""
    gx, gy = with_lobes(gx, gy)
    height, width = gx.shape[0], gy.shape[1]
    if width == height == 2:
        half = np.array([-0.5, 0.5], gx.dtype)
        corners: Real = gx * half + gy.mean() * half[:, None]
        return corners
    columns, rows = _kept(width), _kept(height)
    coarse = integrate(_pair_sums(gx[rows].T).T, _pair_sums(gy[:, columns]))
    return _fill(_fill(coarse.T, gx[rows].T).T, gy)


def _kept(count: int) -> list[int]:
    return [*range(0, count - 1, 2), count - 1]


def _pair_sums(edges: Real) -> Real:
    sums = edges[::2].copy()
    sums[: len(edges) // 2] += edges[1::2]
    return sums


def _fill(kept: Real, edges: Real) -> Real:
    """Put back the rows between those kept, each the mean of the ways there from both sides."""
    rows = np.empty((len(edges) + 1, kept.shape[1]), kept.dtype)
    rows[_kept(len(rows))] = kept
    rows[1:-1:2] = (rows[:-2:2] + edges[:-1:2] + rows[2::2] - edges[1::2]) / 2
    return rows
