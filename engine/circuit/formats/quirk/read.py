"""Reading a link to Quirk, in which a control governs its whole column."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from engine.circuit.decompose import controlled, from_matrix
from engine.circuit.errors import CircuitError, located
from engine.circuit.formats.blocks import Block, Values, Wires, fixed, sequence
from engine.circuit.formats.quirk import cells
from engine.circuit.limits import check_size, check_text
from engine.circuit.operations import Act, Controls, Layout, Operation, inverse, pack


class _Part(NamedTuple):
    height: int
    block: Block


def read_quirk(link: str) -> Layout:
    check_text(link, "A link to Quirk")
    data = _data(link)
    height, block = _Reader(data.get("gates", [])).circuit(data)
    starts = data.get("init", [])
    if not (isinstance(starts, list) and all(str(each) in cells.STARTS for each in starts)):
        raise CircuitError(f"The link's 'init' may hold only {' '.join(cells.STARTS)}.")
    with located("The link's 'init'"):
        check_size(wires=(wires := max(height, len(starts), 1)))
    first = [controlled(g, w) for w, start in enumerate(starts) for g in cells.STARTS[str(start)]]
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
    text = unquote(unquote(re.sub(r"\s*[\r\n]\s*", "", text)))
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
        heights = [0]

        def blocks() -> Iterator[Block]:
            for index, column in enumerate(columns):
                for height, block in self._column(index, column):
                    heights.append(height)
                    yield block

        block = sequence(blocks(), deeper=self._depth > 0)
        return _Part(max(heights), block)

    def _column(self, index: int, column: list[Any]) -> Iterator[_Part]:
        named = {
            wire: (str(cell.get("id")), cell.get("arg"))
            if isinstance(cell, dict)
            else (str(cell), None)
            for wire, cell in enumerate(column)
            if cell not in (1, None)
        }
        asked = {
            w: cells.CONTROLS[name] for w, (name, _) in named.items() if name in cells.CONTROLS
        }
        controls = tuple((wire, on) for wire, (on, _) in asked.items())
        turns = [controlled(turn, wire) for wire, (_, turn) in asked.items() if turn]
        swaps = [wire for wire, (name, _) in named.items() if name == "Swap"]
        resets = [
            Operation(Act.RESET, (w,)) for w, (name, _) in named.items() if name == cells.RESET
        ]
        if turns:
            yield _Part(0, fixed(turns))
        reached = 0
        for wire, (name, argument) in named.items():
            with located(f"Column {index}, wire {wire}, {name[:40]!r}"):
                if wire < reached:
                    raise CircuitError("it lies under a taller gate.")
                if name == "Swap" and len(swaps) != 2:
                    raise CircuitError("a column takes two ends of a swap, or none.")
                if name == "Swap" and wire == swaps[0]:
                    part = _Part(1, fixed([Operation(Act.SWAP, (0, swaps[1] - wire))]))
                elif name == "Swap" or wire in asked:
                    part = _Part(1, fixed([]))
                else:
                    part = self._cell(name, argument)
                check_size(wires=(reached := wire + part.height))
            yield _Part(
                reached, _placed(part.block, wire, controls, f"Column {index}, {name[:40]!r}")
            )
        if turns or resets:
            yield _Part(0, fixed(inverse(turns) + resets))

    def _cell(self, name: str, argument: object) -> _Part:
        if name in self._sources:
            if name not in self._custom:
                self._custom[name] = self._define(self._sources[name])
            return self._custom[name]
        if name in ("Measure", "ZDetector"):
            return _Part(1, fixed([Operation(Act.MEASURE, (0,))]))
        height, operations = cells.read_cell(name, argument)
        return _Part(height, fixed(operations))

    def _define(self, source: dict[str, Any]) -> _Part:
        if isinstance(source.get("matrix"), str):
            matrix = cells.read_matrix(source["matrix"])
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
