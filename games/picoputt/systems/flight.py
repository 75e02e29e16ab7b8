"""Letting time pass for the wave, and judging the result."""

import esper

from engine import Tick, resource
from engine.wave import Particle
from games.picoputt.model.components import WINNING_CHANCE, Ball, Progress


def evolve_wave(tick: Tick) -> None:
    for _, (_, wave) in esper.get_components(Ball, Particle):
        wave.advance(tick.steps)
    resource(Progress).turn += tick.steps


def check_win(tick: Tick) -> None:
    for _, (_, wave) in esper.get_components(Ball, Particle):
        resource(Progress).p_win = chance = wave.chance_of_target
        if chance >= WINNING_CHANCE and not wave.blank:
            tick.win()
