"""Short animations that follow events."""

import math
from typing import Any

import esper

from engine import Point, Won
from engine.gfx import Box, Canvas, Frame
from engine.gfx.theme import ACCENT, TEXT, ease, fade, phase_colour
from engine.wave import Putt
from games.picoputt.model.components import MAX_PUTT, Hole
from games.picoputt.model.events import Measured, Putted
from games.picoputt.view.hud.markers import draw_club

# A drag of this share of the course's long side is a putt at full strength.
FULL_DRAG = 0.35
CHEER_SECONDS = 1.45
_SPARKS, _CONFETTI = 48, 90
# Its multiples scatter evenly over 0 to 1, with no pattern to see.
_GOLDEN = 0.6180339887


def arrow_tip(frame: Frame, at: Point, momentum: Point) -> Point:
    """Where the drag for a putt of this momentum would end."""
    length = FULL_DRAG * max(frame.size) / MAX_PUTT
    return (at[0] + momentum[0] * length, at[1] + momentum[1] * length)


def draw_putt(canvas: Canvas, frame: Frame, putt: Putt, opacity: float = 1.0) -> None:
    """The club's ring, and an arrow as long as the drag."""
    tip = arrow_tip(frame, putt.at, putt.momentum)
    draw_club(canvas, frame, putt.at, putt.radius, fade(ACCENT, opacity))
    if putt.strength:
        canvas.arrow(frame.spot(putt.at), frame.spot(tip), fade(TEXT, opacity), 2.5)


def _fade(canvas: Canvas, frame: Frame, event: Putted, age: float) -> None:
    draw_putt(canvas, frame, event.putt, (1 - age) ** 2)


def _close_in(canvas: Canvas, frame: Frame, event: Measured, age: float) -> None:
    radius = 22 + 90 * (1 - ease(2 * age))
    canvas.circle(frame.spot(event.outcome.position), radius, fade(TEXT, 1 - age), stroke=2)


def draw_confetti(canvas: Canvas, box: Box, age: float) -> None:
    """A shower that has passed by an age of 1."""
    for flake in range(_CONFETTI if age < 1 else 0):
        across, lag = flake * _GOLDEN % 1, flake / _CONFETTI
        x = box.x + across * box.width + 14 * math.sin(9 * age + flake)
        y = box.y + box.height * (age * (2 + flake % 3 / 3) - lag) - 10
        dx, dy = 5 * math.cos(14 * age + flake), 5 * math.sin(11 * age + 2 * flake)
        canvas.line((x - dx, y - dy), (x + dx, y + dy), phase_colour(flake), 4)


def _burst(canvas: Canvas, frame: Frame, _event: Won, age: float) -> None:
    for _, hole in esper.get_component(Hole):
        (x, y), rim = frame.spot(hole.at), hole.radius * frame.zoom
        canvas.circle((x, y), rim, fade(TEXT, 0.7 * (1 - ease(2.5 * age))))
        canvas.circle((x, y), rim * (1 + ease(age)), fade(ACCENT, (1 - age) ** 2), stroke=5)
        for spark in range(_SPARKS):
            angle, speed = math.tau * spark / _SPARKS, 160 + 300 * (spark * _GOLDEN % 1)
            tail, head = (
                (x + reach * math.cos(angle), y + reach * math.sin(angle) + 70 * age * age)
                for reach in (speed * ease(age - 0.07), speed * ease(age))
            )
            canvas.line(tail, head, fade(phase_colour(angle), 1 - age**3), 6 - 3 * age)


ANIMATIONS: Any = {Putted: (1.1, _fade), Measured: (1.1, _close_in), Won: (CHEER_SECONDS, _burst)}
