"""Every problem of a level in one go, and the JSON Schema for levels."""

import warnings

from engine import FileError
from engine.ecs.registry import Kind, Registry
from engine.files.documents import read_document
from engine.files.json_schema import json_schema
from engine.files.levels import in_file_order
from games.picoputt.levels import LevelName, blaming, check_terrain, examine, level_path
from games.picoputt.losses import losses, spawn_all
from games.picoputt.model.components import Course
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
                for thing, entities in () if problems else spawned:
                    for loss in losses(thing, entities, terrain, _SAMPLES // len(spawned)):
                        warnings.warn(str(level.document.problem(thing.at, loss)), stacklevel=1)
        except FileError as error:
            problems += error.problems
        finally:
            world.close()
    if problems or not level:
        raise FileError(*in_file_order(problems))
    width, height = level.header.size
    count = len(level.things)
    return f"{level.header.name}, {width} × {height}, {count} thing{'s' * (count != 1)}"
