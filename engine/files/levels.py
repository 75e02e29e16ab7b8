"""Levels: a header, and tables that each name a registered kind."""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Any, Generic, TypeVar

from engine.ecs.entries import Kind
from engine.ecs.registry import Registry
from engine.errors import FileError, Problem
from engine.files.documents import Document, KeyPath
from engine.files.validation import MAX_PROBLEMS, UNKNOWN, build, spellings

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


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: problem.line or 0)


def salvage_level(
    document: Document, header: type[Header], registry: Registry
) -> tuple[Header | None, tuple[Thing, ...], list[Problem]]:
    """What is sound in a level, and the faults of the rest."""
    kinds = registry.all(Kind)
    tables = list(tables_of(document, registry))
    if len(tables) > MAX_THINGS:
        cause = f"holds {len(tables):,} things, and the limit is {MAX_THINGS:,}."
        raise FileError(document.problem((), cause))
    head, things = None, []
    problems: list[Problem] = []
    try:
        top = {key: value for key, value in document.data.items() if key not in kinds}
        head = build(header, top, document, also=kinds)
    except FileError as error:
        problems += (_of_a_mod(each, document) for each in error.problems)
    for kind, table, at in tables:
        if len(problems) >= MAX_PROBLEMS:
            problems.append(document.problem(at, "checking stops here, after so many problems."))
            break
        try:
            if kind.single and at[1:] not in ((), (0,)):
                raise FileError(document.problem(at, f"a level has only one [{kind.name}]."))
            things.append(Thing(kind, build(kind.component, table, document, at), at))
        except FileError as error:
            problems += (_misplaced(each, header) for each in error.problems)
            if isinstance(table, dict) and all(UNKNOWN in each.cause for each in error.problems):
                # A misspelt key must not hide what else is wrong with its table.
                known = {k: v for k, v in table.items() if k in spellings(kind.component)}
                try:
                    things.append(Thing(kind, build(kind.component, known, document, at), at))
                except FileError as rest:
                    problems += (each for each in rest.problems if each not in error.problems)
    return head, tuple(things), problems


def _of_a_mod(problem: Problem, document: Document) -> Problem:
    """An unknown table may be no misspelling, but a kind whose mod is not loaded."""
    value = document.data.get(problem.key)
    first = value[0] if isinstance(value, list) and value else value
    if problem.cause.startswith(UNKNOWN) and isinstance(first, dict):
        return replace(problem, cause=f"{problem.cause} If a mod adds it, name that with --mod.")
    return problem


def _misplaced(problem: Problem, header: Any) -> Problem:
    """TOML gives a key at the end of a file to the last table, which surprises people."""
    key = problem.key.rpartition(".")[2]
    if problem.cause.startswith(UNKNOWN) and key in (each.name for each in fields(header)):
        return replace(problem, cause="belongs to the level. Move it above the first [table].")
    return problem


def tables_of(document: Document, registry: Registry) -> Iterator[tuple[Kind, object, KeyPath]]:
    for name, kind in registry.seen_from(document.file, document.text).all(Kind).items():
        value = document.data.get(name, [])
        if isinstance(value, list):
            yield from ((kind, table, (name, index)) for index, table in enumerate(value))
        else:
            yield kind, value, (name,)
