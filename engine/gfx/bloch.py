"""A qubit as a hand in the Bloch sphere, as both games show it."""

import math
from collections.abc import Sequence

from engine.gfx.canvas import Canvas, kept
from engine.gfx.coordinates import Spot
from engine.gfx.theme import LINE, MUTED, Colour, fade

# Seen a little from above and from the side, so that no axis points at the eye.
_AZIMUTH, _ELEVATION = math.radians(28), math.radians(20)


def project(x: float, y: float, z: float) -> Spot:
    """A Bloch vector on the screen, in radii from the centre."""
    away = y * math.cos(_AZIMUTH) - x * math.sin(_AZIMUTH)
    across = x * math.cos(_AZIMUTH) + y * math.sin(_AZIMUTH)
    return across, -z * math.cos(_ELEVATION) - away * math.sin(_ELEVATION)


_EQUATOR = [
    (math.cos(step * math.pi / 5), math.sin(step * math.pi / 5) * math.sin(_ELEVATION))
    for step in range(11)
]


@kept
def _draw_globe(canvas: Canvas, x: float, y: float, radius: float, opacity: float) -> None:
    faint = fade(LINE, opacity)
    canvas.circle((x, y), radius, faint, stroke=1.2)
    if radius > 10:
        canvas.path([(x + (radius - 1) * u, y + radius * v) for u, v in _EQUATOR], faint, 1)
    if radius > 24:
        muted = fade(MUTED, opacity)
        canvas.text("0", (x - 7, y - 0.7 * radius), 9, muted, align="centre")
        canvas.text("1", (x - 7, y + 0.7 * radius), 9, muted, align="centre")
        canvas.text("+", (x + 0.68 * radius, y + 0.48 * radius), 10, muted, align="centre")
        canvas.text("−", (x - 0.68 * radius, y - 0.48 * radius), 10, muted, align="centre")


def draw_sphere(
    canvas: Canvas, at: Spot, radius: float, bloch: Sequence[float], ink: Colour
) -> None:
    x, y = at
    _draw_globe(canvas, x, y, radius, ink[3])
    u, v = project(*bloch)
    tip = (x + u * radius, y + v * radius)
    canvas.line(at, tip, ink, 1.8)
    canvas.circle(tip, min(0.17 * radius, 3.6), ink)
