"""Large operations as exact sequences of smaller ones."""

import math
from collections.abc import Iterator

import numpy as np

from engine.circuit.gates import Amplitudes, Gate, X
from engine.circuit.operations import Act, Operation, phase, phase_on_a_wire
from engine.circuit.rotations import Rotation, adjoint, euler, gate_of, power


def controlled(action: Gate | Act, *wires: int) -> Operation:
    """On the last wire, or the last two for a swap, with the others as controls."""
    count = 2 if action is Act.SWAP else 1
    return Operation(action, wires[-count:], tuple((wire, 1) for wire in wires[:-count]))


def matrix_size(wires: int) -> int:
    """The most operations that `from_matrix` gives."""
    return math.comb(1 << wires, 2)


def from_matrix(unitary: Amplitudes) -> list[Operation]:
    """Givens rotations between states that are neighbours in a Gray code, and so one bit apart."""
    size = len(unitary)
    gray = [index ^ index >> 1 for index in range(size)]
    rest, found = unitary[np.ix_(gray, gray)].astype(np.complex128), []
    for column in range(size - 1):
        for row in range(size - 2, column - 1, -1):
            a, b = rest[row : row + 2, column]
            if column == size - 2:
                block = rest[row:, row:].copy()
            elif abs(b) > 1e-14 or row == column:
                block = np.array([[a, -b.conj()], [b, a.conj()]]) / math.hypot(abs(a), abs(b))
            else:
                continue
            rest[row : row + 2] = block.conj().T @ rest[row : row + 2]
            if size == 2 or abs(block - np.eye(2)).max() > 1e-14:
                target = (gray[row] ^ gray[row + 1]).bit_length() - 1
                others = (wire for wire in range(size.bit_length() - 1) if wire != target)
                controls = tuple((wire, gray[row] >> wire & 1) for wire in others)
                gate = gate_of(block[::-1, ::-1] if gray[row] >> target & 1 else block)
                found.append(Operation(gate, (target,), controls))
    return found[::-1]


def without_phase(operation: Operation) -> Iterator[Operation]:
    """A gate as U of three angles, then its phase on the controls, down to a GPHASE with none."""
    gate = operation.action
    assert isinstance(gate, Gate)
    kind, given = (gate.kind, gate.angles) if isinstance(gate, Rotation) else ("", ())
    *angles, gamma = (*given, 0.0)[:4] if kind == "U" else euler(gate.matrix)
    if kind != "GPHASE":
        yield operation._replace(action=Rotation("U", *angles))
    if gamma:
        rest = phase_on_a_wire(phase(gamma).under(operation.controls))
        closed = not operation.controls or operation.controls[-1][1]
        yield from [rest] if closed else without_phase(rest)


def to_toffolis(operation: Operation) -> list[Operation]:
    """Gates with at most one control, and Toffolis, after Barenco and others (1995)."""
    action, targets, controls, *_ = operation
    if action is Act.SWAP:
        outer = controlled(X, *targets[::-1])
        return [outer, *to_toffolis(controlled(X, *targets).under(controls)), outer]
    if len(controls) < 2:
        return [operation]
    assert isinstance(action, Gate)
    flips = [controlled(X, wire) for wire, on in controls if not on]
    *others, last, target = operation.wires
    if action is X and len(controls) == 2:
        return [*flips, controlled(X, *operation.wires), *flips]
    root, toggle = power(action, 0.5), _toggle(others, last, target)
    return [
        *flips,
        controlled(root, last, target),
        *toggle,
        controlled(adjoint(root), last, target),
        *toggle,
        *to_toffolis(controlled(root, *others, target)),
        *flips,
    ]


def _toggle(controls: list[int], target: int, spare: int) -> list[Operation]:
    """An X under many controls. It borrows the spare wire, and leaves it as it was."""
    if len(controls) <= 2:
        return [controlled(X, *controls, target)]
    first, second = controls[: (half := (len(controls) + 1) // 2)], controls[half:]
    return 2 * (_toggle(first, spare, target) + _toggle([*second, spare], target, first[0]))
