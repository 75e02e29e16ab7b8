"""Finding, reading and checking picoputt's levels."""

import os
from dataclasses import replace
from pathlib import Path

from engine.core.documents import read_document
from engine.core.errors import FileError, Problem
from engine.core.levels import Level, build_level, bundled, find_level
from engine.core.paths import ASSETS
from engine.core.registry import Registry
from engine.core.replay import Replay, read_replay
from engine.core.schema import check_format
from engine.wave.grid import MAX_POTENTIAL
from engine.wave.terrain import Terrain
from games.picoputt.components import FORMAT, Ball, Course, Hole

FOLDER = ASSETS / "levels"

LevelName = str | os.PathLike[str]


def level_names() -> list[str]:
    """The bundled levels, in the order of the course."""
    return list(bundled(FOLDER))


def load_level(name: LevelName, registry: Registry) -> Level[Course]:
    path = find_level(name, FOLDER)
    document = read_document(path)
    check_format(document, FORMAT)
    level = build_level(document, Course, registry)
    if not any(isinstance(thing.component, Ball) for thing in level.things):
        cause = "is missing. Add a [ball] table with a line such as: at = [77, 128]"
        raise FileError(document.problem(("ball",), cause))
    return replace(level, header=replace(level.header, name=level.header.name or path.stem))


def check_terrain(level: Level[Course], terrain: Terrain) -> None:
    """Refuse what only shows once the level's things are laid out together."""
    problems: list[Problem] = []
    width, height = level.header.size
    for thing in level.things:
        if isinstance(thing.component, Ball | Hole):
            x, y = thing.component.at
            if not level.header.holds((x, y)):
                cause = f"is off the {width} × {height} grid. Move it, or raise the size."
            elif not terrain.landscape.free[int(y), int(x)]:
                cause = "is inside a wall. Move one of them."
            else:
                continue
            problems.append(level.document.problem((*thing.at, "at"), cause))
    if (extreme := terrain.extreme()) > MAX_POTENTIAL:
        y, x = divmod(int(abs(terrain.potential.map).argmax()), width)
        cause = (
            f"is unstable: the potentials near [{x}, {y}] add up to {extreme:.3g} in size, and "
            f"the limit is {MAX_POTENTIAL:g}. Lower their heights or depths, or use a wall."
        )
        problems.append(level.document.problem((), cause))
    if problems:
        raise FileError(*problems)


def solution_path(name: LevelName) -> Path:
    """Where a level's winning round is kept: beside it, as JSON."""
    return find_level(name, FOLDER).with_suffix(".json")


def load_solution(name: LevelName) -> Replay:
    if not (path := solution_path(name)).exists():
        cause = "has no solution to show. Search for one with the `solve` command."
        raise FileError(Problem(os.fspath(name), cause))
    return read_replay(path)
