"""What the player does to the ball: putting and measuring."""

import math
from collections.abc import Mapping
from typing import Any

import esper

from engine import CommandError, Point, Tick, resource
from engine.wave import Particle
from engine.wave.measurement import RULES, Outcome, collapsed
from engine.wave.solvers.protocol import Putt
from games.picoputt.model.components import MAX_PUTT, Ball, Club, Course, Options, Progress
from games.picoputt.model.events import Measured, Putted

PUTT_COST, MEASUREMENT_COST = 1.0, 0.5

_FURTHEST = 1e6
# Room for rounding, so that a putt scaled to exactly its limit is accepted.
_ROUNDING = 1 + 1e-6


def _number(value: Any) -> float:
    try:
        return math.nan if isinstance(value, str | bytes | bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _pair(value: Any, name: str) -> Point:
    try:
        x, y = map(_number, value)
    except (TypeError, ValueError):
        x = y = math.nan
    if not (abs(x) <= _FURTHEST and abs(y) <= _FURTHEST):
        raise CommandError(f"A putt's {name} must be two finite numbers (x, y), not {value!r}.")
    return (x, y)


def _radius(value: Any) -> float:
    least, most = resource(Course).club_radii
    if not least / _ROUNDING <= _number(value) <= most * _ROUNDING:
        raise CommandError(
            f"The club's radius must be from {least:g} to {most:g} on this course, not {value!r}."
        )
    return float(value)


def club() -> Club:
    return esper.get_component(Club)[0][1]


def read_putt(args: Mapping[str, Any]) -> Putt:
    """Check a putt command's arguments."""
    radius = args.get("radius")
    putt = Putt(
        _pair(args.get("at"), "position"),
        _pair(args.get("momentum"), "momentum"),
        club().radius if radius is None else _radius(radius),
    )
    if putt.strength > MAX_PUTT * _ROUNDING:
        raise CommandError(
            f"A putt's momentum can be at most {MAX_PUTT} in size, not {putt.strength:g}."
        )
    return putt


def resize_club(tick: Tick) -> None:
    for command in tick.sent("club"):
        club().radius = _radius(command.args.get("radius"))


def putt_ball(tick: Tick) -> None:
    for command in tick.sent("putt"):
        if (putt := read_putt(command.args)).strength:
            resource(Particle).putt(putt)
            resource(Progress).score += PUTT_COST
            tick.emit(Putted(putt))


def measure_ball(tick: Tick) -> None:
    for _ in tick.sent("measure"):
        particle, sigma = resource(Particle), esper.get_component(Ball)[0][1].sigma
        free, rule = particle.terrain.landscape.free, RULES[resource(Options).measurement]
        drawn = rule(particle.psi, sigma, free, tick.random("measurement"))
        x, y, px, py = tick.settle("measurement", *drawn.position, *drawn.momentum)
        outcome = Outcome((x, y), (px, py))
        particle.load(collapsed(outcome, sigma, free))
        resource(Progress).score += MEASUREMENT_COST
        tick.emit(Measured(outcome))
