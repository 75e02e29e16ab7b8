"""Reading TOML as people type it, and saying where it is wrong."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from engine.errors import FileError, Problem
from engine.notices import plain

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 16
MAX_TEXT = 10_000
MAX_VALUES = 75_000

KeyPath = tuple[str | int, ...]

HEADER = re.compile(r"""\s*+(\[\[?)\s*+["']?([\w.-]++)["']?\s*+\]\]?\s*+(#.*)?$""")
STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+(?:'{3,5})?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_ASSIGNMENT = re.compile(r"""\s*+["']?([\w-]++)["']?\s*+=""")
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
# tomllib takes quadratic time over a key such as a.a.a.a...
_LONG_KEY = re.compile(rf"\.(?:[\w \t-]++\.){{{MAX_NESTING}}}")
# Web pages and word processors put these where a space was typed.
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200b\u202f\u3000\ufeff]")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SLIPS = {
    "[“”„‘’]": 'Use straight quotes: "text".',
    "^```": "Remove the ``` lines, which belong to the page that this was copied from.",
    "[−–—]\\d": "Type a minus sign as -.",
    r"[=\[,]\s*+-?\.\d|\d\.(?!\d)": "A number needs a digit on both sides of its point: 0.5.",
    r"=\s*+(True|False|TRUE|FALSE)\b": "Write true or false in lower case.",
    r"=\s*+\(": "Write a list in square brackets.",
    r'=\s*+"[^"]*\\': "In a path, write / instead of \\.",
    r"=\s*+[^\W\d]": "Put text in quotes.",
    r"^\s*+\w++\s*+:": "Write = instead of a colon.",
    r"^\s*+(//|;)": "Start a comment with #.",
    r"^\s*+\[\w++\]": "Something that occurs more than once takes double brackets, as [[wall]].",
}
_DECIMAL_COMMA = re.compile(r"(?<![\w.])(-?\d*+),(\d++(?:[eE]-?\d++)?)(?![\w.])")
# Finding a further slip means parsing the whole file again.
_REREAD_CHARACTERS = 200_000


@dataclass(frozen=True)
class Document:
    """A parsed file whose keys are all in lower case, and whose strings are plain text."""

    file: str
    text: str
    data: dict[str, Any]
    attached: dict[Path, Any] = field(default_factory=dict, compare=False)
    """The other files that it names, once they have been read."""
    enclosed: dict[str, bytes] = field(default_factory=dict, compare=False)
    """Their bytes, by the names that it gives them."""
    sealed: bool = False
    """Whether it came with all of those, so that no folder is searched."""

    def problem(self, path: KeyPath, cause: str) -> Problem:
        """A fault at a key such as `("wall", 2, "rect")`, with the nearest line."""
        prefixes = (path[:length] for length in range(len(path), 0, -1))
        line = next((self._lines[each] for each in prefixes if each in self._lines), None)
        key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p[:60]}" for p in path)
        return Problem(self.file, plain(cause), line, plain(key.removeprefix(".")))

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        # tomllib keeps no positions, so find the headers and keys again.
        lines: dict[KeyPath, int] = {}
        counts: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for index, line in code_lines(self.text.lower()):
            if header := HEADER.match(line):
                table = tuple(header[2].split("."))
                lines.setdefault(table, index + 1)
                if header[1] == "[[":
                    counts[table] = counts.get(table, -1) + 1
                    table = (*table, counts[table])
                    lines[table] = index + 1
            elif key := _ASSIGNMENT.match(line):
                lines.setdefault((*table, key[1]), index + 1)
        return lines


def code_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines by index, with those that continue a multi-line string left empty."""
    if '"""' in text or "'''" in text:
        text = STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n") or found[0], text)
    return enumerate(text.split("\n"))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as stream:
            raw = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise FileError(Problem(str(path), f"cannot be read: {reason}.")) from None
    if len(raw) > limit:
        raise FileError(Problem(str(path), f"is larger than the limit of {limit:,} bytes."))
    return raw


def read_text(path: Path, limit: int = MAX_FILE_BYTES, errors: str = "strict") -> str:
    return text_of(read_bytes(path, limit), str(path), errors)


def text_of(raw: bytes, name: str, errors: str = "strict") -> str:
    """A file's text, whether UTF-8 or UTF-16 and whatever its line ends."""
    try:
        text = raw.decode(_encoding(raw), errors)
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        cause = "is neither UTF-8 nor UTF-16 text. Save it again as UTF-8."
        raise FileError(Problem(name, cause, line)) from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _encoding(raw: bytes) -> str:
    # With no mark, UTF-16 shows by the zero in its first character, which is ASCII.
    unmarked = {0: "utf-16-be", 1: "utf-16-le"}.get(raw[:2].find(0), "utf-8")
    return next((name for mark, name in _MARKS.items() if raw.startswith(mark)), unmarked)


def read_document(path: Path) -> Document:
    return parse_document(read_text(path), str(path))


def plain_spaces(text: str) -> str:
    """Strings and comments keep theirs."""
    if not _ODD_SPACE.search(text):
        return text
    either = f"(?s){_ODD_SPACE.pattern}|({STRING_OR_COMMENT.pattern})"
    return re.sub(either, lambda found: found[1] or " ", text)


def parse_document(text: str, file: str) -> Document:
    document = Document(file, text := plain_spaces(text), {})
    code = STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n") or "s", text)
    if deep := _LONG_KEY.search(code):
        raise FileError(
            Problem(file, "is nested too deeply.", code[: deep.start()].count("\n") + 1)
        )
    # Counted roughly and in advance, since parsing a megabyte of them takes over a second.
    if (values := code.count(",") + code.count("=") + code.count("[[")) > MAX_VALUES:
        cause = f"holds about {values:,} values, and the limit is {MAX_VALUES:,}."
        raise FileError(Problem(file, cause))
    # Headers are lowered first, so that [[Wall]] and [[wall]] make one list in file order.
    lines = text.split("\n")
    for index, line in code_lines(text):
        if HEADER.match(line):
            lines[index] = line.lower()
    document.data.update(_tidy(_parse(lines, file), (), document))
    return document


def _parse(lines: list[str], file: str) -> dict[str, Any]:
    """It reads on past a faulty line, wherever the fault cannot reach beyond that line."""
    problems: list[Problem] = []
    while True:
        try:
            data = tomllib.loads(text := "\n".join(lines))
        except RecursionError:
            raise FileError(Problem(file, "is nested too deeply.")) from None
        except ValueError as error:
            place = _TOML_PLACE.search(str(error))
            number = int(place[1]) if place and place[1] else text.rstrip("\n").count("\n") + 1
            column = f" at column {place[2]}" if place and place[2] else ""
            line, reason = lines[number - 1], _TOML_PLACE.sub("", str(error))[:200]
            cause = f"is not valid TOML{column}: {plain(reason)}. {_tip(line[:200])}".strip()
            problems.append(Problem(file, cause, number))
            if len(text) * len(problems) > _REREAD_CHARACTERS or not _alone(lines, number - 1):
                raise FileError(*problems) from None
            lines[number - 1] = ""
        else:
            if problems:
                raise FileError(*problems)
            return data


def _tip(line: str) -> str:
    code = STRING_OR_COMMENT.sub("''", line)
    # In a list a comma is at home, unless a zero or a semicolon shows what was meant.
    for found in _DECIMAL_COMMA.finditer(code):
        before = code[: found.start()].rstrip()
        if before.endswith("=") or ";" in code or re.match(r"0\d", found[2]):
            listed = (
                ", and a list in square brackets" if "[" not in code and found[1] != "0" else ""
            )
            return decimal_tip(found[1], found[2], listed)
    return next((tip for slip, tip in _SLIPS.items() if re.search(slip, line)), "")


def decimal_tip(whole: str, part: str, more: str = "") -> str:
    """For a number that was typed with a comma between these two."""
    thousands = f" or {whole}{part}" if len(part) == 3 and whole.strip("-0") != "" else ""
    return f"Did you mean {whole or 0}.{part}{thousands}? Write a decimal with a point{more}."


def _alone(lines: list[str], index: int) -> bool:
    """Whether a line is one whole assignment."""
    line = lines[index]
    if not _ASSIGNMENT.match(line) or line.count("[") != line.count("]"):
        return False
    try:
        tomllib.loads("\n".join(lines[:index]))
    except ValueError:
        return False
    return '"""' not in line and "'''" not in line


def _tidy(value: Any, path: KeyPath, document: Document) -> Any:
    if len(path) > MAX_NESTING:
        raise FileError(document.problem(path[:1], "is nested too deeply."))
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            cause = f"has {len(value):,} characters, and the limit is {MAX_TEXT:,}."
            raise FileError(document.problem(path, cause))
        return plain(value)
    if isinstance(value, list):
        return [_tidy(each, (*path, index), document) for index, each in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    for spelling, each in value.items():
        key = spelling.lower()
        if key in table:
            raise FileError(document.problem((*path, key), "is given twice. Remove one."))
        table[key] = _tidy(each, (*path, key), document)
    return table
