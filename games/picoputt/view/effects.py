"""Short animations that follow events."""

import math
from typing import Any

import esper

from engine import Won
from engine.gfx import Canvas, Frame
from engine.gfx.theme import ACCENT, TEXT, ease, fade, phase_colour
from engine.wave import Putt
from games.picoputt.model.components import MAX_PUTT, Hole
from games.picoputt.model.events import Measured, Putted
from games.picoputt.view.markers import draw_club

# A drag of this share of the course's long side is a putt at full strength.
FULL_DRAG = 0.35
_SPARKS = 28


def draw_putt(canvas: Canvas, frame: Frame, putt: Putt, opacity: float = 1.0) -> None:
    """The club's ring, and an arrow as long as the drag."""
    length = FULL_DRAG * max(frame.size) / MAX_PUTT
    tip = (putt.at[0] + putt.momentum[0] * length, putt.at[1] + putt.momentum[1] * length)
    draw_club(canvas, frame, putt.at, putt.radius, fade(ACCENT, opacity))
    if putt.strength:
        canvas.arrow(frame.spot(putt.at), frame.spot(tip), fade(TEXT, opacity), 2.5)


def _fade(canvas: Canvas, frame: Frame, event: Putted, age: float) -> None:
    draw_putt(canvas, frame, event.putt, (1 - age) ** 2)


def _close_in(canvas: Canvas, frame: Frame, event: Measured, age: float) -> None:
    radius = 22 + 90 * (1 - ease(2 * age))
    canvas.circle(frame.spot(event.outcome.position), radius, fade(TEXT, 1 - age), stroke=2)


def _burst(canvas: Canvas, frame: Frame, _event: Won, age: float) -> None:
    for _, hole in esper.get_component(Hole):
        x, y = frame.spot(hole.at)
        for spark in range(_SPARKS):
            angle, reach = math.tau * spark / _SPARKS, (70 + 45 * (spark % 3)) * ease(age)
            spot = (x + reach * math.cos(angle), y + reach * math.sin(angle))
            canvas.circle(spot, 4 * (1 - age) + 0.5, fade(phase_colour(angle), 1 - age * age))


ANIMATIONS: Any = {Putted: (1.1, _fade), Measured: (1.1, _close_in), Won: (1.1, _burst)}
