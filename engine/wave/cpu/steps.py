"""Kernels that apply the Hamiltonian.

A grid is one flat array. Rows are `stride` apart and end in at least one cell of wall, with
rows of wall above and below, so a loop runs over many rows without a test for the edge.
"""

import numpy as np

from engine.wave.cpu.machine import (
    Floats,
    Pointer,
    flush_denormals,
    helper,
    kernel,
    pointer,
    restore_denormals,
    widest_vectors,
)
from engine.wave.grid import DT, FAINTEST
from engine.wave.hamiltonian import CENTRE, CORNER, SIDE

f32 = np.float32
Columns = tuple[f32, f32]

# The potential of a wall, and the phase of a cell that has none.
WALL = f32(1e9)
NO_PHASE = f32(1e3)
MARGIN_ROWS = 2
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

    The stencil is 1-2-1 down times 1-2-1 across, so a cell reads only one new column.
    """
    left, middle, right = *columns, _column(f, i + 1, stride)
    around = f32(CORNER) * ((left + right) + f32(SIDE / CORNER) * middle)
    value = (potential[i] + drag[i]) * f[i] + (f32(CENTRE - SIDE**2 / CORNER) * f[i] + around)
    return value if potential[i] < WALL else f32(0), (middle, right)


@helper
def _phase(x: f32, y: f32) -> f32:
    """atan2 within 2e-6, as a polynomial with no branches, so that it vectorises."""
    ax, ay = abs(x), abs(y)
    large, small = (ax, ay) if ax > ay else (ay, ax)
    t = small / large
    s = t * t
    angle = f32(0.05265332) + s * f32(-0.01172120)
    angle = f32(0.19354346) + s * (f32(-0.11643287) + s * angle)
    angle = t * (f32(0.99997726) + s * (f32(-0.33262347) + s * angle))
    angle = angle if ax > ay else f32(np.pi / 2) - angle
    angle = f32(np.pi) - angle if x < 0 else angle
    angle = -angle if y < 0 else angle
    return angle if large > f32(FAINTEST) else NO_PHASE


@helper
def _push(
    onto: Pointer,
    f: Pointer,
    potential: Pointer,
    drag: Pointer,
    dt: f32,
    span: tuple[int, int, int],
) -> None:
    widest_vectors()
    start, stop, stride = span
    columns = _columns_before(f, start, stride)
    for i in range(start, stop):
        h, columns = _h(f, potential, drag, i, stride, columns)
        onto[i] += dt * h


@kernel
def push(onto: Floats, f: Floats, potential: Floats, drag: Floats, stride: int, dt: float) -> None:
    """onto += dt · H f."""
    widest_vectors()
    saved = flush_denormals()
    span = (MARGIN_ROWS * stride, len(f) - MARGIN_ROWS * stride, stride)
    _push(pointer(onto, 0), pointer(f, 0), pointer(potential, 0), pointer(drag, 0), f32(dt), span)
    restore_denormals(saved)


@kernel
def turn(
    real: Floats, imag: Floats, potential: Floats, drag: Floats, stride: int, phase: bool
) -> None:
    """Two steps. With `phase`, ψ's phase then replaces the drag potential, to spare the cache."""
    widest_vectors()
    saved = flush_denormals()
    re, im, v, d = pointer(real, 0), pointer(imag, 0), pointer(potential, 0), pointer(drag, 0)
    first, last = MARGIN_ROWS * stride, len(real) - MARGIN_ROWS * stride
    band = max(_BAND_CELLS // stride, 1) * stride
    for front in range(first, last + 3 * stride, band):
        # Each pass trails the one before by the row that its stencil needs.
        for lag in range(4):
            start = max(front - lag * stride, first)
            stop = min(front - lag * stride + band, last)
            if start >= stop:
                continue
            if lag == 3 and phase:
                columns = _columns_before(re, start, stride)
                for i in range(start, stop):
                    h, columns = _h(re, v, d, i, stride, columns)
                    half = f32(DT / 2) * h
                    now = im[i] - half
                    im[i] = now - half
                    d[i] = _phase(re[i], now)
            elif lag % 2:
                _push(im, re, v, d, f32(-DT), (start, stop, stride))
            else:
                _push(re, im, v, d, f32(DT), (start, stop, stride))
    restore_denormals(saved)


@kernel
def absorb(real: Floats, imag: Floats, kept: Floats) -> None:
    saved = flush_denormals()
    for i in range(len(kept)):
        real[i] *= kept[i]
        imag[i] *= kept[i]
    restore_denormals(saved)


@kernel
def sums(
    real: Floats, imag: Floats, potential: Floats, drag: Floats, stride: int, target: Floats
) -> tuple[float, float, complex]:
    widest_vectors()
    saved = flush_denormals()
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
    restore_denormals(saved)
    return norm, weight, overlap
