"""Short animations that follow events."""

import math

import esper

from engine import Won
from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Frame
from engine.gfx.theme import ACCENT, TEXT, ease, fade, phase_colour
from engine.wave import Putt
from games.picoputt.model.components import MAX_PUTT, Hole
from games.picoputt.model.events import Measured, Putted
from games.picoputt.view.markers import draw_club

# A drag of this share of the course's long side is a putt at full strength.
FULL_DRAG = 0.35
_LIFETIME = 1.1
_SPARKS = 28


def draw_putt(canvas: Canvas, frame: Frame, putt: Putt, opacity: float = 1.0) -> None:
    """The club's ring, and an arrow as long as the drag."""
    length = FULL_DRAG * max(frame.size) / MAX_PUTT
    tip = (putt.at[0] + putt.momentum[0] * length, putt.at[1] + putt.momentum[1] * length)
    draw_club(canvas, frame, putt.at, putt.radius, fade(ACCENT, opacity))
    if putt.strength:
        canvas.arrow(frame.spot(putt.at), frame.spot(tip), fade(TEXT, opacity), 2.5)


class Effects:
    def __init__(self) -> None:
        self._running: list[tuple[float, object]] = []

    def add(self, event: object, clock: float) -> None:
        self._running += [(clock, event)] * isinstance(event, Putted | Measured | Won)

    def draw(self, canvas: Canvas, frame: Frame, clock: float) -> None:
        self._running = [each for each in self._running if clock - each[0] < _LIFETIME]
        for began, event in self._running:
            age = (clock - began) / _LIFETIME
            if isinstance(event, Putted):
                draw_putt(canvas, frame, event.putt, (1 - age) ** 2)
            elif isinstance(event, Measured):
                radius = 22 + 90 * (1 - ease(2 * age))
                canvas.circle(
                    frame.spot(event.outcome.position), radius, fade(TEXT, 1 - age), stroke=2
                )
            else:
                _burst(canvas, frame, age)


def _burst(canvas: Canvas, frame: Frame, age: float) -> None:
    for _, hole in esper.get_component(Hole):
        x, y = frame.spot(hole.at)
        for spark in range(_SPARKS):
            angle, reach = math.tau * spark / _SPARKS, (70 + 45 * (spark % 3)) * ease(age)
            spot = (x + reach * math.cos(angle), y + reach * math.sin(angle))
            canvas.circle(spot, 4 * (1 - age) + 0.5, fade(phase_colour(angle), 1 - age * age))
