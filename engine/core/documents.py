"""Reading TOML as people type it, and saying where it is wrong."""

import codecs
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from engine.core.errors import FileError, Problem

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 16

KeyPath = tuple[str | int, ...]

_HEADER = re.compile(r"""\s*(\[\[?)\s*["']?([\w.-]+)["']?\s*\]\]?\s*(#.*)?$""")
_ASSIGNMENT = re.compile(r"""\s*["']?([\w-]+)["']?\s*=""")
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")


@dataclass(frozen=True)
class Document:
    """A parsed file whose keys are all in lower case."""

    file: str
    text: str
    data: dict[str, Any]

    def problem(self, path: KeyPath, cause: str) -> Problem:
        """A fault at a key such as `("wall", 2, "rect")`, with the nearest line."""
        prefixes = (path[:length] for length in range(len(path), 0, -1))
        line = next((self._lines[each] for each in prefixes if each in self._lines), None)
        key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path)
        return Problem(self.file, cause, line, key.removeprefix("."))

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        # tomllib keeps no positions, so find the headers and keys again.
        lines: dict[KeyPath, int] = {}
        counts: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for number, line in enumerate(self.text.lower().split("\n"), 1):
            if header := _HEADER.match(line):
                table = tuple(header[2].split("."))
                lines.setdefault(table, number)
                if header[1] == "[[":
                    counts[table] = counts.get(table, -1) + 1
                    table = (*table, counts[table])
                    lines[table] = number
            elif key := _ASSIGNMENT.match(line):
                lines.setdefault((*table, key[1]), number)
        return lines


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    """A file's text, whether UTF-8 or UTF-16 and whatever its line ends."""
    try:
        with path.open("rb") as stream:
            raw = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(Problem(str(path), f"cannot be read: {reason}.")) from None
    if len(raw) > limit:
        raise FileError(Problem(str(path), f"is larger than the limit of {limit:,} bytes."))
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        cause = "is neither UTF-8 nor UTF-16 text. Save it again as UTF-8."
        raise FileError(Problem(str(path), cause, line)) from None
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_document(path: Path) -> Document:
    return parse_document(read_text(path), str(path))


def parse_document(text: str, file: str) -> Document:
    # Headers are lowered first, so that [[Wall]] and [[wall]] make one list in file order.
    document = Document(file, text, {})
    try:
        document.data.update(_lower_keys(tomllib.loads(_lower_headers(text)), (), document))
    except RecursionError:
        raise FileError(Problem(file, "is nested too deeply.")) from None
    except ValueError as error:
        place = _TOML_PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else text.rstrip("\n").count("\n") + 1
        column = f" at column {place[2]}" if place and place[2] else ""
        cause = f"is not valid TOML{column}: {_TOML_PLACE.sub('', str(error))}."
        raise FileError(Problem(file, cause, line)) from None
    return document


def _lower_headers(text: str) -> str:
    lines = text.split("\n")
    quote = ""
    for number, line in enumerate(lines):
        if not quote and _HEADER.match(line):
            lines[number] = line.lower()
        # A line inside a multi-line string is the user's text, whatever it looks like.
        for mark in re.findall("\"\"\"|'''", line):
            quote = "" if mark == quote else quote or mark
    return "\n".join(lines)


def _lower_keys(value: Any, path: KeyPath, document: Document) -> Any:
    if len(path) > MAX_NESTING:
        raise FileError(document.problem(path[:1], "is nested too deeply."))
    if isinstance(value, list):
        return [_lower_keys(each, (*path, index), document) for index, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    for spelling, each in value.items():
        key = spelling.lower()
        if key in table:
            raise FileError(document.problem((*path, key), "is given twice. Remove one."))
        table[key] = _lower_keys(each, (*path, key), document)
    return table
