"""Every problem of a level in one go, and the JSON Schema for levels."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from engine import EngineError, FileError, add_resource
from engine.ecs.registry import Kind, Registry
from engine.ecs.world import World
from engine.files.documents import Document, KeyPath, read_document
from engine.files.json_schema import json_schema
from engine.files.levels import Level, in_file_order
from engine.tools.check import run_check
from engine.wave.terrain import Terrain
from games.picoputt.levels import LevelName, check_terrain, examine, level_path
from games.picoputt.model.components import Course, HoleState, Options
from games.picoputt.plugin import registry
from games.picoputt.systems.course import lay_out

HEADER_NOTES = {
    "format": "The version of this format.",
    "name": "Shown to the player. Without one it is the file's name.",
    "par": "The score to beat.",
    "size": "The grid's width and height in cells, each from 8 to 8192.",
    "drag": "The rate at which momentum decays.",
    "hint": "Shown before the first stroke.",
    "explanation": "Shown after a win.",
}


def run(args: argparse.Namespace) -> int:
    kinds = registry()
    return run_check(args, lambda name: check_level(name, kinds), lambda: level_schema(kinds))


def level_schema(kinds: Registry) -> str:
    return json_schema("picoputt level", Course, kinds.all(Kind).values(), ["ball"], HEADER_NOTES)


def check_level(name: LevelName, kinds: Registry) -> str:
    """A few words about a sound level. Unlike loading, it lays out what it can of a faulty one."""
    level, problems = examine(read_document(level_path(name, kinds)), kinds)
    if level:
        world = bare_world(level, kinds)
        try:
            with world.active():
                for thing in level.things:
                    try:
                        with blaming(level.document, thing.at):
                            thing.spawn()
                    except FileError as error:
                        problems += error.problems
                with blaming(level.document, ()):
                    world.resource(Terrain).survey()
                check_terrain(level, world.resource(Terrain))
        except FileError as error:
            problems += error.problems
        finally:
            world.close()
    if problems or not level:
        raise FileError(*in_file_order(problems))
    width, height = level.header.size
    count = len(level.things)
    return f"{level.header.name}, {width} × {height}, {count} thing{'s' * (count != 1)}"


def bare_world(level: Level[Course], kinds: Registry) -> World:
    """An empty world in which things can be spawned. It has no solver, and never ticks."""
    world, course = World(kinds, seed=0), level.header
    with world.active():
        for value in (course, Options(), HoleState(), Terrain(course.size, course.drag)):
            add_resource(value)
        add_resource(replace(level, things=()))
        lay_out()
        add_resource(level)
    return world


@contextmanager
def blaming(document: Document, at: KeyPath) -> Iterator[None]:
    """A mod's code may raise anything for values that it did not expect."""
    try:
        yield
    except Exception as error:
        reason = error if isinstance(error, EngineError) else f"{type(error).__name__}: {error}"
        raise FileError(document.problem(at, f"cannot be laid out. {reason}")) from None
