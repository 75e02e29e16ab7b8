"""Letting time pass for the wave, and judging the result."""

from engine import Tick, resource
from engine.wave import Particle
from games.picoputt.model.components import WINNING_CHANCE, Progress
from games.picoputt.model.events import Won


def evolve_wave(tick: Tick) -> None:
    resource(Particle).advance(tick.steps)
    resource(Progress).turn += tick.steps


def check_win(tick: Tick) -> None:
    progress = resource(Progress)
    progress.p_win = resource(Particle).chance_of_target
    if progress.p_win >= WINNING_CHANCE and not progress.won:
        progress.won = True
        tick.emit(Won(progress.score))
