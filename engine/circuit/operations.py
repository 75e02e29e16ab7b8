"""What a circuit does: operations on any wires, laid out in columns."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from engine.circuit.errors import CircuitError
from engine.circuit.gates import Control, Gate, Grid
from engine.circuit.rotations import Rotation, adjoint

# Each is a wire, and the value that it must have.
Controls = tuple[tuple[int, int], ...]


class Act(Enum):
    """What an operation can do besides a gate. A barrier only holds columns apart."""

    SWAP = "swap"
    MEASURE = "measure"
    RESET = "reset"
    BARRIER = "barrier"


class Condition(NamedTuple):
    """It holds where the classical bits under the mask have this value. Bit 0 is the lowest."""

    mask: int = 0
    value: int = 0


class Operation(NamedTuple):
    action: Gate | Act
    targets: tuple[int, ...]
    controls: Controls = ()
    condition: Condition = Condition()
    bit: int = 0
    """Where a measurement puts its outcome."""

    @property
    def wires(self) -> tuple[int, ...]:
        return (*(wire for wire, _ in self.controls), *self.targets)

    @property
    def collapses(self) -> bool:
        return self.action is Act.MEASURE or self.action is Act.RESET

    @property
    def written(self) -> int:
        """The mask of the bit that it changes."""
        return (self.action is Act.MEASURE) << self.bit

    def on(self, wires: Sequence[int]) -> "Operation":
        """The same, with its wire i moved to wires[i]."""
        controls = tuple((wires[wire], on) for wire, on in self.controls)
        targets = tuple(wires[wire] for wire in self.targets)
        return Operation(self.action, targets, controls, self.condition, self.bit)

    def under(self, controls: Controls) -> "Operation":
        if controls and self.collapses:
            raise CircuitError("a measurement or a reset cannot have a control.")
        return self._replace(controls=controls + self.controls) if controls else self


class Register(NamedTuple):
    name: str
    bits: range


@dataclass(frozen=True)
class Schedule:
    """In a column, operations are in order of target, share no wire, and read no bit set there."""

    wires: int
    columns: tuple[tuple[Operation, ...], ...]
    registers: tuple[Register, ...] = ()

    def __iter__(self) -> Iterator[Operation]:
        return (operation for column in self.columns for operation in column)

    @property
    def bits(self) -> int:
        return sum(len(register.bits) for register in self.registers)

    def locate(self, bit: int) -> tuple[str, int]:
        """A bit's register, and its index there."""
        return next((name, bits.index(bit)) for name, bits in self.registers if bit in bits)

    def measured(self) -> "Schedule":
        """Itself if it measures anything. Otherwise wire i is measured into c[i] at the end."""
        if any(operation.action is Act.MEASURE for operation in self):
            return self
        # With no measurement every bit stays 0, which settles every condition.
        columns = (
            tuple(
                each._replace(condition=Condition()) for each in column if not each.condition.value
            )
            for column in self.columns
        )
        last = tuple(Operation(Act.MEASURE, (wire,), bit=wire) for wire in range(self.wires))
        return Schedule(self.wires, (*columns, last), declare([("c", self.wires)]))


def declare(sizes: Iterable[tuple[str, int]], taken: Iterable[str] = ()) -> tuple[Register, ...]:
    """Registers that follow one another, with names made into words that differ."""
    registers, names, start = [], set(taken), 0
    for name, size in sizes:
        name = re.sub(r"\W|^(?=\d|$)", "_", name)
        while name in names:
            name += "_"
        names.add(name)
        if size:
            registers.append(Register(name, range(start, start := start + size)))
    return tuple(registers)


def lay_out(
    wires: int, placed: Iterable[tuple[int, Operation]], registers: tuple[Register, ...] = ()
) -> Schedule:
    """Operations with their columns, in the one form that equal circuits share."""
    columns: dict[int, list[Operation]] = {}
    for column, (action, targets, controls, *rest) in placed:
        tidy = Operation._make((action, tuple(sorted(targets)), tuple(sorted(controls)), *rest))
        columns.setdefault(column, []).append(tidy)
    ordered = (
        tuple(sorted(columns.get(column, ()), key=lambda operation: operation.targets))
        for column in range(max(columns, default=-1) + 1)
    )
    return Schedule(wires, tuple(ordered), registers)


def from_grid(wires: int, grid: Grid) -> Schedule:
    controls: dict[tuple[int, int], Controls] = {}
    for (column, wire), symbol in grid.items():
        if isinstance(symbol, Control):
            target = column, wire + symbol.aim
            controls[target] = (*controls.get(target, ()), (wire, symbol.on))
    placed = (
        (column, Operation(gate, (wire,), controls.get((column, wire), ())))
        for (column, wire), gate in grid.items()
        if isinstance(gate, Gate)
    )
    return lay_out(wires, placed)


def pack(wires: int, operations: Iterable[Operation], sizes: Mapping[str, int]) -> Schedule:
    """Each goes as far left as it can. It takes the wires that it crosses, so as to be drawn."""
    free, placed = [0] * wires, []
    # By mask, the first column after those bits were last read, or written.
    read: dict[int, int] = {}
    written: dict[int, int] = {}
    for operation in operations:
        if not operation.targets:
            operation = phase_on_a_wire(operation)
        span = slice(min(operation.wires), max(operation.wires) + 1)
        column = max(free[span])
        if operation.action is Act.BARRIER:
            free[span] = [column] * len(free[span])
            continue
        tested = list(singly(operation.condition.mask))
        column = max([column, *(written.get(bit, 0) for bit in tested)])
        if bit := operation.written:
            column = max(column, read.get(bit, 0), written.get(bit, 0))
            written[bit] = column + 1
        read |= {bit: max(read.get(bit, 0), column + 1) for bit in tested}
        free[span] = [column + 1] * len(free[span])
        placed.append((column, operation))
    return lay_out(wires, placed, declare(sizes.items()))


def singly(mask: int) -> Iterator[int]:
    """The masks of a mask's bits, from the lowest."""
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


def phase(angle: float) -> Operation:
    """An overall phase. It has no wire until it is packed."""
    return Operation(Rotation("GPHASE", angle), ())


def phase_on_a_wire(operation: Operation) -> Operation:
    """Under controls, an overall phase is a gate on the last of them."""
    if not operation.controls:
        return operation._replace(targets=(0,))
    assert isinstance(operation.action, Rotation)
    *others, (wire, on) = operation.controls
    angle = operation.action.angles[0]
    gate = Rotation("P", angle) if on else Rotation("U", 0, 0, -angle, angle)
    return Operation(gate, (wire,), tuple(others), operation.condition)


def inverse(operations: Sequence[Operation]) -> list[Operation]:
    return [
        each._replace(action=adjoint(each.action)) if isinstance(each.action, Gate) else each
        for each in reversed(operations)
    ]
