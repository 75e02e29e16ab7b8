"""A potential and a state that a program has given as arrays."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import esper
import numpy as np

from engine import Tick, despawn, resource
from engine.wave import TURN_TIME, Field, Particle, Profile, Real
from games.picoputt.model.components import Ball, Progress

# What the terrain holds on either side of the wave's datum.
REACH = 4.0


@dataclass
class GivenPotential:
    at: Callable[[float], Real]
    """Its values at a time, as [y, x] or [spin, y, x]."""
    changing: bool
    values: Real | None = None
    time: float | None = None
    """The time of `values`."""
    bearers: list[int] = field(default_factory=list)
    """The entities that have its fields."""


@dataclass
class GivenState:
    """It takes the place of the packet on the tee."""

    psi: Any


def table(values: Real) -> Profile:
    """The profile that has these values in the cells of the whole grid."""

    def look_up(x: Real, y: Real) -> Real:
        if x.shape == values.shape:
            return values
        rows, columns = values.shape
        found: Real = values[y.astype(int).clip(0, rows - 1), x.astype(int).clip(0, columns - 1)]
        return found

    return Profile(look_up)


def span(values: Real, free: Any) -> tuple[float, float]:
    """The least and the greatest outside the walls."""
    low, high = values.min(where=free, initial=np.inf), values.max(where=free, initial=-np.inf)
    return float(low), float(high)


def follow_arrays(tick: Tick) -> None:
    for _, (_, wave) in esper.get_components(Ball, Particle):
        if wave.blank:
            wave.datum = 0.0
        for _, given in esper.get_component(GivenPotential):
            # The value at the middle of each turn makes the error one of second order.
            time = (resource(Progress).turn + tick.steps / 2) * TURN_TIME * given.changing
            if given.changing:
                tick.stride = 1
            if given.time != time:
                again = given.time is not None
                given.values, given.time = given.at(time), time
                _meet(wave, given.bearers, given.values, again)
        if wave.blank:
            for _, state in esper.get_component(GivenState):
                wave.load(state.psi)


def _meet(wave: Particle, bearers: list[int], values: Real, again: bool) -> None:
    if wave.blank:
        wave.terrain.survey()
    landscape = wave.terrain.landscape
    # Half a step of the old potential is in the solver's state, so ψ must be loaded again.
    # That also clears the drag's potential, which cannot be done at every turn.
    reload = not wave.blank and not (again and landscape.drag.any())
    low, high = span(values, landscape.free)
    if reload:
        psi, survival = wave.psi, wave.survival
        # The steps are most exact where energies are counted from the wave's own level.
        weights = psi.real**2 + psi.imag**2
        wave.datum = low + float(np.sum((values - low) * weights))
    elif wave.blank:
        wave.datum = low
    wave.datum = min(max(wave.datum, low, high - REACH), high, low + REACH)
    heights = np.where(landscape.free, values - wave.datum, 0).clip(-REACH, REACH)
    parts = [(None, heights)] if heights.ndim == 2 else list(enumerate(heights))
    while len(bearers) < len(parts):
        bearers.append(esper.create_entity())
    while len(bearers) > len(parts):
        despawn(bearers.pop())
    for entity, (spin, part) in zip(bearers, parts, strict=True):
        esper.add_component(entity, Field(table(part), only=spin))
    wave.follow_terrain()
    if reload:
        wave.load(psi, survival)
