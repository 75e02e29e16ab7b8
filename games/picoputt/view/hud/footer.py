"""The words under the course, and the banners over it. It reads the active world."""

import math
from collections.abc import Sequence

from engine import resource
from engine.gfx import Box, Canvas
from engine.gfx.theme import WARNING, Colour
from engine.ui import widgets
from engine.ui.pace import Pace
from games.picoputt.model.components import Progress

HEIGHT = 44


def draw_advice(
    canvas: Canvas,
    footer: Box,
    course: Box,
    advice: tuple[str, Colour],
    hints: Sequence[widgets.Hint],
) -> None:
    """In place of the key hints if it fits there, and else over the course."""
    text, colour = advice
    height = widgets.paragraph_height(text, footer.width, 15)
    if 0 < height <= footer.height + 1:
        at = (footer.x, footer.centre[1] - height / 2)
        canvas.paragraph(text, at, footer.width, 15, colour, align="centre")
    else:
        widgets.hints(canvas, hints, footer)
        if text:
            widgets.banner(canvas, text, (course.centre[0], course.y + 20 + height * 0.7), colour)


def draw_pace(canvas: Canvas, course: Box, pace: Pace, samples: int) -> None:
    """How time is running, if not as usual."""
    if text := _state(pace, samples, widgets.key_name(canvas.key_names.get("P", "P"))):
        widgets.banner(canvas, text, (course.centre[0], course.bottom - 30), WARNING)


def _state(pace: Pace, samples: int, pause: str) -> str:
    if pace.held:
        return "Time starts in a few seconds: the first run compiles the solver"
    if pace.fast:
        return "Fast-forward"
    if samples:
        return f"{samples} places where a measurement might find the ball. {pause} goes on."
    if pace.paused:
        return f"Paused at turn {resource(Progress).turn}. {pause} goes on."
    if pace.waiting:
        return f"Time starts in {math.ceil(pace.waiting)}, or with your stroke"
    return "Slow motion" if pace.speed < 1 else ""
