"""Reading a link to Quirk, in which a control governs its whole column."""

import json
import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from engine.circuit.decompose import controlled, from_matrix
from engine.circuit.errors import CircuitError, located
from engine.circuit.formats.blocks import Block, Values, Wires, fixed, sequence
from engine.circuit.formats.quirk.cells import CONTROLS, RESET, STARTS, read_cell, read_matrix
from engine.circuit.limits import check_size, check_text
from engine.circuit.operations import Act, Controls, Operation, Schedule, inverse, pack


class _Part(NamedTuple):
    height: int
    block: Block


def read_quirk(link: str) -> Schedule:
    check_text(link, "A link to Quirk")
    data = _data(link)
    height, block = _Reader(data.get("gates", [])).circuit(data)
    starts = data.get("init", [])
    if not (isinstance(starts, list) and all(str(each) in STARTS for each in starts)):
        raise CircuitError(f"The link's 'init' may hold only {' '.join(STARTS)}.")
    with located("The link's 'init'"):
        check_size(wires=(wires := max(height, len(starts), 1)))
    first = [controlled(g, w) for w, start in enumerate(starts) for g in STARTS[str(start)]]
    operations = first + block.expand((), range(wires))
    measured = sorted({each.targets[0] for each in operations if each.action is Act.MEASURE})
    numbered = (
        o._replace(bit=measured.index(o.targets[0])) if o.written else o for o in operations
    )
    return pack(wires, numbered, {"c": len(measured)})


def _data(link: str) -> dict[str, Any]:
    """From a link that is escaped or not, or from the JSON alone."""
    text = link.strip().lstrip("\ufeff")
    if not text.startswith("{"):
        if not (found := re.search(r"(?is)(?:[#&]|%23|^)circuit(?:=|%3D)(.*)", text)):
            raise CircuitError("This is not a link to a circuit in Quirk: it has no '#circuit='.")
        text = found[1]
    # Mail and chat programs wrap long links, and escape them again.
    text = unquote(unquote("".join(line.strip() for line in text.splitlines())))
    try:
        data, end = json.JSONDecoder().raw_decode(text)
    except RecursionError:
        raise CircuitError("The link is nested too deeply.") from None
    except ValueError as error:
        raise CircuitError(f"The link is cut short or damaged: {error}.") from None
    if "{" in text[end:]:
        raise CircuitError("There is more after the link's circuit. Give one link at a time.")
    if not isinstance(data, dict):
        raise CircuitError("The link's circuit has no list of 'cols'.")
    return data


class _Reader:
    def __init__(self, gates: object) -> None:
        listed = gates if isinstance(gates, list) else []
        self._sources = {str(each.get("id")): each for each in listed if isinstance(each, dict)}
        self._custom: dict[str, _Part] = {}
        self._depth = 0

    def circuit(self, data: object) -> _Part:
        columns = data.get("cols") if isinstance(data, dict) else None
        if not (isinstance(columns, list) and all(isinstance(each, list) for each in columns)):
            raise CircuitError("The link's circuit has no list of 'cols'.")
        parts, size = [], 0
        for index, column in enumerate(columns):
            parts.append(part := self._column(index, column))
            with located(f"Column {index}"):
                check_size(operations=(size := size + part.block.size))
        block = sequence((part.block for part in parts), deeper=self._depth > 0)
        return _Part(max((part.height for part in parts), default=0), block)

    def _column(self, index: int, column: list[Any]) -> _Part:
        filled = {wire: cell for wire, cell in enumerate(column) if cell not in (1, None)}
        names = {w: str(c.get("id") if isinstance(c, dict) else c) for w, c in filled.items()}
        asked = {wire: CONTROLS[name] for wire, name in names.items() if name in CONTROLS}
        controls = tuple((wire, on) for wire, (on, _) in asked.items())
        swaps = tuple(wire for wire, name in names.items() if name == "Swap")
        blocks, reached = [], 0
        for wire, name in names.items():
            with located(place := f"Column {index}, wire {wire}, {name[:40]!r}"):
                if wire < reached:
                    raise CircuitError("it lies under a taller gate.")
                if wire in swaps and len(swaps) != 2:
                    raise CircuitError("a column takes two ends of a swap, or none.")
                height = 1
                if wire not in swaps and wire not in asked:
                    height, block = self._cell(name, filled[wire])
                    blocks.append(_placed(block, wire, controls, place))
                check_size(wires=(reached := wire + height))
        if swaps:
            blocks.append(fixed([Operation(Act.SWAP, swaps, controls)]))
        turns = [controlled(turn, wire) for wire, (_, turn) in asked.items() if turn]
        resets = [Operation(Act.RESET, (wire,)) for wire in asked if names[wire] == RESET]
        if turns or resets:
            blocks = [fixed(turns), *blocks, fixed(inverse(turns) + resets)]
        return _Part(reached, sequence(blocks))

    def _cell(self, name: str, cell: object) -> _Part:
        if name in self._sources:
            if name not in self._custom:
                self._custom[name] = self._define(self._sources[name])
            return self._custom[name]
        if name in ("Measure", "ZDetector"):
            return _Part(1, fixed([Operation(Act.MEASURE, (0,))]))
        height, operations = read_cell(name, cell.get("arg") if isinstance(cell, dict) else None)
        return _Part(height, fixed(operations))

    def _define(self, source: dict[str, Any]) -> _Part:
        if isinstance(source.get("matrix"), str):
            matrix = read_matrix(source["matrix"])
            return _Part(len(matrix).bit_length() - 1, fixed(from_matrix(matrix)))
        self._depth += 1
        check_size(nesting=self._depth)
        part = self.circuit(source.get("circuit"))
        self._depth -= 1
        return part


def _placed(block: Block, top: int, controls: Controls, place: str) -> Block:
    def expand(values: Values, wires: Wires) -> list[Operation]:
        moved = tuple((wires[wire], on) for wire, on in controls)
        with located(place):
            return [each.under(moved) for each in block.expand(values, wires[top:])]

    return Block(block.size, block.depth, expand)
