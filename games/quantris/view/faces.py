"""How gates, controls and meters look."""

import math
from collections.abc import Iterable, Mapping

from engine.circuit import Control, Gate
from engine.gfx import Box, Canvas, Spot
from engine.gfx.blocks import SOLID, draw_body, draw_gate, inks
from engine.gfx.blocks import Style as Style
from engine.gfx.canvas import kept
from engine.gfx.theme import MUTED, TEXT, mix
from games.quantris.model import Cell, Face, Meter, Placement, Tile

_DIAL = [(math.cos(math.pi * step / 10), -math.sin(math.pi * step / 10)) for step in range(11)]


RESTING = Style(body=0.3, edge=0)
# On the board, a resting block leaves room beside it for its wire to show the state.
WIRED = Style(body=0.3, edge=0, width=0.6)
FALLING = SOLID
GHOST = Style(body=0, edge=0.75, opacity=0.85, width=WIRED.width)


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


_PAINTERS = {Gate: draw_gate, Control: _control, Meter: _meter}


@kept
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
            canvas.circle(bridge, 0.13 * size, inks(TEXT, style)[0])
        canvas.line(*ends, inks(TEXT, style)[2], width)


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


@kept
def draw_tile(canvas: Canvas, tile: Tile, box: Box, largest: float, style: Style = RESTING) -> None:
    blocks = tile.blocks(Placement(0, 0, tile.turn))
    draw_blocks(canvas, blocks, *fit_cells(blocks, box, largest), style)
