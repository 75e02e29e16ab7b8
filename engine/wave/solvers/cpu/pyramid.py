"""Kernels for the line-integral pyramid of `engine.wave.lip`, a row at a time.

Going up, two edges become their sum, which is an edge of the next level, and their
difference, which is all that the way down needs to place the point between them.
Rows are whole registers. What lies off a level may be anything, and is masked where it would count.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.wave.grid import MAX_DRAG_POTENTIAL, Real
from engine.wave.phase_drag import level_sizes
from engine.wave.solvers.cpu.intrinsics import (
    LANES,
    Floats,
    Pointer,
    aligned_zeros,
    helper,
    inlined,
    pointer,
)
from engine.wave.solvers.cpu.lanes import (
    WIDTH,
    Lanes,
    counting,
    evens,
    if_less,
    interleaved,
    lefts,
    load,
    odds,
    rounded,
    spread,
    store,
    store_half,
    total,
)
from engine.wave.solvers.cpu.steps import SEAM, UPPER

f32 = np.float32

Level = Any
"""A record of a level's size, the length of its rows, and where its arrays start in `work`.

On the way down, its values take the place of `gx`."""
_FIELDS = ("width", "height", "stride", "gx", "gy", "dx", "dy")
# The finest level's edges are used as soon as they are made, so a ring of rows holds them.
_RING = 4
# These are made in two halves, so that little data has to cross from core to core.
_HALVED_LEVELS = 3


class Pyramid(NamedTuple):
    work: Floats
    levels: NDArray[Level]
    """As [half, level]. Each half has rings of its own, and shares the rest."""
    stages: int
    """Each halved level is one stage on the way up, and one on the way down."""


def lay_out(width: int, height: int) -> Pyramid:
    sizes = level_sizes(width, height)
    levels = np.zeros((2, len(sizes)), np.dtype([(name, int) for name in _FIELDS], align=True))
    used = 0
    for index, (across, down) in enumerate(sizes):
        stride = (across + LANES) // LANES * LANES
        levels[["width", "height", "stride"]][:, index] = across, down, stride
        arrays = [
            ("dx", [0, 1], (down // 2 + 1) * stride // 2),
            ("dy", [0, 1], (down // 2 + 1) * stride),
        ]
        for name in ("gx", "gy"):
            rings = [(name, [half], _RING * stride) for half in (0, 1)]
            arrays += [(name, [0, 1], down * stride)] if index else rings
        for name, halves, count in arrays:
            levels[name][halves, index] = used
            used += (count // LANES + 1) * LANES
    # A masked read may run a row past an array's end.
    work = aligned_zeros(used + width + 2 * LANES)
    return Pyramid(work, levels, 2 * min(_HALVED_LEVELS, len(sizes) - 1))


def rates_of(drag: Real) -> Floats:
    """For a phase in cycles. Where every row is alike, one row serves, and stays in the cache."""
    rates = (2 * np.pi * drag).astype(np.float32, order="C")
    return np.pad(rates[:1] if (rates == rates[0]).all() else rates, ((0, 0), (0, LANES)))


@helper
def _finest_edges(
    work: Pointer, level: Level, y: int, row: Pointer, rate: Pointer, stride: int, plane: int
) -> None:
    """From a row of phases, or if `plane` is not 0 from two rows of their differences."""
    gx = pointer(work, level.gx + y % _RING * level.stride)
    gy = pointer(work, level.gy + y % _RING * level.stride)
    for x in range(0, level.width, WIDTH):
        if plane:
            across, up = load(row, x), load(row, x + plane)
        else:
            across, up = load(row, x + 1) - load(row, x), load(row, x + stride) - load(row, x)
            across, up = across - rounded(across), up - rounded(up)
        scale = load(rate, x)
        store(gx, x, scale * across)
        store(gy, x, scale * up)


@helper
def _lobes(gx: Pointer, gy: Pointer, at: int, above: int, columns: Lanes, squares: int) -> Lanes:
    """A quarter of the circulation of each square, in a row that has so many."""
    around = (load(gx, at) - load(gx, above)) + (load(gy, at + 1) - load(gy, at))
    return if_less(columns, squares, 0.25 * around, 0)


@helper
def _coarsen_row(work: Pointer, level: Level, coarse: Level, row: int, ring: int) -> None:
    """Make one row of the next level, from the three rows of squares about it."""
    width, height, stride = level.width, level.height, level.stride
    y = min(2 * row, height - 1)
    gx, gy = pointer(work, level.gx), pointer(work, level.gy)
    a, b = (max(y - 1, 0) & ring) * stride, (y & ring) * stride
    c, d = ((y + 1) & ring) * stride, ((y + 2) & ring) * stride
    below, beside, above = y > 0, y + 1 < height, y + 2 < height
    sums_x = pointer(work, coarse.gx + row * coarse.stride)
    sums_y = pointer(work, coarse.gy + row * coarse.stride)
    dx, dy = pointer(work, level.dx + row * stride // 2), pointer(work, level.dy + row * stride)
    middle = upper = rise = spread(0)
    columns = counting(-WIDTH)
    for x in range(0, width, WIDTH):
        columns, middle_before, upper_before = columns + WIDTH, middle, upper
        lower = _lobes(gx, gy, a + x, b + x, columns, below * (width - 1))
        middle = _lobes(gx, gy, b + x, c + x, columns, beside * (width - 1))
        upper = _lobes(gx, gy, c + x, d + x, columns, above * (width - 1))
        along = if_less(columns, width - 1, load(gx, b + x) - middle + lower, 0)
        one = (
            if_less(columns, beside * width, load(gy, b + x), 0)
            + middle
            - lefts(middle_before, middle)
        )
        other = (
            if_less(columns, above * width, load(gy, c + x), 0) + upper - lefts(upper_before, upper)
        )
        rise = one + other
        store_half(sums_x, x >> 1, evens(along) + odds(along))
        store_half(dx, x >> 1, evens(along) - odds(along))
        store_half(sums_y, x >> 1, evens(rise))
        store(dy, x, one - other)
    if width % 2 == 0:  # The last column is kept too.
        sums_y[width // 2] = total(if_less(width - 2, columns, rise, 0))


@helper
def _corners(work: Pointer, top: Level) -> None:
    gx, gy, up = pointer(work, top.gx), pointer(work, top.gy), top.stride
    lobe = f32(0.25) * (gx[0] - gx[up] + gy[1] - gy[0])
    low, high, rise = (gx[0] - lobe) / 2, (gx[up] + lobe) / 2, (gy[0] + gy[1]) / 4
    gx[0], gx[1] = -low - rise, low - rise
    gx[up], gx[up + 1] = rise - high, rise + high


@helper
def _bounded(value: Lanes) -> Lanes:
    value = if_less(MAX_DRAG_POTENTIAL, value, MAX_DRAG_POTENTIAL, value)
    return if_less(value, -MAX_DRAG_POTENTIAL, -MAX_DRAG_POTENTIAL, value)


@helper
def _refine(
    work: Pointer, level: Level, coarse: Level, rows: tuple[int, int], out: Pointer, stride: int
) -> None:
    """Fill in a level at some rows of the next, and between those rows."""
    width, height = level.width, level.height
    for row in range(rows[0], rows[1]):
        kept = pointer(work, coarse.gx + row * coarse.stride)
        dx = pointer(work, level.dx + row * level.stride // 2)
        line = pointer(out, min(2 * row, height - 1) * stride)
        for x in range(0, width, WIDTH):
            left = load(kept, x >> 1)
            mean = 0.5 * (left + load(kept, (x >> 1) + 1) + load(dx, x >> 1))
            store(line, x, _bounded(interleaved(left, mean)))
        if width % 2 == 0:
            line[width - 1] = min(max(kept[width // 2], -MAX_DRAG_POTENTIAL), MAX_DRAG_POTENTIAL)
        if row > rows[0] and 2 * row < height:
            dy = pointer(work, level.dy + (row - 1) * level.stride)
            for x in range(0, width, WIDTH):
                mean = 0.5 * (load(line, x - 2 * stride) + load(line, x) + load(dy, x))
                store(line, x - stride, _bounded(mean))


@inlined
def traverse(
    pyramid: Pyramid,
    cells: Pointer,
    stride: int,
    rates: Floats,
    stage: int,
    part: int,
    source: Pointer,
    plane: int,
) -> None:
    """The stages leave the drag potential in `cells`. Their source, in cycles, is those same cells
    holding phases, or else two planes of phase differences."""
    work, levels = pointer(pyramid.work, 0), pyramid.levels[int(part == UPPER)]
    halved = pyramid.stages // 2
    up, down = stage < halved, stage >= halved
    lowest = stage if up else pyramid.stages - 1 - stage
    highest = lowest + 1
    # The rows to visit are counted in the coarser level of each pair.
    rows = levels[highest].height
    first, last = ((0, rows // 2), (rows // 2, rows), (rows // 2 - 1, rows // 2 + 1))[part]
    if up and part == SEAM:
        # Going up, the halves leave no gap. After the last, this part does all the small levels.
        up = down = highest == halved
        lowest, highest, first, last = halved, len(levels) - 1, 0, rows

    made = max(2 * first - 2, 0)
    for index in range(lowest, highest if up else 0):
        level, coarse = levels[index], levels[index + 1]
        for row in range(first, min(last, coarse.height)):
            while index == 0 and made < min(2 * row + 3, level.height):
                rate = pointer(rates, min(made, len(rates) - 1) * rates.shape[1])
                given = pointer(source, made * stride)
                _finest_edges(work, level, made, given, rate, stride, plane)
                made += 1
            _coarsen_row(work, level, coarse, row, -1 if index else _RING - 1)
    if up and down:
        _corners(work, levels[highest])
    for index in range(highest - 1 if down else -1, lowest - 1, -1):
        level, coarse = levels[index], levels[index + 1]
        out, pitch = (pointer(work, level.gx), level.stride) if index else (cells, stride)
        _refine(work, level, coarse, (first, min(last, coarse.height)), out, pitch)
