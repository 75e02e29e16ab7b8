"""Opening a world: for a level, for a replay, or bare for the editor and the checker."""

import os
from dataclasses import replace
from pathlib import Path

import esper

from engine import BackendError, FileError
from engine.ecs.entries import Kind
from engine.ecs.registry import Registry
from engine.ecs.replay import Origin, Replay
from engine.ecs.world import World, whole_number
from engine.errors import Problem
from engine.files.documents import Document, parse_document, read_document
from engine.files.levels import Level, Thing
from engine.notices import plain, plain_line
from engine.saves.replays import pictures_of
from engine.wave import Particle
from engine.wave.measurement import RULES
from engine.wave.solvers.backends import choose_backend
from games.picoputt.levels import check_terrain, gates_of, level_files, level_from, level_path
from games.picoputt.model.components import TURNS_PER_TICK, Ball, Blueprint, Course, Options

GAME = "picoputt"


def _laid_out(
    level: Level[Course], registry: Registry, backend: str, seed: int | None, *more: object
) -> World:
    course, seed = level.header, seed if seed is None else whole_number(seed, "seed")
    wave = Particle.open(course.size, course.drag, backend)
    blueprint = Blueprint([thing.spawn for thing in level.things], wave)
    gates = gates_of(level.document, registry)
    return World(registry, seed, TURNS_PER_TICK, (level, course, blueprint, gates, *more))


def open_world(
    level: Level[Course],
    registry: Registry,
    backend: str,
    seed: int | None,
    options: Options,
    name: str = "",
) -> World:
    """`name` is the level's name in the catalogue, if it was opened by that."""
    facts = {"backend": backend, "measurement": options.measurement, "practice": options.practice}
    name = name or plain_line(os.path.realpath(level.document.file))
    origin = Origin(GAME, name, level.document.text, facts, level.document.enclosed)  # type: ignore[arg-type]
    world = _laid_out(level, registry, backend, seed, options, origin)
    with world.closed_on_error():
        with world.active():
            wave_of(world).terrain.survey()
        check_terrain(level, wave_of(world).terrain)
        world.advance(0)
    return world


def bare_world(level: Level[Course], registry: Registry, spun: bool = False) -> World:
    """A world in which things can be spawned. Its wave belongs to no ball, and it never ticks."""
    ball = Thing(registry.get(Kind, "ball"), Ball((4, 4)), ())
    world = _laid_out(replace(level, things=(ball,)), registry, "numpy", 0, Options())
    with world.active():
        for entity, (_, wave) in esper.get_components(Ball, Particle):
            esper.remove_component(entity, Ball)
            if spun:
                wave.terrain.spins = 2
                wave.follow_terrain()
            wave.blank = False
    return world


def wave_of(world: World) -> Particle:
    """The ball's wave, for whatever looks on from outside the systems."""
    return world.resource(Particle)


def open_replay(replay: Replay, file: Path, registry: Registry, backend: str) -> World:
    """A world at the start of a replay. "auto" prefers the back end that made it."""
    measurement = replay.options.get("measurement", "joint")
    if measurement not in RULES:
        raise FileError(Problem(str(file), plain(f"has the unknown rule {measurement!r}.")))
    if backend == "auto":
        try:
            backend = choose_backend(str(replay.options.get("backend", backend)))
        except BackendError:
            backend = choose_backend("auto")
    try:
        document = document_of(replay, file, registry)
        options = Options(replay.options.get("practice") is True, str(measurement))
        return open_world(level_from(document, registry), registry, backend, replay.seed, options)
    except FileError as error:
        raise FileError(Problem(str(file), "its level cannot be used:"), *error.problems) from None


def document_of(replay: Replay, file: Path, registry: Registry) -> Document:
    """The level that a replay was played on."""
    if not replay.source:
        # A solution holds no text of its own, and lies beside its level.
        beside = file.with_suffix(".toml")
        return read_document(beside if beside.exists() else level_path(replay.level, registry))
    # In format 1, the path says where the level's pictures lie.
    path = level_files(registry).get(replay.level) or Path(plain(replay.level))
    document = parse_document(replay.source, str(path))
    pictures = pictures_of(replay, file)
    return replace(document, enclosed=pictures, sealed=bool(pictures) or replay.format > 1)
