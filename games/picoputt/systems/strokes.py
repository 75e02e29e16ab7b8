"""What the player does to the ball: putting and measuring."""

import math
from collections.abc import Mapping
from typing import Any

import esper

from engine import CommandError, Point, Score, Tick, resource
from engine.wave import Particle, Putt
from games.picoputt.model.components import MAX_PUTT, Ball, Club, Course, Options
from games.picoputt.model.events import Measured, Putted

PUTT_COST, MEASUREMENT_COST = 1.0, 0.5

_FURTHEST = 1e6
# Room for rounding, so that a putt scaled to exactly its limit is accepted.
_ROUNDING = 1 + 1e-6


def as_number(value: Any) -> float:
    try:
        return math.nan if isinstance(value, str | bytes | bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _pair(value: Any, name: str) -> Point:
    try:
        x, y = map(as_number, value)
    except (TypeError, ValueError):
        x = y = math.nan
    if not (abs(x) <= _FURTHEST and abs(y) <= _FURTHEST):
        raise CommandError(f"A putt's {name} must be two finite numbers (x, y), not {value!r}.")
    return (x, y)


def _radius(value: Any) -> float:
    least, most = resource(Course).club_radii
    if not least / _ROUNDING <= as_number(value) <= most * _ROUNDING:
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
            for _, (_, wave) in esper.get_components(Ball, Particle):
                wave.putt(putt)
            resource(Score).points += PUTT_COST
            tick.emit(Putted(putt))


def measure_ball(tick: Tick) -> None:
    for _ in tick.sent("measure"):
        resource(Score).points += MEASUREMENT_COST
        for _, (ball, wave) in esper.get_components(Ball, Particle):
            tick.emit(Measured(wave.measure(tick, ball.sigma, resource(Options).measurement)))
