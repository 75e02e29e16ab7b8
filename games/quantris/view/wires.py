"""The state as the wires show it: thickness for chance, a dial for phase, a chain if entangled."""

from engine.gfx import Box, Canvas, Spot, text_width
from engine.gfx.canvas import kept
from engine.gfx.theme import GROUND, LINE, MUTED, TEXT, Colour, mix, oklch
from games.quantris.model import TOLERANCE
from games.quantris.view.faces import WIRED
from games.quantris.view.gauges import LINK_COLOUR, draw_dial, draw_link
from games.quantris.view.layout import Layout
from games.quantris.view.trace import Stretch, Trace

_ZERO, _ONE, _BOTH = mix(LINE, MUTED, 0.15), mix(MUTED, TEXT, 0.5), oklch(0.76, 0.1, 4.1)
# After its last block a wire is quieter, so that the falling piece stands out.
_QUIET = {_ONE: mix(_ONE, GROUND, 0.6), _BOTH: mix(_BOTH, GROUND, 0.5), _ZERO: _ZERO}
_QUIET[LINK_COLOUR] = mix(LINK_COLOUR, GROUND, 0.4)
_THINNEST, _THICKEST = 1.2, 0.17
# From the border between two columns to just short of a block, in cells.
_CLEAR = 0.47 - WIRED.width / 2
_KEY_SIZE = 11
_KEY = {
    "Reads 0": Stretch(0, 0, 0, 0, 0, False),
    "Reads 1": Stretch(0, 0, 0, 1, 0, False),
    "Either, with its phase": Stretch(0, 0, 0, 0.5, 1, False),
    "Entangled": Stretch(0, 0, 0, 0.5, 0, True),
}


def look_of(stretch: Stretch, cell: float, *, quiet: bool = False) -> tuple[Colour, float]:
    """A colour, and a thickness."""
    thickness = _THINNEST + _THICKEST * cell * stretch.chance + 2.4 * stretch.entangled
    sure = _ZERO if stretch.chance <= TOLERANCE else _ONE
    ink = LINK_COLOUR if stretch.entangled else _BOTH if stretch.has_phase else sure
    return _QUIET[ink] if quiet else ink, thickness


def draw_band(
    canvas: Canvas, start: Spot, end: float, thickness: float, ink: Colour, hollow: bool = False
) -> None:
    # A whole number of pixels, or equal chances would differ from wire to wire.
    thickness = max(round(thickness * canvas.scale), 1) / canvas.scale
    top = round((start[1] - thickness / 2) * canvas.scale) / canvas.scale
    box = Box(start[0], top, end - start[0], thickness)
    canvas.rect(box, ink, thickness if hollow else 0, stroke=1.2 if hollow else 0)


def draw_bare(canvas: Canvas, start: Spot, end: float) -> None:
    draw_band(canvas, start, end, _THINNEST, _ZERO)


def _draw_chain(canvas: Canvas, stretch: Stretch, start: Spot, cell: float, last: bool) -> None:
    """A link across each border between two columns."""
    ink, thickness = look_of(stretch, cell)
    count = stretch.until - stretch.after
    for link in range(count):
        before = 0.47 if link else (_CLEAR if stretch.after >= 0 else 0)
        after = 0.47 if link < count - 1 else (_CLEAR if not last else 0)
        x, shade = start[0] + (link + 0.5) * cell, _QUIET[ink] if last else ink
        draw_band(canvas, (x - before * cell, start[1]), x + after * cell, thickness, shade, True)


def draw_trace(canvas: Canvas, trace: Trace, board: Box, cell: float) -> None:
    dials = []
    for stretch in trace.stretches:
        (ink, thickness), y = look_of(stretch, cell), board.y + (stretch.wire + 0.5) * cell
        left, last = board.x + max(stretch.after + 0.5, 0) * cell, stretch.until == trace.columns
        right = board.right if last else board.x + (stretch.until + 0.5) * cell
        if stretch.entangled:
            _draw_chain(canvas, stretch, (board.x + (stretch.after + 0.5) * cell, y), cell, last)
        else:
            draw_band(canvas, (left, y), right, thickness, _QUIET[ink] if last else ink)
        if stretch.has_phase and stretch.after >= 0:
            dials.append(((left + 0.5 * cell, y), stretch.coherence, ink))
    for column, tie in trace.ties:
        x, y = board.x + (column + 1) * cell, board.y + tie.bottom * cell
        draw_link(canvas, tie.link, (x, y - 0.29 * cell), (x, y + 0.29 * cell), size=cell / 64)
    for at, coherence, ink in dials:
        draw_dial(canvas, at, _CLEAR * cell, coherence / abs(coherence), ink)


@kept
def draw_key(canvas: Canvas, layout: Layout) -> None:
    """What the wires' looks mean, in a line above the board."""
    widths = [text_width(words, _KEY_SIZE) + 50 for words in _KEY]
    x, y = min(layout.board.x, layout.board.right - sum(widths)), layout.board.y - 12
    for (words, stretch), width in zip(_KEY.items(), widths, strict=True):
        ink, thickness = look_of(stretch, 40)
        draw_band(canvas, (x, y), x + 26, thickness, ink, stretch.entangled)
        if stretch.has_phase:
            draw_dial(canvas, (x + 13, y), 7, stretch.coherence, ink)
        canvas.text(words, (x + 32, y), _KEY_SIZE, MUTED)
        x += width
