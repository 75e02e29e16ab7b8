"""Opening a world: for a mode or a puzzle, or for a replay."""

from pathlib import Path

from engine import CommandError, EngineError, FileError
from engine.ecs.registry import Registry
from engine.ecs.replay import Origin, Replay
from engine.ecs.world import World
from engine.errors import Problem
from engine.files.documents import parse_document
from engine.notices import plain, plain_line
from games.quantris import plugin
from games.quantris.content.modes import Mode
from games.quantris.model import Puzzle
from games.quantris.puzzles import puzzle_from, puzzle_name

GAME = "quantris"


def open_world(
    mode: str = "classic",
    seed: int | None = None,
    puzzle: Puzzle | None = None,
    registry: Registry | None = None,
) -> World:
    registry = registry or plugin.registry()
    rules = registry.get(Mode, mode)
    if rules.needs_puzzle != (puzzle is not None):
        raise CommandError(f"The {mode} mode {'takes no' if puzzle else 'needs a'} puzzle.")
    level = (puzzle_name(puzzle, registry) or plain_line(puzzle.path.stem)) if puzzle else mode
    origin = Origin(GAME, level, puzzle.source if puzzle else "", {"mode": mode})
    world = World(registry, seed, singletons=filter(None, (rules, puzzle, origin)))
    with world.closed_on_error():
        world.advance(0)
    return world


def open_replay(replay: Replay, file: Path, registry: Registry) -> World:
    try:
        document = parse_document(replay.source, plain(replay.level))
        puzzle = puzzle_from(document, registry) if replay.source else None
        return open_world(
            str(replay.options.get("mode", replay.level)), replay.seed, puzzle, registry
        )
    except EngineError as error:
        raise FileError(Problem(str(file), f"its game cannot be set up: {error}")) from None
