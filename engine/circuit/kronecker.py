"""A column's operator as a Kronecker product, kept in factors. Wire 0 is the lowest bit."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from engine.circuit.gates import Amplitudes, Gate, Grid, X
from engine.circuit.operations import Operation

_IDENTITY = np.eye(2, dtype=np.complex128)
# The wires in one factor. A larger one takes in more gates, and costs more to apply.
_GROUP = 4
# Products this small stay on one thread. BLAS's own threads make them slower on a busy machine.
_BATCH = 64


@lru_cache(maxsize=256)
def _controlled(gate: Gate, on: int, aim: int) -> Amplitudes:
    """The 4 × 4 matrix of a control with its target."""
    return _under(gate.matrix, on, aim)


def _under(matrix: Amplitudes, on: int, aim: int) -> Amplitudes:
    chosen = np.diag([1 - on, on])
    terms = ((matrix, chosen), (np.eye(len(matrix)), _IDENTITY - chosen))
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
        elif symbol.aim < 0 and len(found[-1]) > 2:
            # The target has a control above it too.
            found.append(_under(found.pop(), symbol.on, symbol.aim))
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


def evolve(operations: Iterable[Operation], state: Amplitudes, wires: int) -> Amplitudes:
    """Apply gates and swaps to a state, or to each row of many. The state given is used up.

    Operations gather in one factor for each group of neighbouring wires. A factor meets the state
    only at the end, or when an operation joins one of the wires that it acts on to another group.
    """
    waiting: dict[int, list[Operation]] = {}
    touched: set[int] = set()
    for operation in operations:
        groups = {wire - wire % _GROUP for wire in operation.wires}
        if len(groups) == 1:
            waiting.setdefault(groups.pop(), []).append(operation)
            touched.update(operation.wires)
            continue
        for low in {wire - wire % _GROUP for wire in touched.intersection(operation.wires)}:
            state = _multiply(waiting.pop(low), low, wires, state)
            touched.difference_update(range(low, low + _GROUP))
        _act(operation, state, 0)
    for low, group in waiting.items():
        state = _multiply(group, low, wires, state)
    return state


def _multiply(group: list[Operation], low: int, wires: int, state: Amplitudes) -> Amplitudes:
    """By I ⊗ factor ⊗ I, where the factor is that of the group whose lowest wire is `low`."""
    first = group[0].action
    # A lone phase is quicker in place.
    if len(group) == 1 and isinstance(first, Gate) and not first.matrix[0, 1]:
        _act(group[0], state, 0)
        return state
    transposed = np.eye(size := 1 << min(_GROUP, wires - low), dtype=np.complex128)
    for operation in group:
        _act(operation, transposed, low)
    if not low:
        rows = state.reshape(-1, min(_BATCH, state.size // size), size)
        return (rows @ transposed).reshape(state.shape)
    result, batch = np.empty_like(state), min(_BATCH, 1 << low)
    shape = -1, size, (1 << low) // batch, batch
    before, after = (each.reshape(shape).swapaxes(1, 2) for each in (state, result))
    np.matmul(transposed.T, before, out=after)
    return result


def _act(operation: Operation, rows: Amplitudes, low: int) -> None:
    """In place, on rows that start at wire `low`. A control's factor only selects amplitudes."""
    count = rows.shape[-1].bit_length() - 1
    index: list[int | slice] = [slice(None)] * (count + 1)
    for wire, on in operation.controls:
        index[count + low - wire] = on
    halves = []
    for value in (0, 1):
        # A swap is an X between 01 and 10.
        for place, wire in enumerate(operation.targets):
            index[count + low - wire] = value ^ place
        halves.append(rows.reshape((-1,) + (2,) * count)[tuple(index)])
    zero, one = halves
    gate = operation.action if isinstance(operation.action, Gate) else X
    (a, b), (c, d) = gate.matrix.tolist()
    if gate is X:
        zero[...], one[...] = one, zero.copy()
    elif b or c:
        zero[...], one[...] = a * zero + b * one, c * zero + d * one
    else:
        one *= d
        if a != 1:
            zero *= a
