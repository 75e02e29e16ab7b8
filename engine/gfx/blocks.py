"""A gate as a coloured block, as both games show it."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from engine.circuit import Gate
from engine.circuit.rotations import Rotation
from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Box, Spot
from engine.gfx.glyphs import text_width
from engine.gfx.theme import GROUND, Colour, fade, mix, oklch


@dataclass(frozen=True)
class Style:
    """How much of a block's own colour goes into its body, its edge and its mark."""

    body: float
    edge: float
    solid_mark: bool = True
    opacity: float = 1
    colour: Colour | None = None
    width: float = 0.9
    """As a share of the cell."""


SOLID = Style(body=1, edge=0, solid_mark=False)


@lru_cache(maxsize=128)
def gate_colour(gate: Gate) -> Colour:
    return oklch(0.8, 0.125, gate.hue)


@lru_cache(maxsize=512)
def inks(colour: Colour, style: Style) -> tuple[Colour, Colour, Colour]:
    colour = style.colour or colour
    inks = (mix(GROUND, colour, style.body), fade(colour, style.edge))
    mark = colour if style.solid_mark else GROUND
    return fade(inks[0], style.opacity), fade(inks[1], style.opacity), fade(mark, style.opacity)


def draw_body(canvas: Canvas, at: Spot, size: float, colour: Colour, style: Style) -> Colour:
    """Draw a block's square, and return the colour of its mark."""
    body, edge, mark = inks(colour, style)
    box = Box(at[0] - style.width * size / 2, at[1] - 0.45 * size, style.width * size, 0.9 * size)
    canvas.rect(box, body, 0.14 * size)
    if style.edge:
        canvas.rect(box, edge, 0.14 * size, stroke=1.3)
    return mark


@lru_cache(maxsize=1024)
def spell_angle(angle: float) -> str:
    top, bottom = Fraction(angle / math.pi).limit_denominator(1024).as_integer_ratio()
    if top and abs(top) < 100 and abs(top * math.pi / bottom - angle) < 1e-12:
        times = {1: "", -1: "-"}.get(top, top)
        over = f"/{bottom}" if bottom > 1 else ""
        return f"{times}π{over}".replace("-", "−")
    return f"{angle + 0.0:.3g}".replace("-", "−")


def draw_gate(canvas: Canvas, gate: Gate, at: Spot, size: float, style: Style) -> None:
    if isinstance(gate, Rotation):
        _draw_rotation(canvas, gate, at, size, style)
    else:
        mark = draw_body(canvas, at, size, gate_colour(gate), style)
        letters = size * min(0.28 + 0.22 * style.width, 1.17 * style.width / len(gate.name))
        canvas.text(gate.name, at, letters, mark, align="centre", bold=True)


def _draw_rotation(canvas: Canvas, gate: Rotation, at: Spot, size: float, style: Style) -> None:
    x, y = at
    # A little wider, for its angle.
    wide = replace(style, width=max(style.width, 34 / size))
    mark = draw_body(canvas, at, size, gate_colour(gate), wide)
    kind = "Phase" if gate.kind == "GPHASE" else gate.kind
    angles = ",".join(map(spell_angle, gate.angles))
    room, small = wide.width * size - 2, max(0.26 * size, 8)
    large = min(max(0.36 * size, 10), 1.6 * room / len(kind))
    canvas.text(kind, (x, y - 0.18 * size), large, mark, align="centre", bold=True)
    small = 8 if text_width(angles, small) > room else small
    canvas.text(angles, (x, y + 0.22 * size), small, mark, align="centre", width=room)
