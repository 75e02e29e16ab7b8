"""Arcade's animations. A reaction shows its gates merging, under the identity that allows it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

from engine.gfx import Box, Canvas, Spot, text_width
from engine.gfx.theme import ACCENT, DANGER, GROUND, TEXT, WARNING, Colour, ease, fade, mix
from engine.ui.animations import Painter
from games.quantris.model import Cell, Face
from games.quantris.model.arcade import Chained, LifeLost, Reacted, Sampled, multiplier
from games.quantris.model.versus import ErrorsLanded
from games.quantris.view.faces import FALLING, draw_blocks, draw_face
from games.quantris.view.layout import Layout

# The share of a reaction's animation in which its gates are still drawing together.
_MERGING = 0.42


def label(
    canvas: Canvas, layout: Layout, words: str, at: Spot, ink: Colour, size: float = 14
) -> None:
    """Words on a dark pill that starts at a spot, or just above where there is no room."""
    width = text_width(words, size, True) + 16
    x = max(min(at[0], layout.board.right - width), layout.board.x)
    y = at[1] - (0.8 * layout.cell if x < at[0] else 0)
    canvas.rect(Box(x, y - 0.8 * size, width, 1.6 * size), fade(GROUND, 0.9 * ink[3]), 9)
    canvas.text(words, (x + 8, y), size, ink, bold=True)


def span(layout: Layout, blocks: Mapping[Cell, Face]) -> Box:
    columns, wires = zip(*blocks, strict=True)
    left, top = min(columns), min(wires)
    return layout.area(left, top, max(columns) - left + 1, max(wires) - top + 1)


def link_colour(link: int) -> Colour:
    return TEXT if link < 2 else mix(ACCENT, WARNING, min((link - 2) / 2, 1))


def _merge(canvas: Canvas, layout: Layout, event: Reacted, progress: float) -> None:
    box, ink = span(layout, event.before), link_colour(event.link)
    goal = fmean(column for column, _ in event.after or event.before)
    if progress < _MERGING:
        # They hold still for a moment, so that the run can be read.
        pull = max(progress / _MERGING * 1.7 - 0.7, 0) ** 2
        canvas.rect(box.inset(-2), fade(ink, 0.5 * (1 - pull)), 10, blur=8)
        canvas.rect(box, GROUND, 8)
        for column in sorted({column for column, _ in event.before}):
            blocks = {at: face for at, face in event.before.items() if at[0] == column}
            x = layout.board.x + (goal - column) * pull * layout.cell
            draw_blocks(canvas, blocks, (x, layout.board.y), layout.cell, FALLING)
    elif (burst := (progress - _MERGING) / 0.4) < 1:
        x, y = layout.centre(goal, 0)[0], box.centre[1]
        reach = (0.4 + 0.7 * ease(burst)) * layout.cell
        canvas.circle((x, y), 0.8 * reach, fade(ink, 0.8 * (1 - burst)), stroke=2)
        for ray in range(8):
            at = (x + reach * math.cos(ray * math.pi / 4), y + reach * math.sin(ray * math.pi / 4))
            canvas.circle(at, 0.07 * layout.cell * (1 - burst), ink)
        if burst < 0.3:
            style = replace(FALLING, opacity=round(1 - burst / 0.3, 1))
            draw_blocks(canvas, event.after, layout.board[:2], layout.cell, style)
    at = (box.right + 8, box.centre[1] - 0.5 * layout.cell * max(progress - 0.5, 0))
    size = min(0.42 * layout.cell, 20)
    label(canvas, layout, event.identity, at, fade(ink, min(4 * (1 - progress), 1)), size)


def _count(canvas: Canvas, layout: Layout, event: Chained, progress: float) -> None:
    ink = fade(link_colour(event.link), min(5 * (1 - progress), 1))
    x, y = layout.board.right - 10, layout.board.y + layout.cell
    # Whole sizes, since each size of type has glyphs of its own.
    size = round(layout.cell * (0.5 + 0.07 * min(event.link, 6)))
    if event.link > 1:
        words = f"Chain {event.link}  ×{multiplier(event.link)}"
        canvas.text(
            words, (x + 30 * (1 - ease(4 * progress)), y), size, ink, align="right", bold=True
        )
    canvas.text(f"+{event.points:,}", (x, y + layout.cell), 18, ink, align="right", bold=True)


def draw_bits(canvas: Canvas, layout: Layout, cell: Cell, bits: str, ink: Colour) -> None:
    """An outcome, on the meter's own cells."""
    for place, bit in enumerate(bits):
        box = layout.area(cell[0], cell[1] + place).inset(0.04 * layout.cell)
        canvas.rect(box, ink, 0.14 * layout.cell)
        dark = fade(GROUND, ink[3])
        canvas.text(bit, box.centre, round(0.6 * layout.cell), dark, align="centre", bold=True)


def _reading(canvas: Canvas, layout: Layout, event: Sampled, progress: float) -> None:
    ink = fade(ACCENT if event.hit else DANGER, min(3 * (1 - progress), 1))
    draw_bits(canvas, layout, event.cell, event.outcome, ink)
    if not event.hit:
        box = layout.area(*event.cell, 1, len(event.outcome))
        label(canvas, layout, "✗ Missed", (box.right + 8, box.centre[1]), ink, 18)


def _alarm(canvas: Canvas, layout: Layout, event: LifeLost, progress: float) -> None:
    canvas.rect(layout.board.inset(-4), fade(DANGER, 1 - progress), 10, stroke=3)
    if (left := round(1 - 1.5 * progress, 1)) > 0:
        style = replace(FALLING, colour=DANGER, opacity=left)
        for (column, wire), face in event.wiped.items():
            if (at := layout.centre(column, wire))[0] < layout.board.right:
                draw_face(canvas, face, at, layout.cell, style)


def _impact(canvas: Canvas, layout: Layout, event: ErrorsLanded, progress: float) -> None:
    for column, wire in event.blocks:
        room = max(layout.board.width / layout.cell - column - 1, 0)
        streak = layout.area(column + 1, wire + 0.3, room * (1 - ease(progress)), 0.4)
        canvas.rect(streak, fade(DANGER, 0.25 * (1 - progress)), 4)


ARCADE_ANIMATIONS: dict[type, tuple[float, Painter]] = {
    Reacted: (0.8, _merge),
    Chained: (0.55, _count),
    Sampled: (1.2, _reading),
    LifeLost: (0.9, _alarm),
    ErrorsLanded: (0.5, _impact),
}
