"""A TOML file taken one statement at a time, so that a faulty line spoils only itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from engine.errors import FileError, Problem
from engine.files.documents import STRING_OR_COMMENT, parse_document, plain_spaces
from engine.files.literals import write_value

Keys = tuple[str, ...]

MAX_STATEMENTS = 10_000

_ASSIGNMENT = re.compile(r"""\s*+((?:[\w.\s-]++|"[^"]*+"|'[^']*+')++)[=:]""")
# Also one that lacks a bracket.
_HEADER = re.compile(r"\s*+(\[|[a-zA-Z][\w.-]{3,}+\]\s*+(#|$))")


@dataclass(frozen=True)
class Statement:
    start: int
    end: int
    table: Keys
    keys: Keys
    """From the top of the file."""
    value: Any = None
    """None for a header, and for a line that is faulty."""


class Statements:
    def __init__(self, text: str, file: str) -> None:
        self._lines, self._file = plain_spaces(text).removesuffix("\n").split("\n"), file
        self.assignments: list[Statement] = []
        self.problems: list[Problem] = []
        self._headers: list[Statement] = []
        self._faulty: list[Statement] = []
        self._top = len(self._lines)
        """Where the first table begins."""
        table: Keys | None = ()
        given: set[Keys] = set()
        for start, end in self._spans():
            if _HEADER.match(self._lines[start]):
                self._top = min(self._top, start)
                table = self._header(start)
            # Under a faulty header there is no telling what a key belongs to.
            elif table is not None:
                found = self._assignment(start, end, table)
                if found.value is not None and found.keys in given:
                    cause = "is given twice, and the first counts. Remove one."
                    self.problems.append(Problem(file, cause, start + 1, ".".join(found.keys)))
                elif found.value is not None:
                    given.add(found.keys)
                    self.assignments.append(found)
                    continue
                self._faulty.append(found)

    def _spans(self) -> Iterator[tuple[int, int]]:
        """A statement runs on while it has something open, but never over the start of another."""
        lines = self._lines
        used = [i for i, it in enumerate(lines) if it.strip()[:1] not in ("", "#")]
        if len(used) > MAX_STATEMENTS:
            cause = f"has {len(used):,} lines, and the limit is {MAX_STATEMENTS:,}."
            raise FileError(Problem(self._file, cause))
        start = end = depth = quotes = 0
        for index in used:
            line = lines[index]
            if (depth <= 0 and quotes % 2 == 0) or _ASSIGNMENT.match(line) or _HEADER.match(line):
                if end:
                    yield start, end
                start, depth, quotes = index, 0, 0
            end = index + 1
            if _ASSIGNMENT.match(lines[start]):
                code = STRING_OR_COMMENT.sub("", line)
                depth += code.count("[") - code.count("]")
                quotes += line.count('"""') + line.count("'''")
        if end:
            yield start, end

    def _parse(self, start: int, end: int, more: str = "") -> dict[str, Any] | None:
        try:
            return parse_document("\n".join(self._lines[start:end]), self._file).data
        except FileError as error:
            first = error.problems[0]
            line = start + (first.line or 1)
            self.problems.append(replace(first, line=line, cause=first.cause + more))
            return None

    def _header(self, index: int) -> Keys | None:
        data = self._parse(index, index + 1, " The keys under it are ignored.")
        if data is None:
            return None
        self._headers.append(Statement(index, index + 1, table := _keys(data), table))
        return table

    def _assignment(self, start: int, end: int, table: Keys) -> Statement:
        value: Any = self._parse(start, end) or None
        try:
            key = _ASSIGNMENT.match(self._lines[start])
            keys = _keys(parse_document(f"{key[1]} = 0", "").data) if key else ()
        except FileError:
            keys = ()
        if value:
            for each in keys:
                value = value[each]
        return Statement(start, end, table, (*table, *keys), value if keys else None)

    def edited(self, keys: Keys, value: Any) -> str:
        """The text with one value changed, or for None with a value or a table removed."""
        lines, done = self._lines.copy(), value is None
        for each in self._faulty:
            # Mending it later would give the key twice, so it stays as a comment.
            if each.keys == keys:
                lines[each.start : each.end] = (f"# {it}" for it in lines[each.start : each.end])
        for each in reversed(self.assignments):
            if keys[: len(each.keys)] == each.keys:
                text = "\n".join(lines[each.start : each.end])
                try:
                    text = _with_value(text, keys[len(each.table) :], value)
                except TOMLKitError as error:
                    cause = f"cannot be changed: {error}."
                    raise FileError(Problem(self._file, cause, each.start + 1)) from None
                lines[each.start : each.end], done = text.split("\n") if text else [], True
            elif value is None and each.keys[: len(keys)] == keys:
                del lines[each.start : each.end]
        if not done:
            index, table = self._room_for(keys)
            name = _dotted(keys[len(table or ()) :] if table is not None else keys[-1:])
            header = ["", f"[{_dotted(keys[:-1])}]"] if table is None else []
            lines[index:index] = [*header, f"{name} = {write_value(value)}"]
        return "\n".join(lines).lstrip("\n") + "\n"

    def _room_for(self, keys: Keys) -> tuple[int, Keys | None]:
        """The line before which a new key goes, and the table there, or None if it needs one."""
        near = [each for each in self._headers if each.table == keys[:-1]]
        near += (each for each in self.assignments if each.keys[:-1] == keys[:-1])
        if last := max(near, key=lambda each: each.end, default=None):
            return last.end, last.table
        return (len(self._lines), None) if keys[1:] else (self._top, ())


def _keys(data: Any) -> Keys:
    """The way down through tables that each hold one key."""
    if not (data and isinstance(data, dict)):
        return ()
    key, inner = next(iter(data.items()))
    return (key, *_keys(inner))


def _dotted(keys: Keys) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in keys)


def _with_value(text: str, keys: Keys, value: Any) -> str:
    """One statement, changed with its spelling and its comment kept."""
    table: Any = tomlkit.parse(text)
    document = table
    for depth, part in enumerate(keys, 1):
        name = next((each for each in table if each.lower() == part), part)
        if depth < len(keys):
            if not isinstance(table.get(name), dict):
                table[name] = tomlkit.inline_table()
            table = table[name]
        elif value is None:
            table.pop(name, None)
        else:
            table[name] = list(value) if isinstance(value, tuple) else value
    return tomlkit.dumps(document).rstrip("\n")
