"""Every problem of a level in one go, the JSON Schema for levels, and checking a replay."""

import warnings

from engine import FileError
from engine.ecs import Kind, Registry, Replay, World
from engine.files.documents import read_document
from engine.files.json_schema import json_schema
from engine.files.levels import Level, in_file_order
from engine.notices import counted
from engine.tools.check import changed, confirm_aloud
from games.picoputt.levels import (
    PROSE,
    LevelName,
    blaming,
    check_terrain,
    examine,
    level_files,
    level_path,
    load_level,
)
from games.picoputt.losses import losses, spawn_all
from games.picoputt.model.components import Course, Options
from games.picoputt.session import bare_world, wave_of

# Between the cells, for all of a level's things together.
_SAMPLES = 4_000_000


def level_schema(kinds: Registry) -> str:
    return json_schema("picoputt level", Course, kinds.all(Kind).values(), ["ball"])


def check_level(name: LevelName, kinds: Registry) -> str:
    """A few words about a sound level. Unlike loading, it lays out what it can of a faulty one.

    It warns of whatever the grid cannot hold.
    """
    level, problems = examine(read_document(level_path(name, kinds)), kinds)
    if level:
        world = bare_world(level, kinds)
        spawned = []
        try:
            with world.active():
                for thing in level.things:
                    try:
                        with blaming(level.document, thing.at):
                            spawned.append((thing, spawn_all(thing)))
                    except FileError as error:
                        problems += error.problems
                with blaming(level.document, ()):
                    (terrain := wave_of(world).terrain).survey()
                check_terrain(level, terrain)
                if not problems:
                    for thing, entities in spawned:
                        for loss in losses(thing, entities, terrain, _SAMPLES // len(spawned)):
                            warnings.warn(str(level.document.problem(thing.at, loss)), stacklevel=1)
        except FileError as error:
            problems += error.problems
        finally:
            world.close()
    if problems or not level:
        raise FileError(*in_file_order(problems))
    width, height = level.header.size
    return f"{level.header.name}, {width} × {height}, {counted(len(level.things), 'thing')}"


def check_replay(replay: Replay, world: World) -> str:
    """What a replay plays to in its new world, and what keeps that from being a fair score."""
    played, options = world.resource(Level).document, world.resource(Options)
    differences, where = [], ""
    if (name := replay.level.strip().lower()) in level_files(world.registry):
        differences += changed(
            f"level {name!r}", played, lambda: load_level(name, world.registry).document, PROSE
        )
    else:
        where = f", on a level of its own, {replay.level[-200:]!r}"
    if options.practice:
        differences.append("It was a practice round, in which strokes can be taken back.")
    if options.measurement != Options().measurement:
        differences.append(f"It uses the {options.measurement!r} measurement rule.")
    return confirm_aloud(replay, world, differences, where)
