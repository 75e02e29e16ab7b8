"""A label on the course."""

from engine.gfx import Box, Canvas, Spot, text_width
from engine.gfx.theme import GROUND, Colour, fade


def tag(canvas: Canvas, text: str, at: Spot, colour: Colour, within: Box) -> None:
    """A few words on a dark pill, kept inside a box."""
    width = text_width(text, 11.5, True) + 14
    x = min(max(at[0], within.x + width / 2 + 2), within.right - width / 2 - 2)
    y = min(max(at[1], within.y + 12), within.bottom - 12)
    canvas.rect(Box(x, y, 0, 0).centred(width, 20), fade(GROUND, 0.82 * colour[3]), 10)
    canvas.text(text, (x, y), 11.5, colour, align="centre", bold=True)
