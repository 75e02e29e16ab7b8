"""The rounds that judge a hole, and the figures that come of them."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from engine.ecs import Replay
from engine.files.levels import Level
from games.picoputt.model.components import Ball, Course
from games.picoputt.tools.judge.golfer import PICK_UP, Golfer, Played, lump_of, peak_of
from games.picoputt.tools.judge.routes import Route, Stroke
from games.picoputt.tools.solve.rehearsal import hole_of, private_world

PARTS = ("time", "hand", "routes", "bot", "random")
BOT_STRENGTHS = (12.5, 25, 37.5, 50, 62.5, 75, 87.5, 100)
BOT_PAUSES = (1, 2.5, 5)
RANDOM_PUTTS, SHAKES, SEEDS = 200, 20, 50
LONGEST_ROUND, LONGEST_SETTLING = 60, 10


@dataclass(frozen=True)
class Outing:
    """One round to be played, in this process or in a worker."""

    level: Level[Course]
    plan: Route | Replay
    patience: float
    seed: int = 1
    shake: int | None = None
    from_peak: bool = False

    def play(self) -> Played:
        hand = None if self.shake is None else np.random.default_rng(self.shake)
        seed = self.plan.seed if isinstance(self.plan, Replay) else self.seed
        with private_world(self.level, seed) as world:
            golfer = Golfer(world, self.patience, hand)
            if isinstance(self.plan, Replay):
                return golfer.repeat(self.plan)
            return golfer.follow(self.plan, peak_of if self.from_peak else lump_of)


@dataclass(frozen=True)
class Figure:
    part: str
    passed: bool | None
    """None where it only informs."""
    text: str
    values: dict[str, Any]


def _in_turn(outings: Sequence[Outing]) -> Iterable[Played]:
    return map(Outing.play, outings)


@dataclass(frozen=True)
class Judge:
    """Each of `PARTS` is a method that yields figures."""

    level: Level[Course]
    par: float
    solution: Replay | None
    known: Mapping[str, Route]
    patience: float
    play_all: Callable[[Sequence[Outing]], Iterable[Played]] = _in_turn

    def _play(self, plans: Iterable[Route | Replay], **keys: Any) -> list[Played]:
        outings = [
            Outing(self.level, plan, self.patience, seed, **keys)
            for seed, plan in enumerate(plans, 1)
        ]
        return list(self.play_all(outings))

    def _fair(self, plan: Route | Replay, tries: int) -> int:
        outings = [Outing(self.level, plan, self.patience, n + 1, n) for n in range(tries)]
        return sum(each.won and each.score <= self.par + 1 for each in self.play_all(outings))

    def time(self) -> Iterator[Figure]:
        if self.solution is None:
            yield Figure("time", False, "There is no solution. Save one with `solve`.", {})
            return
        [it] = self._play([self.solution])
        quick = it.seconds < LONGEST_ROUND and it.settling <= LONGEST_SETTLING
        text = (
            f"The solution scores {it.score:g} against a par of {self.par:g}, and wins after "
            f"{it.seconds:.1f} s, {it.settling:.1f} s after its last stroke."
        )
        passed = it.won and it.score <= self.par and quick
        yield Figure("time", passed, text if it.won else "The solution does not win.", vars(it))

    def hand(self, tries: int = SHAKES) -> Iterator[Figure]:
        if self.solution:
            fair = self._fair(self.solution, tries)
            text = f"Shaken by a hand, the solution is within par + 1 in {fair} of {tries} tries."
            yield Figure("hand", 2 * fair >= tries, text, {"fair": fair, "tries": tries})

    def routes(self, tries: int = SHAKES, seeds: int = SEEDS) -> Iterator[Figure]:
        means: dict[bool, list[float]] = {False: [], True: []}
        for name, route in self.known.items():
            rounds = self._play([route])
            if rounds[0].chancy:
                rounds = self._play([route] * seeds)
            mean = fmean(each.counted(self.par) for each in rounds)
            means[route.measures].append(mean)
            fair, count = self._fair(route, tries), len(rounds)
            scores = f"averages {mean:.2f} over {count} seeds" if count > 1 else f"scores {mean:g}"
            text = (
                f"{name!r} {scores if any(each.won for each in rounds) else 'does not win'}. "
                f"Shaken, it is within par + 1 in {fair} of {tries} tries."
            )
            values = {"name": name, "mean": mean, "seeds": count, "fair": fair, "tries": tries}
            yield Figure("routes", None, text, values | {"measures": route.measures})
        if means[True]:
            measuring, plain = min(means[True]), min(means[False], default=self.par + PICK_UP)
            text = (
                f"Measuring {'pays' if measuring < plain else 'does not pay'}: {measuring:.2f}, "
                f"against {plain:.2f} {'without' if means[False] else 'for picking up'}."
            )
            yield Figure("routes", None, text, {"measuring": measuring, "without": plain})

    def bot(
        self, strengths: Sequence[float] = BOT_STRENGTHS, pauses: Sequence[float] = BOT_PAUSES
    ) -> Iterator[Figure]:
        hole = hole_of(self.level).at
        habits = [(strength, pause) for strength in strengths for pause in pauses]
        plans = [
            Route("", tuple(Stroke(pause * bool(n), strength, hole) for n in range(int(self.par))))
            for strength, pause in habits
        ]
        rounds = self._play(plans, from_peak=True)
        pars = [habit for habit, each in zip(habits, rounds, strict=True) if each.won]
        text = f"A bot that putts at the hole makes par in {len(pars)} of {len(habits)} rounds."
        text += "".join(f" {strength:g} % every {pause:g} s does." for strength, pause in pars[:3])
        yield Figure("bot", not pars, text, {"pars": pars, "tries": len(habits)})

    def random(self, tries: int = RANDOM_PUTTS) -> Iterator[Figure]:
        putts = [self._random_putt(np.random.default_rng(n)) for n in range(tries)]
        rounds = self._play(Route("", (putt,)) for putt in putts)
        wins = [putt for putt, each in zip(putts, rounds, strict=True) if each.won]
        text = f"Of {tries} random single putts, {len(wins)} won."
        text += "".join(f" {it.strength:g} % at {it.angle:g}° did." for it in wins[:3])
        yield Figure("random", not wins, text, {"wins": [*map(vars, wins)], "tries": tries})

    def _random_putt(self, random: np.random.Generator) -> Stroke:
        [ball] = [each.component for each in self.level.things if isinstance(each.component, Ball)]
        club = random.uniform(*self.level.header.club_radii)
        off = cmath.rect(random.normal(0, club / 4), random.uniform(0, math.pi))
        return Stroke(
            wait=round(3 * random.random() ** 3, 2),
            strength=round(random.uniform(5, 100)),
            angle=round(random.uniform(-180, 180)),
            club=club,
            at=(round(ball.at[0] + off.real, 1), round(ball.at[1] + off.imag, 1)),
        )
