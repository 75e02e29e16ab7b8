"""The search: differential evolution over one putt, then over two, and so on up to par."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from engine import FileError
from engine.ecs import Replay
from engine.files.levels import Level
from engine.ui.host import Mapper, Pool
from engine.wave import Real
from games.picoputt.content.detectors import Detector
from games.picoputt.model.components import TURNS_PER_SECOND, Course
from games.picoputt.systems.strokes import MEASUREMENT_COST, PUTT_COST
from games.picoputt.tools.solve.rehearsal import hole_of
from games.picoputt.tools.solve.trial import GENES_PER_PUTT, Trial, Trials
from games.picoputt.tools.solve.workers import at_least_one, sharing

TRIALS = 600
SECONDS = 20

_POPULATION = 20
_PAR_IF_NONE = 3
_MOST_PUTTS = 5
# At once, at the hole, with the widest club on the ball.
_PLAIN_PUTT = (0.0, 0.5, 0.5, 1.0, 0.5)
_STRENGTH = 2
# The first putts call for a measurement if none nears a win, though one leaves much in the cup.
_UNSETTLED, _CAUGHT = 0.15, 1 / 3
# Its price, with the putts before and after it, and its times as shares of the round's.
_GATHERED_SCORE = 3 * PUTT_COST + MEASUREMENT_COST
_GATHER_TIMES = np.linspace(0.25, 0.6, 8).tolist()


@dataclass(frozen=True)
class Report:
    """How a search stands."""

    done: int
    total: int
    best_chance: float


class _Stop(Exception):
    """Leaves the optimiser in the middle of a generation."""


def search(
    level: Level[Course],
    name: str,
    *,
    pool: Pool,
    trials: int = TRIALS,
    seconds: int = SECONDS,
    workers: int | None = None,
    progress: Callable[[Report], object] = lambda _report: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Replay | None:
    """A round within par that wins within `seconds`, also with putts 2 % stronger or weaker.

    The replay calls its level `name`. The result is None if `trials` rounds find none, or once
    `cancelled()` is true, and it does not depend on the number of workers (by default one a
    core). Both callbacks run in the caller's thread, after each trial.

    Workers are spawned, so a script needs the usual `if __name__ == "__main__":` guard. With
    `workers=0` the trials run in this process, which no other thread may then use for a game.
    """
    trials, seconds = at_least_one(trials, "trials"), at_least_one(seconds, "seconds")
    hole, stages = hole_of(level), _stages(level)
    # More workers than trials at a time would only idle.
    with sharing(level, pool, workers, _POPULATION) as (portable, mapper):
        play = Trials(portable, name, hole, seconds * TURNS_PER_SECOND)
        state = _Search(play, mapper, trials, progress, cancelled)
        for index, genes in enumerate(stages):
            state.evolve(genes, until=trials * (index + 1) // len(stages))
            if state.best.solution or cancelled():
                break
    return state.best.solution


def _stages(level: Level[Course]) -> list[int]:
    """How many genes each stage has, the cheapest round first."""
    par = level.header.par or _PAR_IF_NONE
    parts = [thing.component for thing in level.things]
    manual = any(isinstance(part, Detector) and part.every is None for part in parts)
    stages = [
        putts * GENES_PER_PUTT + firings
        for putts in range(1, _MOST_PUTTS + 1)
        for firings in range(1 + manual)
        if putts * PUTT_COST + firings * MEASUREMENT_COST <= par
    ]
    if not stages:
        cause = "leaves no room for a putt. Make it 1 or more."
        raise FileError(level.document.problem(("par",), cause))
    return stages


@dataclass
class _Search:
    _play: Trials
    _mapper: Mapper
    _total: int
    _progress: Callable[[Report], object]
    _cancelled: Callable[[], bool]

    def __post_init__(self) -> None:
        self._random = np.random.default_rng(0)
        self._done = self._until = 0
        self._best_chance = 0.0
        self._best_genes: list[float] = []
        self.best = Trial(-1.0, 0.0)

    def evolve(self, genes: int, until: int) -> None:
        from scipy.optimize import differential_evolution

        self._until = until
        try:
            # The optimiser returns early if its whole population scores alike.
            while self._done < until:
                differential_evolution(
                    self._play,
                    [(0, 1)] * genes,
                    init=self._population(genes),
                    mutation=(0.4, 0.9),
                    rng=self._random,
                    polish=False,
                    updating="deferred",
                    workers=self._generation,
                )
        except _Stop:
            return

    def _population(self, genes: int) -> Real:
        """Half start as the best round so far does, or at first as a plain putt at the hole."""
        population = self._random.random((_POPULATION, genes))
        half = population[: _POPULATION // 2]
        if self._best_genes:
            kept = min(len(self._best_genes), genes - 1) // GENES_PER_PUTT * GENES_PER_PUTT
            half[:, :kept] = self._best_genes[:kept]
        else:
            half[:, :GENES_PER_PUTT] = _PLAIN_PUTT
            half[:, _STRENGTH] = np.linspace(0.2, 1, len(half))
        return population

    def _generation(self, _function: object, population: Iterable[Any]) -> list[float]:
        candidates = [genes.tolist() for genes in population]
        played = []
        for genes, trial in zip(candidates, self._mapper(self._play, candidates), strict=True):
            if trial.merit > self.best.merit:
                self.best, self._best_genes = trial, genes
            self._count(trial)
            played.append(trial)
        if self._done == _POPULATION and self._best_chance < _UNSETTLED:
            self._gather(*max(zip((trial.caught for trial in played), candidates, strict=True)))
        return [-trial.merit for trial in played]

    def _gather(self, caught: float, genes: list[float]) -> None:
        """A wide cup with little friction holds a wave for a minute before it settles."""
        if caught < _CAUGHT or (self._play.level.header.par or _PAR_IF_NONE) < _GATHERED_SCORE:
            return
        turns = [int(share * self._play.turns) for share in _GATHER_TIMES]
        for trial in self._mapper(partial(self._play.gather, genes), turns):
            if trial.solution:
                self.best = trial
            self._count(trial)

    def _count(self, trial: Trial) -> None:
        self._done += 1
        self._best_chance = max(self._best_chance, trial.chance)
        self._progress(Report(self._done, self._total, self._best_chance))
        if trial.solution or self._done >= self._until or self._cancelled():
            raise _Stop
