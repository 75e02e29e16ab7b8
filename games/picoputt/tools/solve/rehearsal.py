"""Playing a round with no window, to see how near it comes to a win."""

import importlib.util
from dataclasses import replace
from typing import NamedTuple

from engine import FileError
from engine.ecs import Replay, World
from engine.ecs.replay import Cue, Playback, cues_of
from engine.ecs.tick import Streams
from engine.files.levels import Level
from games.picoputt.levels import is_puzzle
from games.picoputt.model.components import TURNS_PER_SECOND, Course, Hole, Options, Progress
from games.picoputt.plugin import registry
from games.picoputt.session import GAME, open_world

# A hand is not exact, so a solution must also win with its putts scaled by these.
STRENGTHS = (0.98, 1.02)
# Back ends and processors differ by a percent or two, so a bare ½ would not do.
SAFE_CHANCE = 0.53
GLANCE = TURNS_PER_SECOND // 10


class Peak(NamedTuple):
    """The highest P(win) of a rehearsal, and when it came."""

    chance: float
    turn: int


def private_world(level: Level[Course], seed: int) -> World:
    # Never gl: worker processes would only queue for the one GPU.
    backend = "cpu" if importlib.util.find_spec("numba") else "numpy"
    return open_world(level, registry(), backend, seed, Options())


def hole_of(level: Level[Course]) -> Hole:
    for thing in level.things:
        if isinstance(thing.component, Hole):
            return thing.component
    if is_puzzle(level):
        raise FileError(level.document.problem((), "is a building puzzle. Only --judge suits it."))
    raise FileError(level.document.problem((), "has no [hole], so it cannot be won. Add one."))


def solution_of(world: World, name: str, steps: int) -> Replay:
    """The round so far, without its level's text, since a solution lies beside that."""
    outcomes = {stream: tuple(each) for stream, each in world.resource(Streams).outcomes.items()}
    return Replay(
        game=GAME,
        level=name,
        seed=world.seed,
        steps=steps,
        score=world.score.points,
        outcomes=outcomes,
        commands=cues_of(world),
    )


def scaled(replay: Replay, strength: float) -> Replay:
    """The same round with every putt's momentum multiplied."""

    def scale(cue: Cue) -> Cue:
        if cue.action != "putt":
            return cue
        momentum = [strength * part for part in cue.args["momentum"]]
        return replace(cue, args={**cue.args, "momentum": momentum})

    return replace(replay, commands=tuple(map(scale, replay.commands)))


def rehearse(level: Level[Course], replay: Replay) -> Peak:
    """Play until the replay ends or P(win) is safely past ½."""
    peak = Peak(0.0, 0)
    with private_world(level, replay.seed) as world:
        playback = Playback(replay, world)
        while world.clock.now < replay.steps and peak.chance < SAFE_CHANCE:
            playback.advance(min(GLANCE, replay.steps - world.clock.now))
            if (chance := world.resource(Progress).p_win) > peak.chance:
                peak = Peak(chance, world.clock.now)
    return peak
