"""Changing a circuit. Each edit returns a new schedule, which shares the columns that it left."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from engine.circuit import CircuitError, Gate, runs
from engine.circuit.gates import X
from engine.circuit.limits import MAX_WIRES, check_size
from engine.circuit.operations import Act, Operation, Schedule, declare

Column = tuple[Operation, ...]


class Site(NamedTuple):
    column: int
    wire: int
    between: bool = False
    """Whether it is in a new column, just before `column`."""


class Dot(NamedTuple):
    """A control that has no gate yet."""

    on: int


Tool = Gate | Act | Dot
# The circuit, and where the operation that changed now is.
Edit = tuple[Schedule, Site]


def span(operation: Operation) -> range:
    return range(min(operation.wires), max(operation.wires) + 1)


def column_at(schedule: Schedule, column: int) -> Column:
    return schedule.columns[column] if 0 <= column < len(schedule.columns) else ()


def operation_at(schedule: Schedule, site: Site) -> Operation | None:
    column = () if site.between else column_at(schedule, site.column)
    return next((each for each in column if site.wire in each.wires), None)


def _clash(one: Operation, other: Operation) -> bool:
    """Whether they would be drawn over each other, or their order would matter."""
    first, second = span(one), span(other)
    bits = one.written & (other.written | other.condition.mask) | other.written & one.condition.mask
    return bool(bits) or (first.start < second.stop and second.start < first.stop)


def _tidy(operations: Iterable[Operation]) -> Column:
    ordered = (
        each._replace(targets=tuple(sorted(each.targets)), controls=tuple(sorted(each.controls)))
        for each in operations
    )
    return tuple(sorted(ordered, key=lambda each: each.targets))


def _with_columns(schedule: Schedule, columns: list[Column]) -> Schedule:
    while columns and not columns[-1]:
        columns.pop()
    return replace(schedule, columns=tuple(columns))


def _put(schedule: Schedule, site: Site, operation: Operation) -> Edit:
    """Where there is no room, it gets a column of its own after the site's."""
    index, columns = site.column, list(schedule.columns)
    columns += [()] * (index + 1 - len(columns))
    if site.between or any(_clash(operation, other) for other in columns[index]):
        index += not site.between
        columns.insert(index, ())
    columns[index] = _tidy((*columns[index], operation))
    return _with_columns(schedule, columns), Site(index, site.wire)


def _without(schedule: Schedule, column: int, operation: Operation) -> Schedule:
    columns = list(schedule.columns)
    columns[column] = tuple(each for each in columns[column] if each != operation)
    return _with_columns(schedule, columns)


def change(schedule: Schedule, site: Site, operation: Operation) -> Edit:
    """Put an operation in place of the one at a site."""
    old = operation_at(schedule, site)
    return _put(_without(schedule, site.column, old) if old else schedule, site, operation)


def remove(schedule: Schedule, site: Site) -> Schedule:
    """A control goes alone. A gate takes its controls with it."""
    if not (old := operation_at(schedule, site)):
        return schedule
    if site.wire in old.targets:
        return _without(schedule, site.column, old)
    kept = tuple(each for each in old.controls if each[0] != site.wire)
    return change(schedule, site, old._replace(controls=kept))[0]


def move(schedule: Schedule, start: Site, end: Site) -> Edit:
    """Within its column only the part that is held moves. To another, the whole does if it can."""
    old = operation_at(schedule, start)
    assert old
    wires = [wire + end.wire - start.wire for wire in range(schedule.wires)]
    along = end.between or end.column != start.column
    if not (along and all(0 <= wires[wire] < schedule.wires for wire in old.wires)):
        wires = list(range(schedule.wires))
        wires[start.wire], wires[end.wire] = end.wire, start.wire
    return _put(_without(schedule, start.column, old), end, old.on(wires))


def add(schedule: Schedule, site: Site, tool: Tool) -> Edit:
    """A gate put on a gate takes over its controls and its condition."""
    if isinstance(tool, Dot):
        return _add_control(schedule, site, tool.on)
    old = operation_at(schedule, site)
    if old and isinstance(tool, Gate) and isinstance(old.action, Gate) and site.wire in old.targets:
        return change(schedule, site, old._replace(action=tool))
    if tool is Act.SWAP:
        return _put(schedule, site, Operation(tool, (site.wire, _neighbour(schedule, site.wire))))
    bit = 0
    if tool is Act.MEASURE:
        schedule, bit = _bit_for(schedule, site.wire)
    return _put(schedule, site, Operation(tool, (site.wire,), bit=bit))


def _neighbour(schedule: Schedule, wire: int) -> int:
    if schedule.wires < 2:
        raise CircuitError("That needs two wires. Add one first.")
    return wire + 1 if wire + 1 < schedule.wires else wire - 1


def _add_control(schedule: Schedule, site: Site, on: int) -> Edit:
    """It joins the nearest gate in its column. Where there is none, it comes with an X."""
    old = operation_at(schedule, site)
    if old and site.wire in old.targets:
        raise CircuitError("A control goes on another wire, above or below its gate.")
    column = () if site.between else column_at(schedule, site.column)
    gates = [old] if old else [each for each in column if not each.collapses]
    if not gates:
        target = _neighbour(schedule, site.wire)
        return _put(schedule, site, Operation(X, (target,), ((site.wire, on),)))
    gate = min(gates, key=lambda each: min(abs(wire - site.wire) for wire in span(each)))
    controls = tuple((dict(gate.controls) | {site.wire: on}).items())
    return _put(_without(schedule, site.column, gate), site, gate._replace(controls=controls))


def _bit_for(schedule: Schedule, wire: int) -> tuple[Schedule, int]:
    """The wire's own bit if no measurement has it, or else any free one, or else a new one."""
    if not schedule.registers:
        return replace(schedule, registers=declare([("c", schedule.wires)])), wire
    taken = {each.bit for each in schedule if each.written}
    free = [bit for bit in range(schedule.bits) if bit not in taken]
    if free:
        return schedule, wire if wire in free else free[0]
    check_size(bits=schedule.bits + 1)
    *others, last = schedule.registers
    longer = last._replace(bits=range(last.bits.start, last.bits.stop + 1))
    return replace(schedule, registers=(*others, longer)), schedule.bits


def _rewired(schedule: Schedule, wires: int, to: Callable[[int], int], gone: int = -1) -> Schedule:
    if not 1 <= wires <= MAX_WIRES:
        raise CircuitError(f"A circuit has 1 to {MAX_WIRES} wires.")
    moved = [to(wire) for wire in range(schedule.wires)]
    columns = [
        tuple(each.on(moved) for each in column if gone not in each.wires)
        for column in schedule.columns
    ]
    return _with_columns(replace(schedule, wires=wires), columns)


def add_wire(schedule: Schedule, below: int) -> Schedule:
    return _rewired(schedule, schedule.wires + 1, lambda wire: wire + (wire > below))


def remove_wire(schedule: Schedule, gone: int) -> Schedule:
    """Whatever touches it goes too: a gate without its control would be another gate."""
    return _rewired(schedule, schedule.wires - 1, lambda wire: wire - (wire > gone), gone)


def untangled(schedule: Schedule) -> Schedule:
    """The same circuit, with no control's line passing through another gate."""
    columns: list[Column] = []
    for column in schedule.columns:
        parts: list[list[Operation]] = [[]]
        for operation in column:
            free = (part for part in parts if not any(_clash(operation, it) for it in part))
            if (part := next(free, None)) is None:
                parts.append(part := [])
            part.append(operation)
        columns += map(tuple, parts)
    return _with_columns(schedule, columns)


def measuring_last(schedule: Schedule) -> Schedule:
    """The same circuit with its final measurements in one column, and so a whole state before."""
    steps, final = runs.separate(schedule)
    if not 0 < len(final) == len({it.targets for it in final}) == len({it.bit for it in final}):
        return schedule
    columns: dict[int, list[Operation]] = {}
    for column, operation in steps:
        columns.setdefault(column, []).append(operation)
    return _with_columns(schedule, [*map(tuple, columns.values()), _tidy(final)])
