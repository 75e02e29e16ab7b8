"""Judging a building puzzle: by its solution, and by placing its parts at random."""

import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

import numpy as np

from engine import Command
from engine.ecs import Replay, World
from engine.ecs.replay import Playback
from engine.files.levels import Level
from games.picoputt.model.components import Course
from games.picoputt.model.workshop import PLACE, REMOVE, RUN, Bench
from games.picoputt.session import wave_of
from games.picoputt.systems.building import bag, is_free
from games.picoputt.systems.runs import demands
from games.picoputt.tools.judge.figures import Figure
from games.picoputt.tools.solve.rehearsal import private_world

PUZZLE_PARTS = ("time", "random")
# With no win in so many, the chance is under 1 % with 95 % confidence.
RANDOM_LAYOUTS = 300
_TURNS_A_LOOK = 20
# For the error of counting once a tick.
_SLACK = 0.02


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
    level: Level[Course], seed: int = 1
) -> Generator[tuple[list[Command], bool], None, None]:
    """Layouts without end, each with whether it won."""
    random = np.random.default_rng(seed)
    with private_world(level, seed) as world:
        while True:
            with warnings.catch_warnings():
                # Three mirrors on top of each other are clamped, as they are for a player.
                warnings.filterwarnings("ignore", "The potential reached")
                world.advance(0, [*(layout := random_layout(world, random)), Command(RUN)])
                while not (world.resource(Bench).over or _is_hopeless(world)):
                    world.advance(_TURNS_A_LOOK)
            yield layout, world.score.won
            world.advance(0, [Command(REMOVE, {"at": each.args["at"]}) for each in layout])


@dataclass(frozen=True)
class PuzzleJudge:
    """Each of `PUZZLE_PARTS` is a method that yields figures."""

    level: Level[Course]
    par: float
    solution: Replay | None
    on_try: Callable[[], object] = lambda: None

    def time(self) -> Iterator[Figure]:
        if self.solution is None:
            text = "There is no solution. Win it, and copy the replay beside it as NAME.json."
            yield Figure("time", False, text, {})
            return
        with private_world(self.level, self.solution.seed) as world:
            Playback(self.solution, world).advance(self.solution.steps)
            won, score = world.score.won, world.score.points
        text = f"The solution scores {score:g} against a par of {self.par:g}."
        text = text if won else "The solution does not win."
        yield Figure("time", won and score <= self.par, text, {"won": won, "score": score})

    def random(self, tries: int = RANDOM_LAYOUTS) -> Iterator[Figure]:
        wins = []
        with closing(random_tries(self.level)) as outcomes:
            for layout, won in islice(outcomes, tries):
                if won:
                    wins.append([dict(command.args) for command in layout])
                self.on_try()
        text = f"Of {tries} random layouts, {len(wins)} won: {len(wins) / tries:.1%}."
        yield Figure("random", 100 * len(wins) < tries, text, {"wins": wins, "tries": tries})
