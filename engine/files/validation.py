"""Turning a document's tables into dataclasses, with every fault located."""

import dataclasses
import itertools
import re
import typing
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from engine.errors import FileError, suggest
from engine.files.documents import Document, KeyPath, decimal_tip

T = TypeVar("T")

MAX_PROBLEMS = 200
UNKNOWN = "is not a known key."

_RULES = ConfigDict(extra="forbid", allow_inf_nan=False, arbitrary_types_allowed=True)
_PLAIN_WORDS = {
    "dataclass_type": "should be a table of keys",
    "dict_type": "should be a table of keys",
    "tuple_type": "should be a list in square brackets",
    "list_type": "should be a list in square brackets",
    "bool_parsing": "should be true or false",
    "bool_type": "should be true or false",
    "finite_number": "should be a finite number",
    "string_type": "should be text in quotes",
    "float_parsing": "should be a number",
    "float_type": "should be a number",
    "int_from_float": "should be a whole number",
    "int_parsing": "should be a whole number",
    "int_type": "should be a whole number",
}


def check_format(document: Document, newest: int) -> int:
    """The file's format version. A file that states none is taken as version 1."""
    version = document.data.get("format", 1)
    # In quotes it is still a number, as for every other key.
    if isinstance(version, str) and re.fullmatch("[0-9]{1,9}", version):
        version = int(version)
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        cause = f"should be a version number such as {newest}, not {_brief(version)}."
    elif version not in range(1, newest + 1):
        cause = f"is {_brief(version)}, but this release reads up to {newest}. Update the game."
    else:
        return int(version)
    raise FileError(document.problem(("format",), cause))


def build(
    kind: type[T], table: object, document: Document, at: KeyPath = (), also: Iterable[str] = ()
) -> T:
    """Check a table against a dataclass. `also` names more keys to offer for a misspelt one."""
    if isinstance(table, dict):
        names = spellings(kind)
        table = {names.get(key, key): each for key, each in table.items()}
    try:
        value: T = adapter(kind).validate_python([table], context=document)[0]  # type: ignore[arg-type]
    except ValidationError as error:
        problems = []
        for fault in error.errors(include_url=False)[:MAX_PROBLEMS]:
            path, cause = _explain(fault, kind, also)
            problems.append(document.problem((*at, *path), cause + _comma(fault, document.text)))
        raise FileError(*dict.fromkeys(problems)) from None
    except Exception as error:  # A mod's __post_init__ may raise anything.
        cause = f"cannot be checked. {type(error).__name__}: {error}"
        raise FileError(document.problem(at, cause)) from None
    return value


def spellings(kind: type) -> dict[str, str]:
    """A file's keys are in lower case, and a field such as `B` is not."""
    return {each.name.lower(): each.name for each in dataclasses.fields(kind)}


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    # pydantic applies a configuration to a plain dataclass only inside a container.
    return TypeAdapter(list[kind], config=_RULES)  # type: ignore[valid-type]


def _explain(fault: ErrorDetails, kind: type, also: Iterable[str]) -> tuple[KeyPath, str]:
    path = tuple(part.lower() if isinstance(part, str) else part for part in fault["loc"][1:])
    code, given = fault["type"], fault["input"]
    if code == "unexpected_keyword_argument":
        known = [*_keys_at(kind, path[:-1]), *also]
        return path, f"{UNKNOWN} {suggest(path[-1], known)}"
    if code == "missing" and isinstance(path[-1], int):
        return path[:-1], f"has too few values: {_brief(given)}."
    if code == "missing":
        return path, "is missing. Add it."
    if code in ("too_long", "string_too_long"):
        return path, f"is too long: the most allowed is {fault['ctx']['max_length']}."
    if code == "value_error":
        cause = str(fault["ctx"]["error"])
        return path, cause if cause.endswith((".", "?")) else f"{cause}."
    if code in ("literal_error", "enum") and isinstance(given, str):
        choices = re.findall("'([^']*)'", fault["ctx"]["expected"])
        return path, f"cannot be {_brief(given)}. {suggest(given, choices)}"
    rule = _PLAIN_WORDS.get(code) or fault["msg"].removeprefix("Input ")
    rule = rule.replace("less than or equal to", "at most")
    rule = rule.replace("greater than or equal to", "at least")
    return path, f"{rule}, not {_brief(given)}."


def _comma(fault: ErrorDetails, text: str) -> str:
    """A decimal comma is sound TOML in quotes, and in a list, which it makes too long."""
    given, found = fault["input"], None
    if isinstance(given, str) and fault["type"] in ("float_parsing", "int_parsing"):
        found = re.fullmatch(r" *(-?\d{1,9}),(\d{1,20}) *", given)
    elif isinstance(given, list) and fault["type"] == "too_long" and len(given) <= 8:
        small = [str(it) if type(it) is int and abs(it) < 10**20 else "" for it in given]
        pairs = [(a, b) for a, b in itertools.pairwise(small) if a and b.isdigit()]
        spelt = (
            re.search(rf"(?<![\d.])(-?{a}),({b})(?![\d.])", text)
            for a, b in pairs
            if f"{a},{b}" in text
        )
        found = next(filter(None, spelt), None)
    return f" {decimal_tip(found[1], found[2])}" if found else ""


def _brief(value: object) -> str:
    # Python refuses to print a whole number of thousands of digits.
    try:
        text = str(value).lower() if isinstance(value, bool) else repr(value)
    except ValueError:
        return "a number so large"
    return text if len(text) <= 40 else text[:39] + "…"


def _keys_at(kind: Any, path: KeyPath) -> Iterator[str]:
    """The keys of the dataclass that lies at a path inside another."""
    if not dataclasses.is_dataclass(kind):
        for inner in typing.get_args(kind):
            yield from _keys_at(inner, path)
    elif names := tuple(part for part in path if isinstance(part, str)):
        yield from _keys_at(typing.get_type_hints(kind).get(names[0]), names[1:])
    else:
        yield from (each.name.lower() for each in dataclasses.fields(kind) if each.init)
