"""Small drawings for the palette, in units from their centre with y down."""

import math
import zlib
from collections.abc import Callable, Sequence

from engine.gfx import Box, Canvas, Spot
from engine.gfx.theme import ACCENT, TEXT, Colour, heat_colour, phase_colour, rgb
from games.picoputt.view.spin.inks import OUT_OF_SCREEN

Stroke = Sequence[Spot]

_STONE, _EARTH, _BLUE, _ICE = map(rgb, (0xA3B0CE, 0xD9A85B, 0x6FB4FF, 0xBFE6FF))


def _graph(height: Callable[[float], float]) -> Stroke:
    return [(x, -height(x / 11)) for x in range(-11, 12)]


def _ring(x: float, y: float, across: float, down: float) -> Stroke:
    angles = (math.tau * step / 20 for step in range(21))
    return [(x + across * math.cos(a), y + down * math.sin(a)) for a in angles]


def _box(x0: float, y0: float, x1: float, y1: float) -> Stroke:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]


def _dots(*spots: Spot) -> list[Stroke]:
    return [[(x, y), (x + 0.4, y)] for x, y in spots]


def _ripple(y: float) -> Stroke:
    return _graph(lambda x: y + 1.7 * math.sin(6 * x))


_ICONS: dict[str, tuple[Colour, Sequence[Stroke]]] = {
    "select": (
        TEXT,
        [[(-5, -9), (-5, 7), (-1, 3.5), (2, 9), (4.5, 8), (2, 2.5), (7, 2), (-5, -9)]],
    ),
    "ball": (heat_colour(0.75), [_ring(0, 0, r, r) for r in (8, 3.2, 1.6, 0.4)]),
    "hole": (ACCENT, [_ring(0, 6, 8, 2.6), [(0, 5), (0, -9), (8, -5.5), (0, -2)]]),
    "wall": (
        _STONE,
        [_box(-10, -7, 10, 7), [(-10, 0), (10, 0)], [(3, -7), (3, 0)], [(-3, 0), (-3, 7)]],
    ),
    "barrier": (_EARTH, [[(-11, 6), (-5, 6), (-5, -6), (5, -6), (5, 6), (11, 6)]]),
    "well": (_BLUE, [_graph(lambda x: -6 * math.cos(math.pi * x))]),
    "hill": (_EARTH, [_graph(lambda x: 6 * math.cos(math.pi * x))]),
    "bowl": (_BLUE, [_graph(lambda x: 13 * x * x - 7)]),
    "slope": (_EARTH, [[(-11, 7), (11, -7), (11, 7), (-11, 7)]]),
    "lens": (_BLUE, [[(s * 4.5 * (1 - (y / 9) ** 2), y) for y in range(-9, 10)] for s in (-1, 1)]),
    "lattice": (_EARTH, [_graph(lambda x: 5 * math.cos(3 * math.pi * x))]),
    "ice": (_ICE, [[(0, -9), (0, 9)], [(-8, -4.5), (8, 4.5)], [(-8, 4.5), (8, -4.5)]]),
    "sand": (_EARTH, _dots(*((x * 6 - y * 3, y * 4 - 6) for y in range(4) for x in range(y + 1)))),
    "water": (_BLUE, [_ripple(-6), _ripple(0), _ripple(6)]),
    "detector": (_ICE, [_ring(0, 0, 11, 6.5), _ring(0, 0, 3, 3)]),
    "windmill": (_EARTH, [[(-8, -8), (8, 8)], [(-8, 8), (8, -8)], _ring(0, 0, 2.5, 2.5)]),
    "gate": (
        _EARTH,
        [
            _box(-8, -8, -3, 8),
            [(5, -8), (5, 8)],
            *([(2, y), (5, y * 1.6), (8, y)] for y in (-5, 5)),
        ],
    ),
    "magnetic": (
        OUT_OF_SCREEN,
        [_ring(0, 0, 8.5, 8.5)[:16], [(-4, -12), (0, -8.5), (-3, -4.5)], _ring(0, 0, 1, 1)],
    ),
    "flux": (
        OUT_OF_SCREEN,
        [_ring(0, 3, 10, 4), [(0, 10), (0, -10)], [(-3.5, -6), (0, -10), (3.5, -6)]],
    ),
    "ribbon": (
        _EARTH,
        [
            *([(x, -10), (x, 10)] for x in (-6, 6)),
            *([(-2, y - 3), (2, y), (-2, y + 3)] for y in (-5, 5)),
        ],
    ),
    "workshop": (_STONE, _dots(*((x, y) for x in (-8, 0, 8) for y in (-7, 0, 7)))),
    "goal": (ACCENT, [_box(-1, -8, 10, 8), [(-11, 0), (4, 0)], [(1, -3), (4, 0), (1, 3)]]),
    "bomb": (_STONE, [_ring(-2, 2, 7, 7), [(2, -4), (5, -8), (9, -8)]]),
    "bag": (_EARTH, [_box(-9, -3, 9, 8), [(-4, -3), (-4, -8), (4, -8), (4, -3)]]),
    "part": (_ICE, [[(-7, 8), (9, -8)], [(-11, 0), (1, 0), (1, -9)]]),
    "picture": (_STONE, [_box(-10, -8, 10, 8), [(-10, 6), (-3, -2), (2, 4), (5, 1), (10, 6)]]),
    "formula": (
        _STONE,
        [
            [(-9, 9), (-7, 7.5), (-4.5, -7.5), (-2, -9)],
            *([(-9, -2), (-2, -2)], [(2, -2), (9, 7)], [(9, -2), (2, 7)]),
        ],
    ),
}


def draw_icon(canvas: Canvas, name: str, at: Spot) -> None:
    """A kind without a drawing gets its initial, in a colour of its own."""
    if name in _ICONS:
        colour, strokes = _ICONS[name]
        for stroke in strokes:
            canvas.path([(at[0] + x, at[1] + y) for x, y in stroke], colour, 1.7)
    else:
        colour = phase_colour(zlib.crc32(name.encode()))
        canvas.rect(Box(*at, 0, 0).centred(19, 19), colour, 5, stroke=1.5)
        canvas.text(name[:1].upper(), at, 12, colour, align="centre", bold=True)
