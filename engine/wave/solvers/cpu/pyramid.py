"""Kernels for the line-integral pyramid of `engine.wave.lip`, a row at a time.

Going up, two edges become their sum, which is an edge of the next level, and their
difference, which is all that the way down needs to place the point between them.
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
from engine.wave.solvers.cpu.steps import SEAM, UPPER

f32 = np.float32

Level = Any
"""A record of a level's size, the length of its rows, and where its arrays start in `work`."""
_FIELDS = ("width", "height", "stride", "gx", "gy", "dx", "dy", "lobes", "values")
# The finest level's edges are used as soon as they are made, so a ring of rows holds them.
_RING = 4
# These are made in two halves, so that little data has to cross from core to core.
_HALVED_LEVELS = 3


class Pyramid(NamedTuple):
    work: Floats
    levels: NDArray[Level]
    """As [half, level]. Each half has scratch rows of its own, and shares the rest."""
    stages: int
    """Each halved level is one stage on the way up, and one on the way down."""


def lay_out(width: int, height: int) -> Pyramid:
    sizes = level_sizes(width, height)
    levels = np.zeros((2, len(sizes)), np.dtype([(name, int) for name in _FIELDS], align=True))
    used = LANES
    for index, (across, down) in enumerate(sizes):
        stride = (across + 2 * LANES) // LANES * LANES
        levels[["width", "height", "stride"]][:, index] = across, down, stride
        common, own = {"dx": down // 2 + 1, "dy": down // 2 + 1}, {"lobes": 5}
        if index:
            common |= {"gx": down + 2, "gy": down + 2, "values": down}
        else:
            own |= {"gx": _RING, "gy": _RING}
        for halves, arrays in (([0, 1], common), ([0], own), ([1], own)):
            for name, rows in arrays.items():
                levels[name][halves, index] = used
                used += rows * stride + LANES
    return Pyramid(aligned_zeros(used + LANES), levels, 2 * min(_HALVED_LEVELS, len(sizes) - 1))


def rates_of(drag: Real) -> Floats:
    """For a phase in cycles. Where every row is alike, one row serves, and stays in the cache."""
    rates = (2 * np.pi * drag).astype(np.float32, order="C")
    return rates[:1] if (rates == rates[0]).all() else rates


@helper
def _wrapped(difference: f32) -> f32:
    cycles: f32 = difference - np.rint(difference)
    return cycles


@helper
def _finest_edges(
    work: Pointer, level: Level, y: int, row: Pointer, rate: Pointer, stride: int, plane: int
) -> None:
    """From a row of phases, or if `plane` is not 0 from two rows of their differences."""
    gx = pointer(work, level.gx + y % _RING * level.stride)
    gy = pointer(work, level.gy + y % _RING * level.stride)
    for x in range(level.width - 1):
        gx[x] = rate[x] * (row[x] if plane else _wrapped(row[x + 1] - row[x]))
    if y < level.height - 1:
        for x in range(level.width):
            gy[x] = rate[x] * (row[x + plane] if plane else _wrapped(row[x + stride] - row[x]))


@helper
def _lobes(work: Pointer, level: Level, y: int, ring: int) -> Pointer:
    """A quarter of the circulation of each square in a row, and 0 off the grid."""
    stride = level.stride
    lobes = pointer(work, level.lobes + y % 4 * stride)
    gx = pointer(work, level.gx + (y & ring) * stride)
    above = pointer(work, level.gx + ((y + 1) & ring) * stride)
    gy = pointer(work, level.gy + (y & ring) * stride)
    if 0 <= y < level.height - 1:
        for x in range(level.width - 1):
            lobes[x] = f32(0.25) * ((gx[x] - above[x]) + (gy[x + 1] - gy[x]))
    else:
        for x in range(level.width - 1):
            lobes[x] = 0
    return lobes


@helper
def _coarsen_row(
    work: Pointer, level: Level, coarse: Level, row: int, first: bool, ring: int
) -> None:
    """Make one row of the next level. Rows come in order: each leaves lobes for the next."""
    width, height, stride = level.width, level.height, level.stride
    y = min(2 * row, height - 1)
    if first:
        _lobes(work, level, y - 1, ring)
    below = pointer(work, level.lobes + (y - 1) % 4 * stride)
    lobes, upper = _lobes(work, level, y, ring), _lobes(work, level, y + 1, ring)
    line = pointer(work, level.lobes + 4 * stride)

    gx = pointer(work, level.gx + (y & ring) * stride)
    for x in range(width - 1):
        line[x] = gx[x] - lobes[x] + below[x]
    line[width - 1] = 0
    sums = pointer(work, coarse.gx + row * coarse.stride)
    dx = pointer(work, level.dx + row * stride)
    for x in range(width // 2):
        sums[x] = line[2 * x] + line[2 * x + 1]
        dx[x] = line[2 * x] - line[2 * x + 1]

    if y == height - 1:
        return
    gy = pointer(work, level.gy + (y & ring) * stride)
    next_gy = pointer(work, level.gy + ((y + 1) & ring) * stride)
    paired = f32(y + 2 < height)
    dy = pointer(work, level.dy + row * stride)
    for x in range(width):
        one = gy[x] + lobes[x] - lobes[x - 1]
        other = paired * next_gy[x] + upper[x] - upper[x - 1]
        line[x] = one + other
        dy[x] = one - other
    sums = pointer(work, coarse.gy + row * coarse.stride)
    for x in range(width // 2):
        sums[x] = line[2 * x]
    sums[width // 2] = line[width - 1]


@helper
def _corners(work: Pointer, top: Level) -> None:
    gx, gy, values = pointer(work, top.gx), pointer(work, top.gy), pointer(work, top.values)
    up = top.stride
    lobe = f32(0.25) * (gx[0] - gx[up] + gy[1] - gy[0])
    low, high, rise = (gx[0] - lobe) / 2, (gx[up] + lobe) / 2, (gy[0] + gy[1]) / 4
    values[0], values[1] = -low - rise, low - rise
    values[up], values[up + 1] = rise - high, rise + high


@helper
def _bounded(value: f32) -> f32:
    limit = f32(MAX_DRAG_POTENTIAL)
    value = limit if value > limit else value
    return -limit if value < -limit else value


@helper
def _refine(
    work: Pointer, level: Level, coarse: Level, rows: tuple[int, int], out: Pointer, stride: int
) -> None:
    """Fill in a level at some rows of the next, and between those rows."""
    width, height = level.width, level.height
    for row in range(rows[0], rows[1]):
        kept = pointer(work, coarse.values + row * coarse.stride)
        dx = pointer(work, level.dx + row * level.stride)
        line = pointer(out, min(2 * row, height - 1) * stride)
        for x in range(width // 2):
            line[2 * x] = _bounded(kept[x])
            line[2 * x + 1] = _bounded(f32(0.5) * (kept[x] + kept[x + 1] + dx[x]))
        line[width - 1] = _bounded(kept[width // 2])
        if row > rows[0] and 2 * row < height:
            dy = pointer(work, level.dy + (row - 1) * level.stride)
            between = pointer(out, (2 * row - 1) * stride)
            for x in range(width):
                between[x] = _bounded(f32(0.5) * (between[x - stride] + line[x] + dy[x]))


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
                rate = pointer(rates, min(made, len(rates) - 1) * level.width)
                given = pointer(source, made * stride)
                _finest_edges(work, level, made, given, rate, stride, plane)
                made += 1
            _coarsen_row(work, level, coarse, row, row == first, -1 if index else _RING - 1)
    if up and down:
        _corners(work, levels[highest])
    for index in range(highest - 1 if down else -1, lowest - 1, -1):
        level, coarse = levels[index], levels[index + 1]
        out, pitch = (pointer(work, level.values), level.stride) if index else (cells, stride)
        _refine(work, level, coarse, (first, min(last, coarse.height)), out, pitch)
