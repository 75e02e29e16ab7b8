"""Kernels that apply the Hamiltonian.

A grid is one flat array. Rows are `stride` apart and end in at least one cell of wall, with
rows of wall above and below, so a loop runs over many rows without a test for the edge.
"""

import numpy as np

from engine.wave.grid import DT, FAINTEST
from engine.wave.hamiltonian import CENTRE, CORNER, SIDE
from engine.wave.solvers.cpu.intrinsics import (
    CHEAP_SHIFTS,
    NO_DENORMALS,
    Floats,
    Pointer,
    helper,
    kernel,
    pointer,
    swap_mode,
)

f32 = np.float32
Columns = tuple[f32, f32]

# The potential of a wall.
WALL = f32(1e9)
# So large that its difference from any phase is whole cycles, which is no gradient.
NO_PHASE = f32(2**30)
MARGIN_ROWS = 2
# The parts of each stage of a turn: two halves that may run at once, and then what lies between.
PARTS = LOWER, UPPER, SEAM = 0, 1, 2
# About this many cells go through all four passes before the next, staying in the first cache.
_BAND_CELLS = 800


@helper
def _column(f: Pointer, i: int, stride: int) -> f32:
    value: f32 = (f[i - stride] + f[i + stride]) + f32(SIDE / CORNER) * f[i]
    return value


@helper
def _columns_before(f: Pointer, i: int, stride: int) -> Columns:
    return _column(f, i - 1, stride), _column(f, i, stride)


@helper
def _h(
    f: Pointer, potential: Pointer, drag: Pointer, i: int, stride: int, columns: Columns
) -> tuple[f32, Columns]:
    """H f at a cell, and the columns for the next cell.

    The stencil is 1-2-1 down times 1-2-1 across, so a cell needs only one new column.
    """
    left, middle = columns if CHEAP_SHIFTS else _columns_before(f, i, stride)
    right = _column(f, i + 1, stride)
    around = f32(CORNER) * ((left + right) + f32(SIDE / CORNER) * middle)
    value = (potential[i] + drag[i]) * f[i] + (f32(CENTRE - SIDE**2 / CORNER) * f[i] + around)
    return value if potential[i] < WALL else f32(0), (middle, right)


@helper
def cycles(x: f32, y: f32) -> f32:
    """atan2 in whole cycles, within 2e-6 radians. Having no branches, it vectorises."""
    size = abs(x) + abs(y)
    t = (abs(x) - abs(y)) / size
    s = t * t
    odd = f32(-0.018427286) + s * (f32(0.008263894) + s * f32(-0.001818753))
    odd = f32(0.159151070) + s * (f32(-0.052932577) + s * (f32(0.030763652) + s * odd))
    from_y_axis = f32(0.125) + t * odd
    angle: f32 = np.copysign(f32(0.25) - np.copysign(from_y_axis, x), y)
    return angle


@helper
def _phase(x: f32, y: f32) -> f32:
    angle = cycles(x, y)
    return angle if max(abs(x), abs(y)) > f32(FAINTEST) else NO_PHASE


@helper
def _push(
    onto: Pointer, f: Pointer, v: Pointer, d: Pointer, dt: f32, start: int, stop: int, stride: int
) -> None:
    columns = _columns_before(f, start, stride)
    for i in range(start, stop):
        h, columns = _h(f, v, d, i, stride, columns)
        onto[i] += dt * h


@kernel
def push(onto: Floats, f: Floats, potential: Floats, drag: Floats, stride: int, dt: float) -> None:
    """onto += dt · H f."""
    saved = swap_mode(NO_DENORMALS)
    span = (MARGIN_ROWS * stride, len(f) - MARGIN_ROWS * stride, stride)
    _push(pointer(onto, 0), pointer(f, 0), pointer(potential, 0), pointer(drag, 0), f32(dt), *span)
    swap_mode(saved)


@helper
def cells_of_part(rows: int, stride: int, part: int) -> tuple[int, int, int, int]:
    """Where a part starts, how far that moves with each pass, and the same for where it stops."""
    first, middle, last = MARGIN_ROWS * stride, rows // 2 * stride, (rows - MARGIN_ROWS) * stride
    if middle - first < 3 * stride:  # No room for a seam, so one part does it all.
        return first, 0, last if part == LOWER else first, 0
    if part == LOWER:
        return first, 0, middle, -stride
    return (middle, stride, last, 0) if part == UPPER else (middle, -stride, middle, stride)


@helper
def sweep(
    re: Pointer, im: Pointer, v: Pointer, d: Pointer, shape: tuple[int, int], phase: bool, part: int
) -> None:
    """Two steps, which are four passes. With each pass the halves narrow and the seam widens.

    With `phase`, ψ's phase then replaces the drag potential `d`, to spare the cache.
    """
    rows, stride = shape
    first, first_shift, last, last_shift = cells_of_part(rows, stride, part)
    band = max(_BAND_CELLS // stride, 1) * stride
    for front in range(first, last + 6 * stride, band):
        # Each pass trails the one before by the row that its stencil needs.
        for lag in range(4):
            start = max(front - lag * stride, first + lag * first_shift)
            stop = min(front - lag * stride + band, last + lag * last_shift)
            if start >= stop:
                continue
            if lag == 3 and phase:
                columns = _columns_before(re, start, stride)
                for i in range(start, stop):
                    h, columns = _h(re, v, d, i, stride, columns)
                    half = f32(DT / 2) * h
                    d[i] = now = im[i] - half
                    im[i] = now - half
                # In one loop, the chain of dependent operations is too long to overlap.
                for i in range(start, stop):
                    d[i] = _phase(re[i], d[i])
            elif lag % 2:
                _push(im, re, v, d, f32(-DT), start, stop, stride)
            else:
                _push(re, im, v, d, f32(DT), start, stop, stride)


@kernel
def sums(
    real: Floats, imag: Floats, potential: Floats, drag: Floats, stride: int, target: Floats
) -> tuple[float, float, complex]:
    saved = swap_mode(NO_DENORMALS)
    re, im, v, d = pointer(real, 0), pointer(imag, 0), pointer(potential, 0), pointer(drag, 0)
    goal = pointer(target, 0)
    norm, weight, overlap = 0.0, 0.0, 0j
    for row in range(MARGIN_ROWS * stride, len(real) - MARGIN_ROWS * stride, stride):
        # Single precision along a row, for speed, and double between rows.
        squares = excess = along = across = f32(0)
        columns = _columns_before(re, row, stride)
        for i in range(row, row + stride):
            h, columns = _h(re, v, d, i, stride, columns)
            half = f32(DT / 2) * h
            now = im[i] + half
            squares += re[i] * re[i] + now * now
            excess += half * half
            along += goal[i] * re[i]
            across += goal[i] * now
        weight += float(squares)
        norm += float(squares - excess)
        overlap += complex(along, across)
    swap_mode(saved)
    return norm, weight, overlap
