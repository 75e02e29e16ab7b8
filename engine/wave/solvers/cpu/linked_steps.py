"""Kernels for a wave with links, on grids laid out as in `steps`.

A field is one array of planes: the real and the imaginary part of each spin in turn.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.wave.grid import DT, FAINTEST_PRODUCT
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
from engine.wave.solvers.cpu.lanes import WIDTH, Lanes, beside, load, spread, store, where_less
from engine.wave.solvers.cpu.pyramid import Pyramid, traverse
from engine.wave.solvers.cpu.second_thread import NONE, next_offered, next_own
from engine.wave.solvers.cpu.steps import MARGIN_ROWS, PARTS, SEAM, WALL, cells_of_part, cycles

f32 = np.float32
Pair = tuple[Lanes, Lanes]
"""A real and an imaginary part."""

# Drag's field is kept for so many rows on each side of the seam. Each half has a ring of two more.
_BY_SEAM = 4
BOTH_ROWS = 2 * _BY_SEAM + 5


class Stencil(NamedTuple):
    """H."""

    spins: int
    plane: int
    stride: int
    rows: int
    potential: Floats
    """A plane for each spin, or one for both."""
    drag: Floats
    rotors: Floats
    """Two planes for the links that lead up, or none if they hold no phase."""
    first_hops: NDArray[np.intp]
    """For each row, where its part of `gate_hops` starts."""
    hop_targets: NDArray[np.intp]
    hop_sources: NDArray[np.intp]
    hop_weights: Floats
    """A complex 2 × 2 matrix for each."""


class LinkedTurn(NamedTuple):
    """All the memory that a turn touches."""

    now: Floats
    ahead: Floats
    h: Stencil
    wet: NDArray[np.intp]
    """Where in a field absorption acts on a register's worth of cells."""
    kept: Floats
    dragged: bool
    rates: Floats
    edges: Floats
    """Two planes of phase differences, in cycles, and then four scratch rows."""
    both: Floats
    """What drag reads: a field of `BOTH_ROWS` rows."""
    pyramid: Pyramid


@helper
def _pair(f: Pointer, i: int, plane: int) -> Pair:
    return load(f, i), load(f, i + plane)


@helper
def _plus_product(total: Pair, u: Pair, f: Pair) -> Pair:
    return total[0] + u[0] * f[0] - u[1] * f[1], total[1] + u[0] * f[1] + u[1] * f[0]


@helper
def _plus_conjugate_product(total: Pair, u: Pair, f: Pair) -> Pair:
    return total[0] + u[0] * f[0] + u[1] * f[1], total[1] + u[0] * f[1] - u[1] * f[0]


@helper
def _sides(f: Pointer, i: int, plane: int) -> Pair:
    return load(f, i - 1) + load(f, i + 1), load(f, i + plane - 1) + load(f, i + plane + 1)


@helper
def _plus_vertical(total: Pair, h: Stencil, i: int, below: Pair, above: Pair) -> Pair:
    u = pointer(h.rotors, 0)
    total = _plus_product(total, _pair(u, i - h.stride, h.plane), below)
    return _plus_conjugate_product(total, _pair(u, i, h.plane), above)


@helper
def _column(f: Pointer, h: Stencil, i: int, middle: Lanes, magnetic: bool) -> Pair:
    below, own = _pair(f, i - h.stride, h.plane), _pair(f, i, h.plane)
    above = _pair(f, i + h.stride, h.plane)
    if magnetic:
        return _plus_vertical((middle * own[0], middle * own[1]), h, i, below, above)
    return middle * own[0] + (below[0] + above[0]), middle * own[1] + (below[1] + above[1])


@helper
def _push_spin(
    onto: Pointer, f: Pointer, h: Stencil, v: Pointer, dt: f32, start: int, magnetic: bool
) -> None:
    """onto −= i·dt·H f along a row of one spin, as if there were no gates.

    Let X and Y add up the neighbours along each axis. With no field the stencil is (X + 2)(Y + 2).
    With one a corner is the mean of XY and YX, which makes it half of (X + 4)(Y + 4) + YX.
    """
    plane, stride, drag = h.plane, h.stride, pointer(h.drag, 0)
    share = CORNER / 2 if magnetic else CORNER
    middle, centre = spread(SIDE / share), spread(CENTRE - SIDE**2 / share)
    before, here = (spread(0), spread(0)), _column(f, h, start, middle, magnetic)
    for i in range(start, start + stride, WIDTH):
        after = _column(f, h, i + WIDTH, middle, magnetic)
        around = (
            beside(before[0], here[0], after[0]) + middle * here[0],
            beside(before[1], here[1], after[1]) + middle * here[1],
        )
        if magnetic:
            below, above = _sides(f, i - stride, plane), _sides(f, i + stride, plane)
            around = _plus_vertical(around, h, i, below, above)
        span = where_less(load(v, i), spread(WALL), spread(dt))
        level, own = load(v, i) + load(drag, i) + centre, _pair(f, i, plane)
        real, imag = (
            level * own[0] + spread(share) * around[0],
            level * own[1] + spread(share) * around[1],
        )
        store(onto, i, load(onto, i) + span * imag)
        store(onto, i + plane, load(onto, i + plane) - span * real)
        before, here = here, after


@helper
def _push_row(onto: Pointer, f: Pointer, h: Stencil, dt: f32, row: int) -> None:
    plane, start = h.plane, row * h.stride
    for spin in range(h.spins):
        ours, theirs = pointer(onto, 2 * spin * plane), pointer(f, 2 * spin * plane)
        v = pointer(h.potential, spin * (len(h.potential) - plane))
        # So that two loops are compiled, of which one never reads a rotor.
        if len(h.rotors):
            _push_spin(ours, theirs, h, v, dt, start, True)
        else:
            _push_spin(ours, theirs, h, v, dt, start, False)
        for n in range(h.first_hops[row], h.first_hops[row + 1]):
            real, imag = _brought(h, n, spin, pointer(f, h.hop_sources[n]), plane)
            ours[h.hop_targets[n]] += dt * imag
            ours[h.hop_targets[n] + plane] -= dt * real


@helper
def _brought(h: Stencil, hop: int, spin: int, f: Pointer, plane: int) -> tuple[f32, f32]:
    """One spin of a hop's matrix times the spinor that `f` points at."""
    w, last = pointer(h.hop_weights, 8 * hop + 4 * spin), pointer(f, 2 * (h.spins - 1) * plane)
    real = w[0] * f[0] - w[1] * f[plane] + w[2] * last[0] - w[3] * last[plane]
    imag = w[0] * f[plane] + w[1] * f[0] + w[2] * last[plane] + w[3] * last[0]
    return real, imag


@helper
def _both(turn: LinkedTurn, row: int) -> Pointer:
    past = row - turn.h.rows // 2
    slot = 4 + _BY_SEAM + past if -_BY_SEAM <= past < _BY_SEAM else row % 2 + 2 * (past > 0)
    return pointer(turn.both, slot * turn.h.stride)


@helper
def _gather(turn: LinkedTurn, row: int, first: bool) -> None:
    """Add half of b to a, before the turn's last pass, and half of the new b after it."""
    h, both = turn.h, _both(turn, row)
    for part in range(2 * h.spins):
        out, start = pointer(both, part * BOTH_ROWS * h.stride), part * h.plane + row * h.stride
        so_far, ahead = pointer(turn.now, start) if first else out, pointer(turn.ahead, start)
        for x in range(0, h.stride, WIDTH):
            store(out, x, load(so_far, x) + spread(0.5) * load(ahead, x))


@helper
def _edges_of_row(turn: LinkedTurn, row: int) -> None:
    h = turn.h
    plane, stride, start = BOTH_ROWS * h.stride, h.stride, row * h.stride
    f, above, u = _both(turn, row), _both(turn, row + 1), pointer(h.rotors, start)
    # Each half of the grid has its own scratch rows.
    products = pointer(turn.edges, 2 * h.plane + 4 * stride * (row >= h.rows // 2))
    for x in range(0, stride, WIDTH):
        across = up = spread(0), spread(0)
        for i in range(x, x + 2 * h.spins * plane, 2 * plane):
            here = _pair(f, i, plane)
            across = _plus_conjugate_product(across, here, _pair(f, i + 1, plane))
            up = _plus_conjugate_product(up, here, _pair(above, i, plane))
        if len(h.rotors):
            up = _plus_conjugate_product((spread(0), spread(0)), _pair(u, x, h.plane), up)
        store(products, x, across[0])
        store(products, x + stride, up[0])
        store(products, x + 2 * stride, across[1])
        store(products, x + 3 * stride, up[1])
    # A hop from a side is SIDE times what its gate changes.
    for n in range(h.first_hops[row], h.first_hops[row + 1]):
        x, step = h.hop_targets[n] - start, h.hop_sources[n] - h.hop_targets[n]
        place, there = (x, pointer(f, x + 1)) if step == 1 else (x + stride, pointer(above, x))
        for spin in range(h.spins if step in (1, stride) else 0):
            real, imag = _brought(h, n, spin, there, plane)
            own = pointer(f, x + 2 * spin * plane)
            products[place] += (own[0] * real + own[plane] * imag) / f32(SIDE)
            products[place + 2 * stride] += (own[0] * imag - own[plane] * real) / f32(SIDE)
    for axis in range(2):
        out, reals = pointer(turn.edges, axis * h.plane + start), pointer(products, axis * stride)
        for x in range(stride):
            real, imag = reals[x], reals[x + 2 * stride]
            lit = max(abs(real), abs(imag)) > f32(FAINTEST_PRODUCT)
            out[x] = cycles(real, imag) if lit else f32(0)


@helper
def _sweep(turn: LinkedTurn, part: int) -> None:
    """As `steps.sweep`, a row at a time."""
    h, now, ahead = turn.h, pointer(turn.now, 0), pointer(turn.ahead, 0)
    first, first_shift, last, last_shift = cells_of_part(h.rows, 1, part)
    for front in range(first, last + 6):
        for lag in range(4):
            row = front - lag
            start, stop = first + lag * first_shift, last + lag * last_shift
            if not start <= row < stop:
                continue
            if lag == 3 and turn.dragged:
                _gather(turn, row, True)
            _push_row(ahead if lag % 2 else now, now if lag % 2 else ahead, h, f32(DT), row)
            if lag == 3 and turn.dragged:
                _gather(turn, row, False)
                # Edges need the row above. The seam mends the last of the lower half.
                for done in range(row - (row > start or part == SEAM), row + (row == stop - 1)):
                    _edges_of_row(turn, done)


@kernel
def work(turn: LinkedTurn, shared: NDArray[np.int64], second: bool) -> None:
    """A turn, for either thread."""
    saved, h = swap_mode(NO_DENORMALS), turn.h
    for n in range(0 if second else len(turn.wet)):
        kept = load(pointer(turn.kept, 0), n * WIDTH)
        for field in (pointer(turn.now, turn.wet[n]), pointer(turn.ahead, turn.wet[n])):
            store(field, 0, kept * load(field, 0))
            store(field, h.plane, kept * load(field, h.plane))
    count, number = len(PARTS) * (1 + turn.dragged * turn.pyramid.stages), NONE
    offer = pointer(shared, 0)
    while (number := next_offered(offer) if second else next_own(offer, number, count)) != NONE:
        stage, part = divmod(number, len(PARTS))
        if stage == 0:
            _sweep(turn, part)
        else:
            first = MARGIN_ROWS * h.stride
            cells, edges = pointer(h.drag, first), pointer(turn.edges, first)
            traverse(turn.pyramid, cells, h.stride, turn.rates, stage - 1, part, edges, h.plane)
    swap_mode(saved)


@kernel
def push(onto: Floats, f: Floats, h: Stencil, dt: float) -> None:
    """onto −= i·dt·H f."""
    saved = swap_mode(NO_DENORMALS)
    for row in range(MARGIN_ROWS, h.rows - MARGIN_ROWS):
        _push_row(pointer(onto, 0), pointer(f, 0), h, f32(dt), row)
    swap_mode(saved)


@kernel
def sums(now: Floats, ahead: Floats) -> tuple[float, float]:
    """Re⟨a|b⟩ and ⟨a|a⟩. The length is a multiple of 1,024."""
    saved = swap_mode(NO_DENORMALS)
    norm = weight = 0.0
    for start in range(0, len(now), 1024):
        a, b = pointer(now, start), pointer(ahead, start)
        mixed = squares = f32(0)
        for i in range(1024):
            mixed += a[i] * b[i]
            squares += a[i] * a[i]
        norm += float(mixed)
        weight += float(squares)
    swap_mode(saved)
    return norm, weight
