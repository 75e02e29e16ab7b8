"""A building puzzle's run: counting where the wave ends up, and judging that.

No dice are thrown. Where a detector could say yes or no, both histories are played, one after
the other, and their probabilities are added. So a share is exact, and a layout wins or does not.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import esper
import numpy as np

from engine import Tick, find_resource, resource
from engine.wave import TURN_TIME, Absorption, Particle, Pose, Profile, Real
from games.picoputt.content.goals import RATE, Bomb, Goal, catchers
from games.picoputt.content.parts import Sensor
from games.picoputt.model.components import (
    TURNS_PER_SECOND,
    TURNS_PER_TICK,
    Course,
    Progress,
    Series,
)
from games.picoputt.model.workshop import Bench, History, Missed, Sending

# A history ends when so little of the wave is left. A detector waits for twice as much.
_SPENT = 0.01
# Far smaller amplitudes have denormal squares, which take many times as long.
_FAINTEST = 1e-12
_ONE_SPIN = np.eye(2, dtype=np.float32)


@dataclass
class Intake:
    """The share of each of its cells' probability that a goal or a bomb takes in a tick."""

    cells: tuple[slice, slice]
    weights: Real


class Demand(NamedTuple):
    """One thing that a puzzle asks, in shares of 1. `share` is None until its trial begins."""

    entity: int
    name: str
    share: float | None
    least: float
    most: float
    dud: bool = False

    @property
    def title(self) -> str:
        return self.name + (" with a dud" if self.dud else "")

    @property
    def met(self) -> bool:
        return self.share is not None and self.least <= self.share <= self.most


def demands() -> Iterator[Demand]:
    shares = {trial.dud: trial.shares for trial in resource(Bench).trials}
    bombs = bool(esper.get_component(Bomb))
    for dud in (True, False):
        for entity, it, name in catchers():
            share = shares[dud].get(entity, 0.0) if dud in shares else None
            least = it.at_least / 100 if isinstance(it, Goal) else 0
            if not dud:
                yield Demand(entity, name, share, least, it.at_most / 100)
            elif bombs and isinstance(it, Goal) and it.dud_at_most < 100:
                yield Demand(entity, name, share, 0, it.dud_at_most / 100, dud=True)


def percent(demand: Demand) -> str:
    """Rounded towards failure, so that a miss never reads as enough."""
    tenths = 1000 * (demand.share or 0)
    return f"{(math.ceil(tenths) if tenths > 1000 * demand.most else math.floor(tenths)) / 10:.1f}%"


def shortfall() -> str:
    """Why the run has not won, or nothing if it has."""
    return " ".join(_miss(demand) for demand in demands() if not demand.met)


def _miss(demand: Demand) -> str:
    short = (demand.share or 0) < demand.least
    limit = f"it needs {100 * demand.least:g}" if short else f"its limit is {100 * demand.most:g}"
    return f"{demand.title} got {percent(demand)} of the wave, but {limit}%."


def loss_per_tick(wave: Particle) -> Real:
    """The share of each cell's probability that is absorbed, by spin if the spins differ."""
    lost: Real = -TURNS_PER_TICK * np.expm1(-TURN_TIME * wave.terrain.landscape.absorption)
    return lost


def back_to_tee(dud: bool = True) -> None:
    resource(Particle).blank, resource(Progress).turn = True, 0
    resource(Series).rows.clear()
    for _, (_, absorption) in esper.get_components(Bomb, Absorption):
        absorption.gain = 0.0 if dud else RATE


def begin_trial(_tick: Tick) -> None:
    """Before the wave meets the terrain, since a bomb is a dud in the first trial."""
    if (bench := find_resource(Bench)) and not bench.trials:
        back_to_tee()
        bench.trials.append(Sending(dud=bool(esper.get_component(Bomb))))


def _painted(entity: int, profile: Profile, only: int | None) -> tuple[tuple[slice, slice], Real]:
    """For one spin alone it is [spin, y, x]."""
    region, values = profile.paint(resource(Course).size, esper.try_component(entity, Pose))
    return region.cells, values if only is None else np.multiply.outer(_ONE_SPIN[only], values)


def _count(trial: Sending, wave: Particle) -> None:
    if not trial.shares:
        lost, rates = loss_per_tick(wave), wave.terrain.landscape.absorption
        for entity, _, _ in catchers():
            own = esper.component_for_entity(entity, Absorption)
            cells, depth = _painted(entity, own.profile, own.only)
            # Where absorbers overlap, each takes its part of what is lost.
            weights = lost[..., *cells] * own.gain * depth / np.maximum(rates[..., *cells], 1e-12)
            esper.add_component(entity, Intake(cells, weights))
    chances = np.maximum(abs(wave.solver.read()), _FAINTEST) ** 2
    trial.exposure = trial.exposure + chances * (np.float32(wave.survival) / chances.sum())
    for entity, intake in esper.get_component(Intake):
        trial.shares[entity] = float(np.sum(trial.exposure[..., *intake.cells] * intake.weights))


def _ask_detectors(trial: Sending, wave: Particle) -> None:
    """Each asks once, when it holds the most of the wave. The no goes on, and the yes waits."""
    for entity, sensor in sorted(esper.get_component(Sensor), key=lambda each: each[0]):
        if entity in trial.answers:
            continue
        before, survival = trial.inside.get(entity, 0), wave.survival
        trial.inside[entity] = inside = wave.chance_in(sensor.region, sensor.only) * survival
        if not 2 * _SPENT < inside < before:
            continue
        if inside > (1 - 1e-4) * survival:
            trial.answers[entity] = True
            continue
        cells, depth = _painted(entity, sensor.region, sensor.only)
        yes, no = np.zeros_like(wave.psi), wave.psi.copy()
        yes[..., *cells] = no[..., *cells] * np.sin(np.pi / 2 * depth)
        no[..., *cells] *= np.cos(np.pi / 2 * depth)
        turn = resource(Progress).turn
        trial.waiting.append(History(yes, inside, turn, trial.answers | {entity: True}))
        trial.answers[entity] = False
        wave.load(no, survival - inside)


def follow_run(tick: Tick) -> None:
    if (bench := find_resource(Bench)) is None:
        return
    trial, wave, progress = bench.trials[-1], resource(Particle), resource(Progress)
    if not bench.over and tick.every(TURNS_PER_TICK):
        wave.advance(0)  # On a GPU the survival would otherwise be a tick old.
        _count(trial, wave)
        _ask_detectors(trial, wave)
        if (
            late := wave.survival
        ) < _SPENT or progress.turn >= bench.rules.seconds * TURNS_PER_SECOND:
            trial.late += late
            _next_history(tick, bench, wave)
    goals = () if trial.dud else esper.get_component(Goal)
    progress.p_win = sum(trial.shares.get(entity, 0) for entity, goal in goals if goal.at_least)


def _next_history(tick: Tick, bench: Bench, wave: Particle) -> None:
    if (trial := bench.trials[-1]).waiting:
        psi, weight, resource(Progress).turn, trial.answers = trial.waiting.pop()
        trial.inside = {}
        wave.load(psi, weight)
    elif trial.dud:
        back_to_tee(dud=False)
        bench.trials.append(Sending())
    else:
        bench.over = True
        if reason := shortfall():
            tick.emit(Missed(reason))
        else:
            tick.win()
