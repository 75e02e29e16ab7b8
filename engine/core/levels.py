"""Levels: a header, and tables that each name a registered kind."""

import copy
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from engine.core.documents import Document, KeyPath
from engine.core.errors import FileError, Problem, suggest
from engine.core.registry import Kind, Registry
from engine.core.schema import build

Header = TypeVar("Header")

MAX_THINGS = 10_000


@dataclass(frozen=True)
class Thing:
    """One table of a level."""

    kind: Kind
    component: Any
    at: KeyPath

    def spawn(self) -> int:
        # A copy, so that play never alters the level that a restart returns to.
        return self.kind.spawn(copy.deepcopy(self.component))


@dataclass(frozen=True)
class Level(Generic[Header]):
    document: Document
    header: Header
    things: tuple[Thing, ...]


def bundled(folder: Path) -> dict[str, Path]:
    """A folder's levels by name. A number before the name, as in `01-tee.toml`, sets the order."""
    return {path.stem.lstrip("0123456789-"): path for path in sorted(folder.glob("*.toml"))}


def find_level(name: str | os.PathLike[str], folder: Path, noun: str = "level") -> Path:
    """The file for a bundled level's name, or for a path."""
    names = bundled(folder)
    if isinstance(name, str) and name.lower() in names:
        return names[name.lower()]
    if os.path.exists(name):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        return Path(name)
    cause = f"is neither a file nor a bundled {noun}. {suggest(name, names)}"
    raise FileError(Problem(os.fspath(name), cause))


def build_level(document: Document, header: type[Header], registry: Registry) -> Level[Header]:
    """Check every table against its kind. The error lists all faults, not just the first."""
    kinds = registry.all(Kind)
    problems: list[Problem] = []
    things: list[Thing] = []
    try:
        top = {key: value for key, value in document.data.items() if key not in kinds}
        head = build(header, top, document, also=kinds)
    except FileError as error:
        problems += error.problems
    tables = list(_tables(document, registry))
    if len(tables) > MAX_THINGS:
        cause = f"holds {len(tables):,} things, and the limit is {MAX_THINGS:,}."
        raise FileError(document.problem((), cause))
    for kind, table, at in tables:
        try:
            if kind.single and at[1:] not in ((), (0,)):
                raise FileError(document.problem(at, f"a level has only one [{kind.name}]."))
            things.append(Thing(kind, build(kind.component, table, document, at), at))
        except FileError as error:
            problems += error.problems
    if problems:
        raise FileError(*sorted(problems, key=lambda problem: problem.line or 0))
    return Level(document, head, tuple(things))


def _tables(document: Document, registry: Registry) -> Iterator[tuple[Kind, object, KeyPath]]:
    for name, kind in registry.all(Kind).items():
        value = document.data.get(name, [])
        if isinstance(value, list):
            yield from ((kind, table, (name, index)) for index, table in enumerate(value))
        else:
            yield kind, value, (name,)
