"""Kernels for the line-integral pyramid of `engine.wave.lip`, a row at a time.

Going up, two edges become their sum, which is an edge of the next level, and their
difference, which is all that the way down needs to place the point between them.
"""

import numpy as np
from numpy.typing import NDArray

from engine.wave.cpu.machine import (
    LANES,
    Floats,
    Pointer,
    aligned_zeros,
    flush_denormals,
    helper,
    kernel,
    pointer,
    restore_denormals,
    widest_vectors,
)
from engine.wave.grid import MAX_DRAG_POTENTIAL
from engine.wave.lip import level_sizes

f32 = np.float32
Table = NDArray[np.int64]

# A level's row in the table: its size, the length of its rows, and where its arrays start.
WIDTH, HEIGHT, STRIDE, GX, GY, DX, DY, LOBES, VALUES = range(9)
# The finest level's edges are used as soon as they are made, so a ring of rows holds them.
_RING = 4


def allocate(width: int, height: int) -> tuple[Floats, Table]:
    """One block of memory for every level, and the table of what lies where."""
    table, used = [], 0
    for index, (across, down) in enumerate(level_sizes(width, height)):
        stride = (across + 2 * LANES) // LANES * LANES
        edges, kept = (down + 2 if index else _RING), down // 2 + 1
        table.append([across, down, stride])
        for rows in (edges, edges, kept, kept, 5, down if index else 0):
            table[-1].append(used + LANES)
            used += rows * stride + LANES
    return aligned_zeros(used + 2 * LANES), np.array(table, np.int64)


@helper
def _wrapped(difference: f32) -> f32:
    turns = np.rint(difference * f32(0.5 / np.pi))
    # Only a difference from NO_PHASE is this large.
    return difference - f32(2 * np.pi) * turns if abs(difference) < f32(7) else f32(0)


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
def _coarsen_row(work: Pointer, level: Pointer, coarse: Pointer, row: int, ring: int) -> None:
    """Make one row of the next level. Rows come in order: each leaves lobes for the next."""
    widest_vectors()
    width, height, stride = level[WIDTH], level[HEIGHT], level[STRIDE]
    y = min(2 * row, height - 1)
    if row == 0:
        _lobes(work, level, -1, ring)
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
        first = gy[x] + lobes[x] - lobes[x - 1]
        second = paired * next_gy[x] + upper[x] - upper[x - 1]
        line[x] = first + second
        dy[x] = first - second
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
def _refine(work: Pointer, level: Pointer, coarse: Pointer, out: Pointer, stride: int) -> None:
    widest_vectors()
    width, height = level[WIDTH], level[HEIGHT]
    for row in range(coarse[HEIGHT]):
        kept = pointer(work, coarse[VALUES] + row * coarse[STRIDE])
        dx = pointer(work, level[DX] + row * level[STRIDE])
        line = pointer(out, min(2 * row, height - 1) * stride)
        for x in range(width // 2):
            line[2 * x] = _bounded(kept[x])
            line[2 * x + 1] = _bounded(f32(0.5) * (kept[x] + kept[x + 1] + dx[x]))
        line[width - 1] = _bounded(kept[width // 2])
        if 0 < 2 * row < height:
            dy = pointer(work, level[DY] + (row - 1) * level[STRIDE])
            between = pointer(out, (2 * row - 1) * stride)
            for x in range(width):
                between[x] = _bounded(f32(0.5) * (between[x - stride] + line[x] + dy[x]))


@kernel
def integrate(
    grid: Floats,
    start: int,
    stride: int,
    rates: Floats,
    rate_stride: int,
    memory: Floats,
    table: Table,
) -> None:
    """Replace the phases in `grid` by the drag potential. Uniform drag has a `rate_stride` of 0."""
    widest_vectors()
    saved = flush_denormals()
    # Helpers get pointers: an array's reference count would cost an atomic operation a row.
    cells, work = pointer(grid, start), pointer(memory, 0)
    top, columns = len(table) - 1, table.shape[1]
    made = 0
    for index in range(top):
        level, coarse = pointer(table, index * columns), pointer(table, (index + 1) * columns)
        for row in range(coarse[HEIGHT]):
            while index == 0 and made < min(2 * row + 3, level[HEIGHT]):
                phase = pointer(cells, made * stride)
                _phase_edges(work, level, made, phase, pointer(rates, made * rate_stride), stride)
                made += 1
            _coarsen_row(work, level, coarse, row, -1 if index else _RING - 1)
    _corners(work, pointer(table, top * columns))
    for index in range(top - 1, -1, -1):
        level, coarse = pointer(table, index * columns), pointer(table, (index + 1) * columns)
        out = (pointer(work, level[VALUES]), level[STRIDE]) if index else (cells, stride)
        _refine(work, level, coarse, *out)
    restore_denormals(saved)
