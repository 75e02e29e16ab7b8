"""The end of each wire: its ties, Bloch sphere, chance of 1 and objective mark, and a forecast."""

import cmath
import math
from collections.abc import Collection

import numpy as np

from engine.circuit.gates import Reals
from engine.gfx import Box, Canvas, Spot
from engine.gfx.bloch import draw_sphere, project
from engine.gfx.canvas import kept
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, TEXT, Colour, fade, oklch, phase_colour
from games.quantris.model import TOLERANCE
from games.quantris.view.readout import Link, Readout, Tie, degrees, percent

LINK_COLOUR = oklch(0.78, 0.15, 5.6)

# The room for ties, left of the spheres.
_TIES = 28


def draw_dial(canvas: Canvas, at: Spot, radius: float, phasor: complex, ink: Colour) -> None:
    """A phase as a hand: right for 0°, up for 90°."""
    canvas.circle(at, radius, GROUND)
    canvas.circle(at, radius, ink, stroke=1.1)
    tip = (at[0] + 0.62 * radius * phasor.real, at[1] - 0.62 * radius * phasor.imag)
    canvas.line(at, tip, TEXT, max(0.14 * radius, 1.1))
    canvas.circle(tip, 0.27 * radius, TEXT)


def draw_amplitude(canvas: Canvas, at: Spot, label: str, amplitude: complex) -> None:
    """A disc for its size and a hand for its phase, with its ket and its figures to the right."""
    (x, y), (size, angle) = at, cmath.polar(amplitude)
    colour = phase_colour(angle)
    canvas.circle(at, 12, LINE, stroke=1.2)
    canvas.circle(at, 12 * size, fade(colour, 0.55))
    canvas.line(at, (x + 11 * math.cos(angle), y - 11 * math.sin(angle)), colour, 1.8)
    canvas.text(f"|{label}⟩", (x + 19, y - 7), 12)
    canvas.text(f"{size:.3f} ∠ {degrees(amplitude)}°", (x + 19, y + 7), 11, MUTED)


def draw_link(
    canvas: Canvas, link: Link, start: Spot, end: Spot, bow: float = 0, size: float = 1
) -> None:
    """A solid tie for an entangled pair, and a dotted one for shared entanglement."""
    solid = link is Link.ENTANGLED
    steps = (12 if bow else 1) if solid else max(round(math.dist(start, end) / 7), 3)
    shares = [step / steps for step in range(steps + 1)]
    spots = [(start[0] - 4 * bow * t * (1 - t), start[1] + (end[1] - start[1]) * t) for t in shares]
    if solid:
        canvas.path(spots, LINK_COLOUR, max(2 * size, 1))
    for spot in (start, end) if solid else spots:
        canvas.circle(spot, max((3 if solid else 1.5) * size, 1), LINK_COLOUR)


@kept
def _draw_tie(canvas: Canvas, box: Box, row: float, tie: Tie) -> None:
    # A longer tie bows further, and so passes outside those that it spans.
    bow, x = (_TIES - 8) * (1 - 0.72 ** (tie.bottom - tie.top)), box.x + _TIES - 5
    ends = ((x, box.y + (wire + 0.5) * row) for wire in (tie.top, tie.bottom))
    draw_link(canvas, tie.link, next(ends), next(ends), bow, min(row / 40, 1))


def _draw_marks(canvas: Canvas, box: Box, readout: Readout) -> None:
    row = box.height / len(readout.blochs)
    size = readout.closest.objective.size if readout.closest else 0
    for wire in readout.met:
        mark = Box(box.right - 18, box.y + (wire + 0.3) * row, 2, (size - 0.6) * row)
        if size > 1:
            canvas.rect(mark, ACCENT, 1)
        canvas.text("✓", (mark.x + 11, mark.centre[1]), 14, ACCENT, align="centre", bold=True)


def _draw_chance(canvas: Canvas, box: Box, y: float, row: float, words: str, ink: Colour) -> None:
    canvas.text(words, (box.right - 23, y), min(13, 0.6 * row), ink, align="right")


def draw_gauges(
    canvas: Canvas,
    box: Box,
    radius: float,
    readout: Readout,
    arrows: Reals,
    dimmed: Collection[int] = (),
    *,
    tied: bool = True,
) -> None:
    """`arrows` are the Bloch vectors as they glide towards the readout's."""
    row = box.height / len(arrows)
    chances = readout.chances.tolist()
    for wire, (bloch, chance) in enumerate(zip(arrows.tolist(), chances, strict=True)):
        y, ink = box.y + (wire + 0.5) * row, fade(TEXT, 0.3 if wire in dimmed else 1)
        draw_sphere(canvas, (box.x + _TIES + radius, y), radius, bloch, ink)
        _draw_chance(canvas, box, y, row, percent(chance), ink)
    if tied:
        for tie in readout.ties:
            _draw_tie(canvas, box, row, tie)
    _draw_marks(canvas, box, readout)


@kept
def draw_forecast(
    canvas: Canvas, gauges: Box, box: Box, radius: float, now: Readout, then: Readout, wires: range
) -> None:
    """For `wires` and for those that would change: the new chance, and the arrow's new tip."""
    row = box.height / len(now.blochs)
    changed = np.abs(then.blochs - now.blochs).max(axis=1) > TOLERANCE
    for wire in wires or np.flatnonzero(changed).tolist():
        y = box.y + (wire + 0.5) * row
        _draw_chance(canvas, box, y, row, percent(then.chances[wire]), MUTED)
        if changed[wire]:
            u, v = project(*then.blochs[wire])
            tip = (gauges.x + _TIES + radius * (1 + u), y + radius * v)
            canvas.circle(tip, min(0.22 * radius, 4.6), TEXT, stroke=1.1)
    _draw_marks(canvas, box, then)
