"""A level's text, and writing a changed plan into it. What did not change stays to the letter."""

import itertools
import json
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from engine import FileError
from engine.ecs import Kind, Registry
from engine.files.documents import HEADER, STRING_OR_COMMENT, Document, code_lines, parse_document
from engine.files.levels import tables_of
from engine.files.literals import write_value
from games.picoputt.view.editor.plan import Plan, Sketch, Table


@dataclass(frozen=True)
class _Block:
    """A table's lines. tomlkit gets one at a time, as it regroups a file's [[tables]] by name."""

    name: str
    body: str
    tail: str
    """The blank lines and comments after it, which mostly speak of the next."""


def plan_of(document: Document, registry: Registry) -> Plan:
    kinds = registry.all(Kind)
    sketches = {
        index: Sketch(index, kind, table if isinstance(table, dict) else {})
        for index, (kind, table, _) in enumerate(tables_of(document, registry))
    }
    return Plan({key: value for key, value in document.data.items() if key not in kinds}, sketches)


class Source:
    def __init__(self, document: Document, registry: Registry) -> None:
        self.plan = plan_of(document, registry)
        self._text, self._registry = document.text, registry
        self._head, *self._blocks = _split(document.text)

    def write(self, plan: Plan) -> str:
        if plan == self.plan:
            return self._text
        try:
            text = self._patched(plan)
            if _meaning(plan_of(parse_document(text, ""), self._registry)) == _meaning(plan):
                return text
        except (FileError, TOMLKitError):
            pass
        # A layout that cannot be patched, such as a table's parts lying apart, is written anew.
        head = "".join(f"{each}\n" for each in _comments(self._text)) + _assignments(plan.header)
        return "\n".join([head, *map(_new_block, plan.sketches.values())])

    def _patched(self, plan: Plan) -> str:
        kinds, old = self._registry.all(Kind), self.plan
        in_blocks = {block.name for block in self._blocks}
        # A kind that the head holds, as `ball = {at = [1, 2]}`, moves out when it changes.
        inline = {name: kind for name, kind in kinds.items() if name not in in_blocks}
        moved = [name for name, kind in inline.items() if plan.of_kind(kind) != old.of_kind(kind)]
        changes = _changes(old.header, plan.header) | dict.fromkeys(moved)
        head = self._head if self._head.body else _Block("", self._head.tail, "")
        parts = [_edited(head, changes), head.tail]
        originals = {name: iter(old.of_kind(kind)) for name, kind in kinds.items()}
        for block in self._blocks:
            if block.name not in kinds:
                parts += [block.body if block.name not in changes else "", block.tail]
            elif new := plan.sketches.get((was := next(originals[block.name])).id):
                if any(
                    each.id != new.id for each in plan.sketches.values() if each.kind == new.kind
                ):
                    block = replace(block, body=_doubled(block.body))
                parts += [_edited(block, _changes(was.table, new.table)), block.tail]
            else:
                lines = block.body.splitlines(keepends=True)
                kept = [lines[i] for i, line in code_lines(block.body) if line.lstrip()[:1] == "#"]
                parts += [*kept, block.tail.lstrip("\n")]
        added = (
            _new_block(sketch)
            for sketch in plan.sketches.values()
            if sketch.id not in old.sketches or sketch.kind.name in moved
        )
        return "\n".join(["".join(parts).rstrip("\n") + "\n", *added])


def _split(text: str) -> list[_Block]:
    lines = text.removesuffix("\n").split("\n")
    code = [line for _, line in code_lines(text)]
    names = {0: ""} | {
        index + 1: header[2].lower()
        for index, line in enumerate(code)
        if (header := HEADER.match(line)) and "." not in header[2]
    }
    blocks = []
    for number, following in itertools.pairwise([*names, len(lines) + 1]):
        start, end = max(number - 1, 0), following - 1
        cut = end
        while cut > start and lines[cut - 1] == code[cut - 1] and code[cut - 1].strip()[:1] in "#":
            cut -= 1
        parts = (lines[start:cut], lines[cut:end])
        body, tail = ("".join(f"{x}\n" for x in part) for part in parts)
        blocks.append(_Block(names[number], body, tail))
    return blocks


def _changes(old: Table, new: Table) -> dict[str, Any]:
    # By identity first, since NaN differs from itself.
    pairs = {key: (old.get(key), new.get(key)) for key in {**old, **new}}
    return {key: now for key, (was, now) in pairs.items() if now is not was and now != was}


def _edited(block: _Block, changes: Table) -> str:
    if not changes:
        return block.body
    whole = tomlkit.parse(block.body)
    table: Any = next(iter(whole.values())) if block.name else whole
    table = table[0] if isinstance(table, list) else table
    spellings = {key.lower(): key for key in table}
    for name, value in changes.items():
        if value is not None:
            table[spellings.get(name, name)] = tomlkit.value(write_value(value))
        elif name in spellings:
            del table[spellings[name]]
    text = whole.as_string()
    # Those that stood on a removed key, or inside a replaced list.
    lost = Counter(_comments(block.body)) - Counter(_comments(text))
    return text + "".join(f"{comment}\n" for comment in lost.elements())


def _doubled(body: str) -> str:
    """`[wall]` will do for one wall, but not for two."""
    if body.lstrip().startswith("[["):
        return body
    return body.replace("[", "[[", 1).replace("]", "]]", 1)


def _comments(text: str) -> list[str]:
    return [each.rstrip() for each in STRING_OR_COMMENT.findall(text) if each[0] == "#"]


def _assignments(table: Table) -> str:
    return "".join(f"{tomlkit.key(k).as_string()} = {write_value(v)}\n" for k, v in table.items())


def _new_block(sketch: Sketch) -> str:
    name = f"[{tomlkit.key(sketch.kind.name).as_string()}]"
    return f"{name if sketch.kind.single else f'[{name}]'}\n{_assignments(sketch.table)}"


def _meaning(plan: Plan) -> object:
    """What a plan says, in a form where NaN equals itself."""
    sketches = sorted(plan.sketches.values(), key=lambda sketch: sketch.kind.name)
    tables = [plan.header, *([sketch.kind.name, sketch.table] for sketch in sketches)]
    return json.loads(json.dumps(tables, default=str), parse_constant=str)
