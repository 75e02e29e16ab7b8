"""Turning a document's tables into dataclasses, with every fault located."""

import dataclasses
import typing
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from engine.core.documents import Document, KeyPath
from engine.core.errors import FileError, suggest

T = TypeVar("T")

_RULES = ConfigDict(extra="forbid", allow_inf_nan=False)
_PLAIN_WORDS = {
    "dataclass_type": "should be a table of keys",
    "tuple_type": "should be a list in square brackets",
    "list_type": "should be a list in square brackets",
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
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        cause = f"should be a version number such as {newest}, not {version!r}."
    elif version not in range(1, newest + 1):
        cause = f"is {version}, but this release reads up to {newest}. Update the game."
    else:
        return int(version)
    raise FileError(document.problem(("format",), cause))


def build(
    kind: type[T], table: object, document: Document, at: KeyPath = (), also: Iterable[str] = ()
) -> T:
    """Check a table against a dataclass. `also` names more keys to offer for a misspelt one."""
    try:
        value: T = _adapter(kind).validate_python([table])[0]  # type: ignore[arg-type]
    except ValidationError as error:
        faults = (_explain(each, kind, also) for each in error.errors())
        problems = (document.problem((*at, *path), cause) for path, cause in faults)
        raise FileError(*dict.fromkeys(problems)) from None
    return value


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    # pydantic applies a configuration to a plain dataclass only inside a container.
    return TypeAdapter(list[kind], config=_RULES)  # type: ignore[valid-type]


def _explain(fault: ErrorDetails, kind: type, also: Iterable[str]) -> tuple[KeyPath, str]:
    path, code, given = fault["loc"][1:], fault["type"], fault["input"]
    if code == "unexpected_keyword_argument":
        known = [*_keys_at(kind, path[:-1]), *also]
        return path, f"is not a known key. {suggest(path[-1], known)}"
    if code == "missing" and isinstance(path[-1], int):
        return path[:-1], f"has too few values: {_brief(given)}."
    if code == "missing":
        return path, "is missing. Add it."
    if code == "too_long":
        return path, f"is too long: the most allowed is {fault['ctx']['max_length']}."
    if code == "value_error":
        return path, f"{fault['ctx']['error']}."
    rule = _PLAIN_WORDS.get(code) or fault["msg"].removeprefix("Input ")
    return path, f"{rule}, not {_brief(given)}."


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"


def _keys_at(kind: Any, path: KeyPath) -> Iterator[str]:
    """The keys of the dataclass that lies at a path inside another."""
    if not dataclasses.is_dataclass(kind):
        for inner in typing.get_args(kind):
            yield from _keys_at(inner, path)
    elif names := tuple(part for part in path if isinstance(part, str)):
        yield from _keys_at(typing.get_type_hints(kind).get(names[0]), names[1:])
    else:
        yield from (each.name for each in dataclasses.fields(kind) if each.init)
