"""Recording rounds, and opening recorded ones."""

from contextlib import closing
from pathlib import Path

from engine import BackendError, FileError
from engine.ecs.registry import Registry
from engine.ecs.replay import Playback, Replay, record
from engine.ecs.world import World
from engine.errors import Problem
from engine.files.documents import parse_document, read_document
from engine.files.levels import Level
from engine.notices import plain
from engine.wave.measurement import RULES
from engine.wave.solvers.backends import choose_backend
from games.picoputt.levels import LevelName, level_files, level_from, level_path
from games.picoputt.model.components import Options, Progress
from games.picoputt.session import catch_up, open_world

GAME = "picoputt"


def replay_of(world: World, level: LevelName, backend: str) -> Replay:
    options, progress = world.resource(Options), world.resource(Progress)
    document = world.resource(Level).document
    known = str(level).lower() in level_files(world.registry)
    return record(
        world,
        game=GAME,
        level=str(level).lower() if known else str(Path(document.file).resolve()),
        source=document.text,
        options={
            "backend": backend,
            "measurement": options.measurement,
            "practice": options.practice,
        },
        score=progress.score,
        won=progress.won,
    )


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
    # The path only says where the level's pictures lie.
    path = level_files(registry).get(replay.level) or Path(plain(replay.level))
    try:
        # A solution holds no text of its own, and lies beside its level.
        beside = file.with_suffix(".toml")
        document = (
            parse_document(replay.source, str(path))
            if replay.source
            else read_document(beside if beside.exists() else level_path(replay.level, registry))
        )
        options = Options(replay.options.get("practice") is True, str(measurement))
        return open_world(level_from(document, registry), registry, backend, replay.seed, options)
    except FileError as error:
        raise FileError(Problem(str(file), "its level cannot be used:"), *error.problems) from None


def check_replay(replay: Replay, world: World) -> str:
    """Play it to its end, and return the result in words. It raises if the record is untrue."""
    with closing(world):
        playback = Playback(replay, world)
        playback.advance(playback.left)
        catch_up(world)
        progress = world.resource(Progress)
        return playback.verdict(progress.score, progress.won)
