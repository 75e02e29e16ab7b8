"""The Hamiltonian: a potential, and kinetic energy from the 9-point Laplacian."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.wave.grid import Mask, Real

Values = TypeVar("Values", bound=NDArray[np.inexact[Any]])

# The weight of a cell in the kinetic energy of itself, of a side and of a corner neighbour.
CENTRE, SIDE, CORNER = 1.5, -0.25, -0.125


def hamiltonian(f: Values, potential: Real | float, free: Mask) -> Values:
    """H f, for an f that is 0 in walls and off the grid."""
    padded = np.pad(f, 1)
    beside = padded[:, :-2] + padded[:, 2:]
    sides = beside[1:-1] + padded[:-2, 1:-1] + padded[2:, 1:-1]
    corners = beside[:-2] + beside[2:]
    result: Values = free * (potential * f + (CENTRE * f + SIDE * sides + CORNER * corners))
    return result
