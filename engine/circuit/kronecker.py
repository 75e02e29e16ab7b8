"""A column's operator as a Kronecker product, kept in factors. Wire 0 is the lowest bit."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from engine.circuit.gates import Amplitudes, Gate, Grid

_IDENTITY = np.eye(2, dtype=np.complex128)


@lru_cache(maxsize=256)
def _controlled(gate: Gate, on: int, aim: int) -> Amplitudes:
    """The 4 × 4 matrix of a control with its target."""
    chosen = np.diag([1 - on, on])
    terms = ((gate.matrix, chosen), (_IDENTITY, _IDENTITY - chosen))
    # np.kron puts its first argument on the higher bit, which is the lower wire on the page.
    acts, rests = (np.kron(*term[::aim]) for term in terms)
    return np.asarray(acts + rests, np.complex128)


def factors(grid: Grid, column: int, wires: int) -> list[Amplitudes]:
    """From wire 0 down: the identity, a gate, or one matrix for a control with its target."""
    found: list[Amplitudes] = []
    wire = 0
    while wire < wires:
        symbol = grid.get((column, wire))
        if symbol is None:
            found.append(_IDENTITY)
        elif isinstance(symbol, Gate):
            found.append(symbol.matrix)
        else:
            target = grid[column, wire + symbol.aim]
            assert isinstance(target, Gate)
            if symbol.aim > 0:
                wire += 1
            else:
                found.pop()
            found.append(_controlled(target, symbol.on, symbol.aim))
        wire += 1
    return found


def apply(column: Iterable[Amplitudes], state: Amplitudes) -> Amplitudes:
    """Multiply a state by the product of the factors without forming it."""
    for factor in column:
        # Each product moves the lowest wires to the top, so a whole column restores the order.
        state = factor.dot(state.reshape(-1, len(factor)).T)
    return state.ravel()


def dense(column: Iterable[Amplitudes]) -> Amplitudes:
    product = np.ones((1, 1), np.complex128)
    for factor in column:
        product = np.asarray(np.kron(factor, product), np.complex128)
    return product
