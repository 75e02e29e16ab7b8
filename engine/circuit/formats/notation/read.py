"""Reading the whole notation: angles, distant controls, swaps, measurements and conditions."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from engine.circuit import conditions
from engine.circuit.errors import CircuitError
from engine.circuit.formats.angles import read_angle
from engine.circuit.formats.library import FIXED
from engine.circuit.formats.notation import grid
from engine.circuit.gates import STANDARD_GATES, Cell, Control, Gate, Symbol
from engine.circuit.limits import check_size
from engine.circuit.operations import Act, Condition, Operation, Schedule, declare, lay_out
from engine.circuit.rotations import KINDS, Rotation, adjoint

HEADING = "bits:"

# Spaces between brackets, up to three deep, do not end a word.
_WORD = r"(?:\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)|\S)++"
_BITS = r"([^\W\d]\w*+)(?:\[([0-9]{1,9})\])?"
_MORE = {name.upper(): gate for key, gate in FIXED.items() for name in (key, gate.name)}
_ALSO = " There are also words such as S†, RX(pi/2), C>2, SWAP>2, M, RESET and X?c[0]=1."


class _Far(NamedTuple):
    """A control that names its target's wire."""

    on: int
    target: int


def read_notation(text: str, gates: Iterable[Gate]) -> Schedule:
    rows = grid.split(text, _WORD)
    declared = bool(rows) and rows[0][1][0][0].lower() == HEADING
    sizes = _sizes(rows.pop(0)) if declared else {"c": len(rows)}
    words = _Words(gates, sizes)
    cells = grid.read_cells(rows, words.read)
    found = {cell: each for cell, each in cells.items() if isinstance(each, Operation)}
    _join_swaps(found, rows)
    _join_controls(found, cells, rows)
    _check_bits(found, rows)
    classical = declared or any(each.written or each.condition.mask for each in found.values())
    placed = ((column, operation) for (column, _), operation in found.items())
    return lay_out(len(rows), placed, declare(sizes.items()) if classical else ())


def read_gate(word: str, gates: Iterable[Gate] = STANDARD_GATES) -> Gate:
    """The one-wire gate that a word of the notation names, such as H, S† or RX(pi/2)."""
    if gate := _Words(gates := tuple(gates), {}).gate(word.strip()):
        return gate
    names = " ".join(dict.fromkeys(each.name for each in gates))
    raise CircuitError(f"{word[:20]!r} is not a gate. Use {names}, or such as S† or RX(pi/2).")


def _sizes(row: grid.Row) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for column, word in enumerate(row[1][1:], 1):
        try:
            found = re.fullmatch(_BITS, word[0])
            if not found or found[1] in sizes or not (size := int(found[2] or 1)):
                raise CircuitError(f"{word[0][:20]!r} is not a new register, such as c[2].")
            sizes[found[1]] = size
            check_size(bits=sum(sizes.values()))
        except CircuitError as error:
            raise grid.fault_at([row], (column, 0), str(error)) from None
    return sizes


class _Words:
    def __init__(self, gates: Iterable[Gate], sizes: dict[str, int]) -> None:
        self._symbols, self._registers = grid.by_name(gates), dict(declare(sizes.items()))

    def read(self, word: str, wire: int) -> Operation | Control | _Far:
        if isinstance(control := self._symbols.get(word.upper()), Control):
            return control
        if far := re.fullmatch(r"([CA])>([0-9]{1,9})", word.upper()):
            return _Far(int(far[1] == "C"), int(far[2]))
        head, *tests = word.split("?")
        cases = [Condition()]
        for test in tests:
            if not (found := re.fullmatch(r"([^=]*+)==?([0-9]{1,400})", test)):
                raise CircuitError(f"{test[:20]!r} is not a condition, such as c=2 or c[0]=1.")
            cases = conditions.both(cases, conditions.equal(self._bits(found[1]), int(found[2])))
            if not cases:
                raise CircuitError(f"the condition {test[:20]!r} can never hold.")
        return self._operation(head, wire)._replace(condition=cases[0])

    def _operation(self, word: str, wire: int) -> Operation:
        name, arrow, aim = word.partition(">")
        if gate := self.gate(word):
            return Operation(gate, (wire,))
        if word.upper() == "RESET":
            return Operation(Act.RESET, (wire,))
        if name.upper() == "SWAP":
            if not re.fullmatch("[0-9]{1,9}", aim):
                raise CircuitError("each end of a swap names the wire of the other, as SWAP>2.")
            return Operation(Act.SWAP, (wire, int(aim)))
        if name.upper() == "M":
            bits = self._bits(aim if arrow else f"c[{wire}]")
            if len(bits) > 1:
                raise CircuitError(f"a measurement needs one bit, such as {aim[:20]}[0].")
            return Operation(Act.MEASURE, (wire,), bit=bits[0])
        raise CircuitError(grid.not_a_gate(word, self._symbols) + _ALSO)

    def gate(self, word: str) -> Gate | None:
        if isinstance(gate := self._symbols.get(word.upper(), _MORE.get(word.upper())), Gate):
            return gate
        if word.endswith("†") and not word.endswith("††"):
            return (plain := self.gate(word[:-1])) and adjoint(plain)
        if (found := re.fullmatch(r"(\w++)\((.*)\)", word)) and found[1].upper() in KINDS:
            return Rotation(found[1].upper(), *(read_angle(a)(()) for a in found[2].split(",")))
        return None

    def _bits(self, word: str) -> range:
        found = re.fullmatch(_BITS, word)
        bits = self._registers.get(found[1], range(0)) if found else range(0)
        if found and found[2]:
            bits = bits[int(found[2]) :][:1]
        if not bits:
            cause = f"Declare bits on the first line, as in '{HEADING} c[2]'."
            raise CircuitError(f"there is no bit or register {word[:20]!r}. {cause}")
        return bits


def _join_swaps(found: dict[Cell, Operation], rows: list[grid.Row]) -> None:
    """Both cells of a swap come to hold one operation, which is kept at the upper one."""
    ends = {cell: each for cell, each in found.items() if each.action is Act.SWAP}
    for (column, wire), end in ends.items():
        other = end.targets[1]
        if other == wire or ends.get((column, other)) != end._replace(targets=(other, wire)):
            cause = f"this swap needs SWAP>{wire} on the other wire, with the same condition."
            raise grid.fault_at(rows, (column, wire), cause)
        if other < wire:
            del found[column, wire]


def _join_controls(
    found: dict[Cell, Operation],
    cells: dict[Cell, Operation | Control | _Far],
    rows: list[grid.Row],
) -> None:
    near: dict[Cell, Symbol] = {c: o.action for c, o in found.items() if isinstance(o.action, Gate)}
    near |= {cell: each for cell, each in cells.items() if isinstance(each, Control)}
    for (column, wire), control in cells.items():
        if isinstance(control, Operation):
            continue
        if isinstance(control, Control) and (cause := grid.control_fault(near, (column, wire))):
            raise grid.fault_at(rows, (column, wire), cause)
        aim = wire + control.aim if isinstance(control, Control) else control.target
        target = cells.get((column, aim))
        if not isinstance(target, Operation) or target.collapses:
            cause = f"this control needs a gate or a swap on wire {aim}."
            raise grid.fault_at(rows, (column, wire), cause)
        cell = column, min(target.targets)
        found[cell] = found[cell].under(((wire, control.on),))


def _check_bits(found: dict[Cell, Operation], rows: list[grid.Row]) -> None:
    """A column acts all at once, so nothing in it may depend on the order."""
    seen: dict[int, tuple[int, int]] = {}
    for cell, operation in found.items():
        read, written = seen.get(cell[0], (0, 0))
        if operation.written & (read | written) or operation.condition.mask & written:
            cause = "this column both measures into a bit and uses it again. Move one to the right."
            raise grid.fault_at(rows, cell, cause)
        seen[cell[0]] = read | operation.condition.mask, written | operation.written
