"""How gates, controls and meters look."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from engine.circuit import Control, Gate
from engine.gfx import Box, Canvas, Spot
from engine.gfx.theme import GROUND, MUTED, TEXT, Colour, fade, mix, oklch
from games.quantris.model import Cell, Face, Meter, Placement, Tile

_DIAL = [(math.cos(math.pi * step / 10), -math.sin(math.pi * step / 10)) for step in range(11)]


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


RESTING = Style(body=0.3, edge=0)
# On the board, a resting block leaves room beside it for its wire to show the state.
WIRED = Style(body=0.3, edge=0, width=0.6)
FALLING = Style(body=1, edge=0, solid_mark=False)
GHOST = Style(body=0, edge=0.75, opacity=0.85, width=WIRED.width)


@lru_cache(maxsize=128)
def gate_colour(gate: Gate) -> Colour:
    return oklch(0.8, 0.125, gate.hue)


@lru_cache(maxsize=512)
def _inks(colour: Colour, style: Style) -> tuple[Colour, Colour, Colour]:
    colour = style.colour or colour
    inks = (mix(GROUND, colour, style.body), fade(colour, style.edge))
    mark = colour if style.solid_mark else GROUND
    return fade(inks[0], style.opacity), fade(inks[1], style.opacity), fade(mark, style.opacity)


def draw_body(canvas: Canvas, at: Spot, size: float, colour: Colour, style: Style) -> Colour:
    """Draw a block's square, and return the colour of its mark."""
    body, edge, mark = _inks(colour, style)
    box = Box(at[0] - style.width * size / 2, at[1] - 0.45 * size, style.width * size, 0.9 * size)
    canvas.rect(box, body, 0.14 * size)
    if style.edge:
        canvas.rect(box, edge, 0.14 * size, stroke=1.3)
    return mark


def _gate(canvas: Canvas, gate: Gate, at: Spot, size: float, style: Style) -> None:
    mark = draw_body(canvas, at, size, gate_colour(gate), style)
    letters = size * min(0.28 + 0.22 * style.width, 1.17 * style.width / len(gate.name))
    canvas.text(gate.name, at, letters, mark, align="centre", bold=True)


def _control(canvas: Canvas, control: Control, at: Spot, size: float, style: Style) -> None:
    mark = draw_body(canvas, at, size, mix(MUTED, TEXT, 0.55), style)
    canvas.circle(
        at,
        (0.08 + 0.1 * style.width) * size,
        mark,
        stroke=0 if control.on else max(0.055 * size, 1.2),
    )


def _meter(canvas: Canvas, _: Meter, at: Spot, size: float, style: Style) -> None:
    mark = draw_body(canvas, at, size, TEXT, style)
    radius, width = 0.33 * style.width * size, max(0.055 * style.width * size, 1.1)
    x, y = at[0], at[1] + 0.55 * radius
    canvas.path([(x + radius * u, y + radius * v) for u, v in _DIAL], mark, width)
    canvas.line((x, y), (x + 0.76 * radius, y - 1.38 * radius), mark, width)


_PAINTERS = {Gate: _gate, Control: _control, Meter: _meter}


def draw_face(canvas: Canvas, face: Face, at: Spot, size: float, style: Style) -> None:
    _PAINTERS[type(face)](canvas, face, at, size, style)  # type: ignore[operator]


def draw_control_wire(canvas: Canvas, start: Spot, end: Spot, size: float, style: Style) -> None:
    """From the rim of a control's dot to just inside its target."""
    length = math.dist(start, end)
    if length > 0.6 * size:
        dx, dy = (end[0] - start[0]) / length * size, (end[1] - start[1]) / length * size
        rim = 0.09 + 0.1 * style.width
        ends = (
            (start[0] + rim * dx, start[1] + rim * dy),
            (end[0] - 0.33 * dx, end[1] - 0.33 * dy),
        )
        width = max(0.072 * style.width * size, 1.2)
        if not style.solid_mark:
            # A dark line alone would vanish in the gap between the two bright blocks.
            bridge = (start[0] + 0.5 * dx, start[1] + 0.5 * dy)
            canvas.circle(bridge, 0.13 * size, _inks(TEXT, style)[0])
        canvas.line(*ends, _inks(TEXT, style)[2], width)


def draw_blocks(
    canvas: Canvas, blocks: Mapping[Cell, Face], corner: Spot, size: float, style: Style
) -> None:
    """Blocks that are not entities. `corner` is the top left of cell (0, 0)."""
    for (column, wire), face in sorted(blocks.items(), key=lambda b: isinstance(b[1], Control)):
        at = (corner[0] + (column + 0.5) * size, corner[1] + (wire + 0.5) * size)
        draw_face(canvas, face, at, size, style)
        if isinstance(face, Control):
            draw_control_wire(canvas, at, (at[0], at[1] + face.aim * size), size, style)


def fit_cells(cells: Iterable[Cell], box: Box, largest: float) -> tuple[Spot, float]:
    """The corner and the cell size that centre some cells in a box."""
    (left, right), (top, bottom) = ((min(a), max(a) + 1) for a in zip(*cells, strict=True))
    size = min(box.width / (right - left), box.height / (bottom - top), largest)
    x, y = box.centre
    return (x - (left + right) / 2 * size, y - (top + bottom) / 2 * size), size


def draw_tile(canvas: Canvas, tile: Tile, box: Box, largest: float, style: Style = RESTING) -> None:
    blocks = tile.blocks(Placement(0, 0, tile.turn))
    draw_blocks(canvas, blocks, *fit_cells(blocks, box, largest), style)
