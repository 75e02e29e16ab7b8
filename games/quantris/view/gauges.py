"""A column of gauges, one to a wire: Bloch sphere, chance of 1, links and objective marks."""

import math
from collections.abc import Collection

from engine.circuit.gates import Reals
from engine.gfx import Box, Canvas, Spot
from engine.gfx.theme import ACCENT, LINE, MUTED, RAISED, TEXT, Colour, fade, oklch
from games.quantris.view.readout import Link, Readout, percent

LINK_COLOUR = oklch(0.78, 0.15, 5.6)

# Seen a little from above and from the side, so that no axis points at the eye.
_AZIMUTH, _ELEVATION = math.radians(28), math.radians(20)


def _project(x: float, y: float, z: float) -> Spot:
    away = y * math.cos(_AZIMUTH) - x * math.sin(_AZIMUTH)
    across = x * math.cos(_AZIMUTH) + y * math.sin(_AZIMUTH)
    return across, -z * math.cos(_ELEVATION) - away * math.sin(_ELEVATION)


_EQUATOR = [
    (math.cos(step * math.pi / 5), math.sin(step * math.pi / 5) * math.sin(_ELEVATION))
    for step in range(11)
]


def draw_sphere(canvas: Canvas, at: Spot, radius: float, bloch: list[float], ink: Colour) -> None:
    x, y = at
    faint = fade(LINE, ink[3])
    canvas.circle(at, radius, faint, stroke=1.2)
    canvas.path([(x + (radius - 1) * u, y + radius * v) for u, v in _EQUATOR], faint, 1)
    if radius > 24:
        muted = fade(MUTED, ink[3])
        canvas.text("0", (x - 7, y - 0.7 * radius), 9, muted, align="centre")
        canvas.text("1", (x - 7, y + 0.7 * radius), 9, muted, align="centre")
        canvas.text("+", (x + 0.68 * radius, y + 0.48 * radius), 10, muted, align="centre")
        canvas.text("−", (x - 0.68 * radius, y - 0.48 * radius), 10, muted, align="centre")
    u, v = _project(*bloch)
    tip = (x + u * radius, y + v * radius)
    canvas.line(at, tip, ink, 1.8)
    canvas.circle(tip, min(0.17 * radius, 3.6), ink)


def draw_link(canvas: Canvas, link: Link, start: Spot, end: Spot, opacity: float = 1) -> None:
    """A solid tie for an entangled pair, and a dotted one for shared entanglement."""
    ink = fade(LINK_COLOUR, opacity)
    if link is Link.ENTANGLED:
        canvas.line(start, end, ink, 2.4)
        canvas.circle(start, 3.2, ink)
        canvas.circle(end, 3.2, ink)
    elif link is Link.SHARED:
        for step in range(5):
            spot = (a + (b - a) * step / 4 for a, b in zip(start, end, strict=True))
            canvas.circle((next(spot), next(spot)), 1.5, ink)


def draw_gauges(
    canvas: Canvas,
    box: Box,
    radius: float,
    readout: Readout,
    arrows: Reals,
    dimmed: Collection[int] = (),
) -> None:
    """`arrows` are the Bloch vectors as they glide towards the readout's."""
    row = box.height / len(arrows)
    left = box.x + 16 + 2 * radius + 6
    for wire, (bloch, chance) in enumerate(zip(arrows.tolist(), readout.chances, strict=True)):
        y, ink = box.y + (wire + 0.5) * row, fade(TEXT, 0.3 if wire in dimmed else 1)
        draw_sphere(canvas, (box.x + 16 + radius, y), radius, bloch, ink)
        canvas.text(percent(chance), (left + 36, y - 3), min(13, 0.5 * row), ink, align="right")
        canvas.rect(Box(left, y + 6, 36, 3), RAISED)
        canvas.rect(Box(left, y + 6, 18 * (1 - bloch[2]), 3), ink)
    for wire, link in enumerate(readout.links):
        y = box.y + (wire + 1) * row
        draw_link(canvas, link, (box.x + 8, y - 0.38 * row), (box.x + 8, y + 0.38 * row))
    size = readout.closest.objective.size if readout.closest else 0
    for wire in readout.met:
        mark = Box(left + 42, box.y + (wire + 0.2) * row, 3, (size - 0.4) * row)
        canvas.rect(mark, ACCENT, 1.5)
        canvas.text("✓", (mark.x + 12, mark.centre[1]), 14, ACCENT, align="centre", bold=True)
