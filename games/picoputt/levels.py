"""Finding, reading and checking picoputt's levels."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from engine import EngineError, FileError
from engine.bodies import Shape
from engine.circuit import CircuitError, Gate
from engine.ecs import Registry, Replay
from engine.errors import Problem
from engine.files.documents import Document, KeyPath, read_document
from engine.files.folders import ASSETS
from engine.files.levels import Level, Thing, in_file_order, salvage_level
from engine.files.validation import build, check_format
from engine.mods.catalogue import bundled, find_level, packed, readable
from engine.notices import plain
from engine.saves.replays import read_replay
from engine.wave.fields import WALL_HALO
from engine.wave.grid import MAX_POTENTIAL
from engine.wave.terrain import Terrain
from games.picoputt import plugin
from games.picoputt.content.formula import Formula
from games.picoputt.content.goals import Goal
from games.picoputt.content.spin import Flux, GateSet, Ribbon
from games.picoputt.content.workshop_faults import workshop_faults
from games.picoputt.model.components import FORMAT, Ball, Course, Hole
from games.picoputt.model.spins import Selective
from games.picoputt.model.workshop import Cut, Part

FOLDER = ASSETS / "levels"
COURSES = {"tour": FOLDER} | {name: ASSETS / name for name in ("open", "workshop", "spin")}
# The course of the mods' levels and the player's own.
EXTRA = "extra"
# Each key that format 1 lacks, at the top of a level.
SINCE_FORMAT_2 = ("hints", "best", "effect")
PROSE = ("format", "name", "hint", "hints", "explanation", "effect", "par", "best")
"""The keys that change nothing in play."""
MAX_COVERED = 100_000_000

LevelName = str | os.PathLike[str]


def level_names(course: str = "tour") -> list[str]:
    """The levels of one of `COURSES`, in order."""
    return list(bundled(COURSES[course]))


def bundled_levels() -> dict[str, Path]:
    return {name: path for folder in COURSES.values() for name, path in bundled(folder).items()}


def course_of(name: str) -> str:
    return next((course for course in COURSES if name in level_names(course)), EXTRA)


def level_files(registry: Registry) -> dict[str, Path]:
    """Every level by name: the courses, then the mods', then the player's own."""
    return bundled_levels() | packed(registry, "levels")


def level_path(name: LevelName, registry: Registry) -> Path:
    return find_level(name, level_files(registry))


def load_level(name: LevelName, registry: Registry) -> Level[Course]:
    return level_from(read_document(level_path(name, registry)), registry)


def readable_levels(registry: Registry) -> dict[str, Level[Course]]:
    return readable(level_files(registry), lambda name: load_level(name, registry))


def level_from(document: Document, registry: Registry) -> Level[Course]:
    level, problems = examine(document, registry)
    if problems or not level:
        raise FileError(*in_file_order(problems))
    return level


def examine(document: Document, registry: Registry) -> tuple[Level[Course] | None, list[Problem]]:
    """The part of a level that is safe to lay out, if there is one, and the faults of the rest."""
    version = check_format(document, FORMAT)
    course, things, problems = salvage_level(document, Course, registry)
    for key in SINCE_FORMAT_2:
        if version < 2 and key in document.data:
            problems.append(document.problem((key,), "needs `format = 2` at the top."))
    if document.data.get("ball", []) == []:
        cause = "is missing. Add a [ball] table with a line such as: at = [77, 128]"
        problems.append(document.problem(("ball",), cause))
    try:
        course = course or build(Course, {"size": document.data.get("size", Course.size)}, document)
    except FileError:
        return None, problems
    if too_much := effort_problems(Level(document, course, things)):
        return None, problems + too_much
    faults = [thing_problems(thing, course, document) for thing in things]
    parts = registry.all(Part)
    # A faulty goal is not among the things, and is a goal all the same.
    has_goal = any(isinstance(it.component, Goal) for it in things) or any(
        problem.key.startswith("goal") for problem in problems
    )
    for index, key, cause in workshop_faults([it.component for it in things], parts, has_goal):
        faults[index].append(document.problem((*things[index].at, *([key] if key else [])), cause))
    for index, key, cause in spin_faults(things, document, registry):
        faults[index].append(document.problem((*things[index].at, key), cause))
    sound = tuple(thing for thing, found in zip(things, faults, strict=True) if not found)
    name = " ".join((course.name or plain(Path(document.file).stem)).split())
    level = Level(document, replace(course, name=name), sound)
    return level, problems + [problem for found in faults for problem in found]


def thing_problems(thing: Thing, course: Course, document: Document) -> list[Problem]:
    """What a thing's dataclass cannot refuse by itself."""
    part = thing.component
    faults = list(part.faults(course.size)) if isinstance(part, Formula) else []
    # A mod may declare its radius as a bare float.
    if isinstance(radius := getattr(part, "radius", None), int | float) and radius < 0:
        faults.append(("radius", f"should not be negative, and is {radius:g}."))
    return [document.problem((*thing.at, key), cause) for key, cause in faults]


def gates_of(document: Document, registry: Registry) -> GateSet:
    return GateSet(tuple(registry.seen_from(document.file, document.text).all(Gate).values()))


def is_puzzle(level: Level[Course]) -> bool:
    return any(isinstance(thing.component, Goal) for thing in level.things)


def key_needing_spin(table: object, registry: Registry) -> str:
    """That which does nothing to a ball with no spin, if there is one."""
    part = registry.all(Part).get(table.part) if isinstance(table, Cut) else None
    if isinstance(table, Ribbon) or (part and part.takes == "gate"):
        return "gate"
    if isinstance(table, Hole) and table.spin:
        return "spin"
    return "only" if isinstance(table, Selective) and table.only else ""


def spin_faults(
    things: Sequence[Thing], document: Document, registry: Registry
) -> Iterator[tuple[int, str, str]]:
    """Each as the thing's index, its key and the cause."""
    spinless = any(isinstance(it.component, Ball) and not it.component.spin for it in things)
    cause = 'needs a ball with a spin. Add a line such as spin = "0" to [ball].'
    gates = gates_of(document, registry)
    for index, part in enumerate(thing.component for thing in things):
        if spinless and (key := key_needing_spin(part, registry)):
            yield index, key, cause
        try:
            if isinstance(part, Ribbon | Cut) and part.gate is not None:
                gates.read(part.gate)
        except CircuitError as error:
            yield index, "gate", str(error)


def effort_problems(level: Level[Course]) -> list[Problem]:
    """Each limit may hold alone, and the things together still not fit in memory."""
    total = sum(
        _cells(thing.component, level.header.size) * getattr(thing.component, "effort", 1)
        for thing in level.things
    )
    cause = (
        f"its things cover {total:,.0f} cells in all, and the limit is {MAX_COVERED:,}. "
        "Use fewer, smaller or simpler things, or a smaller size."
    )
    return [level.document.problem((), cause)] if total > MAX_COVERED else []


def _cells(part: object, size: tuple[int, int]) -> float:
    """About how many cells a thing is painted on."""
    if isinstance(part, Shape) and not part.outside:
        margin = 2 * WALL_HALO + getattr(part, "softness", 0)
        spans = [max(axis) - min(axis) + margin for axis in zip(*part.outline(8), strict=True)]
    elif isinstance(radius := getattr(part, "radius", None), int | float):
        spans = [2 * abs(radius) + getattr(part, "thickness", 0)] * 2
    else:
        return size[0] * size[1]
    return float(min(spans[0], size[0]) * min(spans[1], size[1]))


def check_terrain(level: Level[Course], terrain: Terrain) -> None:
    """Refuse what only shows once the level's things are laid out together."""
    problems: list[Problem] = []
    width, height = level.header.size
    for thing in level.things:
        if isinstance(thing.component, Ball | Hole | Flux):
            x, y = thing.component.at
            if not level.header.holds((x, y)):
                cause = f"is off the {width} × {height} grid. Move it, or raise the size."
            elif terrain.walls.map[int(y), int(x)] <= 0 and not isinstance(thing.component, Flux):
                cause = "is inside a wall. Move one of them."
            else:
                continue
            problems.append(level.document.problem((*thing.at, "at"), cause))
    if (extreme := float((sizes := abs(terrain.potential.whole())).max())) > MAX_POTENTIAL:
        y, x = divmod(int(sizes.argmax()) % (width * height), width)
        cause = (
            f"is unstable: the potentials near [{x}, {y}] add up to {extreme:.3g} in size, and "
            f"the limit is {MAX_POTENTIAL:g}. Lower their heights or depths, or use a wall."
        )
        problems.append(level.document.problem((), cause))
    if problems:
        raise FileError(*problems)


def solution_path(name: LevelName) -> Path:
    """Where a level's winning round is kept: beside it, as JSON."""
    return level_path(name, plugin.registry()).with_suffix(".json")


def load_solution(name: LevelName) -> Replay:
    if not (path := solution_path(name)).exists():
        cause = "has no solution to show. Search for one with the `solve` command."
        raise FileError(Problem(os.fspath(name), cause))
    return read_replay(path)


@contextmanager
def blaming(document: Document, at: KeyPath) -> Iterator[None]:
    """A mod's code may raise anything for values that it did not expect."""
    try:
        yield
    except Exception as error:
        reason = error if isinstance(error, EngineError) else f"{type(error).__name__}: {error}"
        raise FileError(document.problem(at, f"cannot be laid out. {reason}")) from None
