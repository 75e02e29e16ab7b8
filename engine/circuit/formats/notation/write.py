"""Writing the notation, in the words of a board wherever they will do."""

from collections.abc import Iterator

from engine.circuit import conditions
from engine.circuit.formats.notation.grid import EMPTY
from engine.circuit.formats.notation.read import HEADING
from engine.circuit.gates import Control, Gate
from engine.circuit.operations import Act, Operation, Schedule


def write_notation(schedule: Schedule) -> str:
    rows: list[list[str]] = [[] for _ in range(schedule.wires)]
    for column in schedule.columns or [()]:
        words = dict(cell for operation in column for cell in _words(operation, schedule))
        width = max(map(len, words.values()), default=1)
        for wire, row in enumerate(rows):
            row.append(words.get(wire, EMPTY).ljust(width))
    if schedule.registers:
        rows.insert(0, [HEADING, *(f"{name}[{len(bits)}]" for name, bits in schedule.registers)])
    return "\n".join(" ".join(row).rstrip() for row in rows)


def _words(operation: Operation, schedule: Schedule) -> Iterator[tuple[int, str]]:
    action, targets, controls, condition, bit = operation
    for wire, on in controls:
        near = isinstance(action, Gate) and len(controls) == abs(targets[0] - wire) == 1
        yield wire, Control(on, targets[0] - wire).name if near else f"{'AC'[on]}>{targets[0]}"
    when = "".join(
        f"?{name}={value}" if index is None else f"?{name}[{index}]={value}"
        for name, index, value in conditions.tests(condition, schedule)
    )
    for wire, other in zip(targets, reversed(targets), strict=True):
        if action is Act.MEASURE:
            yield wire, "M>{}[{}]".format(*schedule.locate(bit)) + when
        else:
            yield wire, action.name + (f">{other}" if action is Act.SWAP else "") + when
