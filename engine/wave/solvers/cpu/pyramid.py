"""Kernels for the line-integral pyramid of `engine.wave.lip`, a row at a time.

Going up, two edges become their sum, which is an edge of the next level, and their
difference, which is all that the way down needs to place the point between them.
"""

import numpy as np

from engine.wave.grid import MAX_DRAG_POTENTIAL
from engine.wave.phase_drag import level_sizes
from engine.wave.solvers.cpu.intrinsics import (
    LANES,
    Floats,
    Job,
    Pointer,
    aligned_zeros,
    floats_at,
    flush_denormals,
    helper,
    integers_at,
    job,
    pointer,
    restore_denormals,
    widest_vectors,
)

f32 = np.float32

# A level's row in the table: its size, the length of its rows, and where its arrays start.
WIDTH, HEIGHT, STRIDE, GX, GY, DX, DY, LOBES, VALUES, _COLUMNS = range(10)
_UP, _DOWN = 1, 2
# The finest level's edges are used as soon as they are made, so a ring of rows holds them.
_RING = 4
# These are made in two halves, so that little data has to cross from core to core.
_HALVED_LEVELS = 3


@helper
def _wrapped(difference: f32) -> f32:
    cycles: f32 = difference - np.rint(difference)
    return cycles


@helper
def _phase_edges(
    work: Pointer, level: Pointer, y: int, phase: Pointer, rate: Pointer, stride: int
) -> None:
    widest_vectors()
    gx = pointer(work, level[GX] + y % _RING * level[STRIDE])
    gy = pointer(work, level[GY] + y % _RING * level[STRIDE])
    for x in range(level[WIDTH] - 1):
        gx[x] = rate[x] * _wrapped(phase[x + 1] - phase[x])
    if y < level[HEIGHT] - 1:
        for x in range(level[WIDTH]):
            gy[x] = rate[x] * _wrapped(phase[x + stride] - phase[x])


@helper
def _lobes(work: Pointer, level: Pointer, y: int, ring: int) -> Pointer:
    """A quarter of the circulation of each square in a row, and 0 off the grid."""
    widest_vectors()
    stride = level[STRIDE]
    lobes = pointer(work, level[LOBES] + y % 4 * stride)
    gx = pointer(work, level[GX] + (y & ring) * stride)
    above = pointer(work, level[GX] + ((y + 1) & ring) * stride)
    gy = pointer(work, level[GY] + (y & ring) * stride)
    if 0 <= y < level[HEIGHT] - 1:
        for x in range(level[WIDTH] - 1):
            lobes[x] = f32(0.25) * ((gx[x] - above[x]) + (gy[x + 1] - gy[x]))
    else:
        for x in range(level[WIDTH] - 1):
            lobes[x] = 0
    return lobes


@helper
def _coarsen_row(
    work: Pointer, level: Pointer, coarse: Pointer, row: int, first: bool, ring: int
) -> None:
    """Make one row of the next level. Rows come in order: each leaves lobes for the next."""
    widest_vectors()
    width, height, stride = level[WIDTH], level[HEIGHT], level[STRIDE]
    y = min(2 * row, height - 1)
    if first:
        _lobes(work, level, y - 1, ring)
    below = pointer(work, level[LOBES] + (y - 1) % 4 * stride)
    lobes, upper = _lobes(work, level, y, ring), _lobes(work, level, y + 1, ring)
    line = pointer(work, level[LOBES] + 4 * stride)

    gx = pointer(work, level[GX] + (y & ring) * stride)
    for x in range(width - 1):
        line[x] = gx[x] - lobes[x] + below[x]
    line[width - 1] = 0
    sums = pointer(work, coarse[GX] + row * coarse[STRIDE])
    dx = pointer(work, level[DX] + row * stride)
    for x in range(width // 2):
        sums[x] = line[2 * x] + line[2 * x + 1]
        dx[x] = line[2 * x] - line[2 * x + 1]

    if y == height - 1:
        return
    gy = pointer(work, level[GY] + (y & ring) * stride)
    next_gy = pointer(work, level[GY] + ((y + 1) & ring) * stride)
    paired = f32(y + 2 < height)
    dy = pointer(work, level[DY] + row * stride)
    for x in range(width):
        one = gy[x] + lobes[x] - lobes[x - 1]
        other = paired * next_gy[x] + upper[x] - upper[x - 1]
        line[x] = one + other
        dy[x] = one - other
    sums = pointer(work, coarse[GY] + row * coarse[STRIDE])
    for x in range(width // 2):
        sums[x] = line[2 * x]
    sums[width // 2] = line[width - 1]


@helper
def _corners(work: Pointer, top: Pointer) -> None:
    gx, gy, values = pointer(work, top[GX]), pointer(work, top[GY]), pointer(work, top[VALUES])
    up = top[STRIDE]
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
    work: Pointer, level: Pointer, coarse: Pointer, rows: tuple[int, int], out: Pointer, stride: int
) -> None:
    """Fill in a level at some rows of the next, and between those rows."""
    widest_vectors()
    width, height = level[WIDTH], level[HEIGHT]
    for row in range(rows[0], rows[1]):
        kept = pointer(work, coarse[VALUES] + row * coarse[STRIDE])
        dx = pointer(work, level[DX] + row * level[STRIDE])
        line = pointer(out, min(2 * row, height - 1) * stride)
        for x in range(width // 2):
            line[2 * x] = _bounded(kept[x])
            line[2 * x + 1] = _bounded(f32(0.5) * (kept[x] + kept[x + 1] + dx[x]))
        line[width - 1] = _bounded(kept[width // 2])
        if row > rows[0] and 2 * row < height:
            dy = pointer(work, level[DY] + (row - 1) * level[STRIDE])
            between = pointer(out, (2 * row - 1) * stride)
            for x in range(width):
                between[x] = _bounded(f32(0.5) * (between[x - stride] + line[x] + dy[x]))


@job
def _traverse(task: Pointer) -> None:
    """Go up, or down, or both, through some levels, for some rows of each one's next level."""
    widest_vectors()
    saved = flush_denormals()
    cells, stride, rates, rate_stride = floats_at(task[1]), task[2], floats_at(task[3]), task[4]
    work, table = floats_at(task[5]), integers_at(task[6])
    way, lowest, highest, first, last = task[7], task[8], task[9], task[10], task[11]
    made = max(2 * first - 2, 0)
    for index in range(lowest, highest if way & _UP else 0):
        level, coarse = pointer(table, index * _COLUMNS), pointer(table, (index + 1) * _COLUMNS)
        for row in range(first, min(last, coarse[HEIGHT])):
            while index == 0 and made < min(2 * row + 3, level[HEIGHT]):
                phase = pointer(cells, made * stride)
                _phase_edges(work, level, made, phase, pointer(rates, made * rate_stride), stride)
                made += 1
            _coarsen_row(work, level, coarse, row, row == first, -1 if index else _RING - 1)
    if way == _UP | _DOWN:
        _corners(work, pointer(table, highest * _COLUMNS))
    for index in range(highest - 1 if way & _DOWN else -1, lowest - 1, -1):
        level, coarse = pointer(table, index * _COLUMNS), pointer(table, (index + 1) * _COLUMNS)
        out = (pointer(work, level[VALUES]), level[STRIDE]) if index else (cells, stride)
        _refine(work, level, coarse, (first, min(last, coarse[HEIGHT])), *out)
    restore_denormals(saved)


class Pyramid:
    """One block of memory for every level, and for each half a table of what lies where."""

    def __init__(self, width: int, height: int) -> None:
        sizes = level_sizes(width, height)
        self._tables = np.zeros((2, len(sizes), _COLUMNS), np.int64)
        used = LANES
        for index, (across, down) in enumerate(sizes):
            stride = (across + 2 * LANES) // LANES * LANES
            self._tables[:, index, [WIDTH, HEIGHT, STRIDE]] = across, down, stride
            common, own = {DX: down // 2 + 1, DY: down // 2 + 1}, {LOBES: 5}
            if index:
                common |= {GX: down + 2, GY: down + 2, VALUES: down}
            else:
                own |= {GX: _RING, GY: _RING}
            for halves, arrays in (([0, 1], common), ([0], own), ([1], own)):
                for column, rows in arrays.items():
                    self._tables[halves, index, column] = used
                    used += rows * stride + LANES
        self._memory = aligned_zeros(used + LANES)

    def jobs(self, cells: Floats, rates: Floats) -> list[Job]:
        """Replace the phases in `cells` by the drag potential. Phases and rates are in cycles."""
        grids = [n for grid in (cells, rates) for n in (grid.ctypes.data, grid.strides[0] // 4)]
        lower, upper = (
            (_traverse.address, *grids, self._memory.ctypes.data, table.ctypes.data)
            for table in self._tables
        )
        heights = self._tables[0, 1:, HEIGHT]
        halved = min(_HALVED_LEVELS, len(heights))
        summit = (*lower, _UP | _DOWN, halved, len(heights), 0, heights[0])
        up: list[Job] = []
        down: list[Job] = []
        for index, rows in enumerate(heights[:halved]):
            level, half = (index, index + 1), rows // 2
            up += [(*lower, _UP, *level, 0, half), (*upper, _UP, *level, half, rows)]
            up.append(summit if index == halved - 1 else (*lower, _UP, *level, 0, 0))
            down[:0] = [
                (*lower, _DOWN, *level, 0, half),
                (*upper, _DOWN, *level, half, rows),
                (*lower, _DOWN, *level, half - 1, half + 1),
            ]
        return up + down
