"""Kernels that apply the Hamiltonian.

A grid is one flat array. Rows are `stride` apart and end in at least one cell of wall, with
rows of wall above and below, so a loop runs over whole registers without a test for the edge.
"""

import numpy as np

from engine.wave.grid import DT, FAINTEST
from engine.wave.hamiltonian import CENTRE, CORNER, SIDE
from engine.wave.solvers.cpu.intrinsics import (
    NO_DENORMALS,
    Floats,
    Pointer,
    helper,
    kernel,
    pointer,
    swap_mode,
)
from engine.wave.solvers.cpu.lanes import (
    WIDTH,
    Lanes,
    if_less,
    lefts,
    load,
    rights,
    size_of,
    spread,
    store,
    total,
    with_sign,
)

f32 = np.float32
Columns = tuple[Lanes, Lanes]

# The potential of a wall.
WALL = f32(1e9)
# So large that its difference from any phase is whole cycles, which is no gradient.
NO_PHASE = f32(2**30)
MARGIN_ROWS = 2
# The parts of each stage of a turn: two halves that may run at once, and then what lies between.
PARTS = LOWER, UPPER, SEAM = 0, 1, 2


@helper
def _column(f: Pointer, i: int, stride: int) -> Lanes:
    return (load(f, i - stride) + load(f, i + stride)) + SIDE / CORNER * load(f, i)


@helper
def _h(
    f: Pointer, potential: Pointer, drag: Pointer, i: int, stride: int, columns: Columns
) -> tuple[Lanes, Columns]:
    """H f at a register of cells, and the columns for the next.

    The stencil is 1-2-1 down times 1-2-1 across, so each column's sum is made once and used
    three times. `columns` has those of the register before and of this one.
    """
    before, here = columns
    after = _column(f, i + WIDTH, stride)
    around = (lefts(before, here) + rights(here, after)) + SIDE / CORNER * here
    own, v = load(f, i), load(potential, i)
    kinetic = (CENTRE - SIDE**2 / CORNER) * own + CORNER * around
    return if_less(v, WALL, (v + load(drag, i)) * own + kinetic, 0), (here, after)


@helper
def cycles(x: Lanes, y: Lanes, faintest: float, unlit: float | f32) -> Lanes:
    """atan2 in whole cycles, within 2e-6 radians, or `unlit` where both parts are too faint."""
    across, up = size_of(x), size_of(y)
    t = (across - up) / (across + up)
    s = t * t
    odd = -0.018427286 + s * (0.008263894 + s * -0.001818753)
    odd = 0.159151070 + s * (-0.052932577 + s * (0.030763652 + s * odd))
    angle = with_sign(0.25 - with_sign(0.125 + t * odd, x), y)
    return if_less(faintest, if_less(across, up, up, across), angle, unlit)


@helper
def _push_row(
    onto: Pointer, f: Pointer, v: Pointer, d: Pointer, dt: float, start: int, stride: int
) -> None:
    columns = spread(0), _column(f, start, stride)
    for i in range(start, start + stride, WIDTH):
        h, columns = _h(f, v, d, i, stride, columns)
        store(onto, i, load(onto, i) + dt * h)


@helper
def _last_push_row(
    re: Pointer, im: Pointer, v: Pointer, d: Pointer, start: int, stride: int
) -> None:
    """ψ's phase then replaces the drag potential `d`, to spare the cache."""
    columns = spread(0), _column(re, start, stride)
    for i in range(start, start + stride, WIDTH):
        h, columns = _h(re, v, d, i, stride, columns)
        now = load(im, i) - DT / 2 * h
        store(d, i, now)
        store(im, i, now - DT / 2 * h)
    # In one loop, the chain of dependent operations is too long to overlap.
    for i in range(start, start + stride, WIDTH):
        store(d, i, cycles(load(re, i), load(d, i), FAINTEST, NO_PHASE))


@kernel
def push(onto: Floats, f: Floats, potential: Floats, drag: Floats, stride: int, dt: float) -> None:
    """onto += dt · H f."""
    saved = swap_mode(NO_DENORMALS)
    v, d = pointer(potential, 0), pointer(drag, 0)
    for start in range(MARGIN_ROWS * stride, len(f) - MARGIN_ROWS * stride, stride):
        _push_row(pointer(onto, 0), pointer(f, 0), v, d, dt, start, stride)
    swap_mode(saved)


@helper
def rows_of_part(rows: int, part: int) -> tuple[int, int, int, int]:
    """Where a part starts, how far that moves with each pass, and the same for where it stops."""
    first, middle, last = MARGIN_ROWS, rows // 2, rows - MARGIN_ROWS
    if middle - first < 3:  # No room for a seam, so one part does it all.
        return first, 0, last if part == LOWER else first, 0
    if part == LOWER:
        return first, 0, middle, -1
    return (middle, 1, last, 0) if part == UPPER else (middle, -1, middle, 1)


@helper
def sweep(
    re: Pointer, im: Pointer, v: Pointer, d: Pointer, shape: tuple[int, int], phase: bool, part: int
) -> None:
    """Two steps, which are four passes. With each pass the halves narrow and the seam widens."""
    rows, stride = shape
    first, first_shift, last, last_shift = rows_of_part(rows, part)
    for front in range(first, last + 6):
        # Each pass trails the one before by the row that its stencil needs, in the first cache.
        for lag in range(4):
            row = front - lag
            if not first + lag * first_shift <= row < last + lag * last_shift:
                continue
            if lag == 3 and phase:
                _last_push_row(re, im, v, d, row * stride, stride)
            else:
                onto, f, dt = (im, re, -DT) if lag % 2 else (re, im, DT)
                _push_row(onto, f, v, d, dt, row * stride, stride)


@kernel
def sums(
    real: Floats, imag: Floats, potential: Floats, drag: Floats, stride: int, target: Floats
) -> tuple[float, float, complex]:
    saved = swap_mode(NO_DENORMALS)
    re, im, v, d = pointer(real, 0), pointer(imag, 0), pointer(potential, 0), pointer(drag, 0)
    norm, weight, overlap = 0.0, 0.0, 0j
    for start in range(MARGIN_ROWS * stride, len(real) - MARGIN_ROWS * stride, stride):
        # Single precision along a row, for speed, and double between rows.
        squares = excess = along = across = spread(0)
        columns = spread(0), _column(re, start, stride)
        for i in range(start, start + stride, WIDTH):
            h, columns = _h(re, v, d, i, stride, columns)
            own, half, goal = load(re, i), DT / 2 * h, load(pointer(target, 0), i)
            now = load(im, i) + half
            squares, excess = squares + (own * own + now * now), excess + half * half
            along, across = along + goal * own, across + goal * now
        weight += total(squares)
        norm += total(squares - excess)
        overlap += complex(total(along), total(across))
    swap_mode(saved)
    return norm, weight, overlap
