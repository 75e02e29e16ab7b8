"""How often a building puzzle is won by placing its parts at random."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine import Command
from engine.ecs import Registry, World
from engine.files.levels import Level
from games.picoputt.model.bench import PLACE, REMOVE, Bench
from games.picoputt.model.components import Course, Options
from games.picoputt.session import open_world, wave_of
from games.picoputt.systems.building import bag, is_free
from games.picoputt.systems.runs import demands

_TURNS_A_LOOK = 20
# For the error of counting once a tick.
_SLACK = 0.02


@dataclass(frozen=True)
class Try:
    layout: list[Command]
    won: bool


def random_layout(world: World, random: np.random.Generator) -> list[Command]:
    """From as many parts as the best known score to the whole bag, on any pegs, at any angles."""
    course, rules = world.resource(Course), world.resource(Bench).rules
    xs, ys = (range(rules.pegs, side, rules.pegs) for side in course.size)
    with world.active():
        stock = [name for name, sort in bag().items() for _ in range(sort.count)]
        fewest = min(round(course.best or course.par or 1), len(stock))
        names = random.permutation(len(stock))[: random.integers(fewest, len(stock) + 1)]
        order = random.permutation(len(xs) * len(ys))
        pegs = filter(is_free, ((xs[n % len(xs)], ys[n // len(xs)]) for n in order))
        angles = (rules.notch * random.integers(360 // rules.notch, size=len(names))).tolist()
        return [
            Command(PLACE, {"part": stock[name], "at": list(peg), "angle": angle})
            for name, peg, angle in zip(names, pegs, angles, strict=False)
        ]


def _is_hopeless(world: World) -> bool:
    """Whether a limit has been passed, or too little of the wave is left to fill the goals."""
    trial, wave = world.resource(Bench).trials[-1], wave_of(world)
    with world.active():
        asked = list(demands())
    if any((demand.share or 0) > demand.most for demand in asked):
        return True
    left = 1 if wave.blank or trial.dud else wave.survival + sum(h.weight for h in trial.waiting)
    return sum(max(demand.least - (demand.share or 0), 0) for demand in asked) > left + _SLACK


def random_tries(
    level: Level[Course], registry: Registry, backend: str, seed: int
) -> Iterator[Try]:
    """It never ends."""
    random = np.random.default_rng(seed)
    with open_world(level, registry, backend, seed, Options()) as world:
        while True:
            with warnings.catch_warnings():
                # Three mirrors on top of each other are clamped, as they are for a player.
                warnings.filterwarnings("ignore", "The potential reached")
                world.advance(0, layout := random_layout(world, random))
                while not (world.resource(Bench).over or _is_hopeless(world)):
                    world.advance(_TURNS_A_LOOK)
            yield Try(layout, world.score.won)
            world.advance(0, [Command(REMOVE, {"at": each.args["at"]}) for each in layout])
