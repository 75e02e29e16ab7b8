"""The Hamiltonian: a potential, and kinetic energy from the 9-point Laplacian."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.wave.grid import Complex, Mask, Real
from engine.wave.links import Links

Values = TypeVar("Values", bound=NDArray[np.inexact[Any]])

# The weight of a cell in the kinetic energy of itself, of a side and of a corner neighbour.
CENTRE, SIDE, CORNER = 1.5, -0.25, -0.125


def bordered(f: Values) -> NDArray[Any]:
    """With 0 all round. A single row is a line, which has no walls above and below it."""
    padded = np.pad(f, 1)
    if len(f) == 1:
        padded[::2] = padded[1]
    return padded


def hamiltonian(f: Values, potential: Real | float, free: Mask) -> Values:
    """H f, for an f that is 0 in walls and off the grid."""
    padded = bordered(f)
    beside = padded[:, :-2] + padded[:, 2:]
    sides = beside[1:-1] + padded[:-2, 1:-1] + padded[2:, 1:-1]
    corners = beside[:-2] + beside[2:]
    result: Values = free * (potential * f + (CENTRE * f + SIDE * sides + CORNER * corners))
    return result


def linked_hamiltonian(f: Complex, potential: Real | float, free: Mask, links: Links) -> Complex:
    """The same through links. A hop to a corner is the mean of the two ways round to it."""
    across, up = links.neighbours(f, 0), links.neighbours(f, 1)
    corners = links.neighbours(across, 1) + links.neighbours(up, 0)
    result: Complex = free * (
        (potential + CENTRE) * f + SIDE * (across + up) + CORNER / 2 * corners
    )
    return result


class Operator:
    """H on flat vectors, for methods that apply it hundreds of times."""

    def __init__(self, potential: Real | float, free: Mask) -> None:
        self._shape = (free.shape[0] + 2, free.shape[1] + 2)
        # The neighbours' weights are those of (1, 2, 1) along x times (1, 2, 1) along y.
        self._own = self.flat(free * (potential + np.float64(CENTRE - 4 * CORNER)))
        self._others = self.flat(free * CORNER)[self._shape[1] + 1 : -self._shape[1] - 1]

    def flat(self, cells: Real) -> Real:
        vector = np.zeros(self._shape)
        vector[1:-1, 1:-1] = cells
        return vector.ravel()

    def cells(self, vector: Real) -> Real:
        return vector.reshape(self._shape)[1:-1, 1:-1]

    def __call__(self, f: Real) -> Real:
        near, pitch = f, self._shape[1]
        for step in (1, 1, pitch, pitch):
            near = near[step:] + near[:-step]
        near *= self._others
        result = self._own * f
        result[pitch + 1 : -pitch - 1] += near
        return result


class LinkedOperator:
    """H with links and one spin, on flat vectors of the real and imaginary parts of ψ / frame."""

    def __init__(self, potential: Real, free: Mask, links: Links, frame: Complex) -> None:
        self._maps, self._frame = (potential, free, links), frame

    def flat(self, parts: Real) -> Real:
        return parts.astype(float).ravel()

    def cells(self, vector: Real) -> Real:
        return vector.reshape(2, *self._frame.shape)

    def __call__(self, f: Real) -> Real:
        real, imag = self.cells(f)
        found = linked_hamiltonian((real + 1j * imag) * self._frame, *self._maps) / self._frame
        return np.append(found.real, found.imag)


class SparseOperator:
    """The same with no potential, and the quicker where few of the cells are free."""

    def __init__(self, free: Mask) -> None:
        self._free, padded = free, np.pad(free, 1)
        places, pitch = np.flatnonzero(padded), padded.shape[1]
        # Item 0 of a vector stands for every wall.
        numbers = np.cumsum(padded) * padded.ravel()
        steps = (1, -1, pitch, -pitch, pitch + 1, pitch - 1, 1 - pitch, -1 - pitch)
        self._neighbours = np.pad(numbers[places + np.array(steps)[:, None]], ((0, 0), (1, 0)))

    def flat(self, cells: Real) -> Real:
        return np.append(0.0, cells[self._free])

    def cells(self, vector: Real) -> Real:
        cells = np.zeros(self._free.shape)
        cells[self._free] = vector[1:]
        return cells

    def __call__(self, f: Real) -> Real:
        near = f.take(self._neighbours)
        result: Real = CENTRE * f + SIDE * near[:4].sum(axis=0) + CORNER * near[4:].sum(axis=0)
        return result


def dot(a: Real, b: Real) -> float:
    # Not np.dot, whose threads would fight the solver's for the cores.
    return float(np.einsum("i,i", a, b))
