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
from engine.wave.solvers.cpu.lanes import WIDTH, Lanes, load, spread, store, where_less
from engine.wave.solvers.cpu.pyramid import Pyramid, traverse
from engine.wave.solvers.cpu.second_thread import NONE, next_offered, next_own
from engine.wave.solvers.cpu.steps import MARGIN_ROWS, PARTS, SEAM, WALL, cells_of_part, cycles

f32 = np.float32
Pair = tuple[Lanes, Lanes]
"""A real and an imaginary part."""

# Drag's field is kept for so many rows on each side of the seam. Each half has a ring of two more.
_BY_SEAM = 4
BOTH_ROWS = 2 * _BY_SEAM + 5


class Entries(NamedTuple):
    """Matrices between a few cells, in the order of `to`."""

    starts: NDArray[np.intp]
    """For each row of the grid, its first entry."""
    to: NDArray[np.intp]
    source: NDArray[np.intp]
    weights: NDArray[np.complex64]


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
    hops: Entries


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
    gated: Entries
    """The links that hold gates, from `to` to `source`."""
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
def _beside(f: Pointer, i: int, plane: int) -> Pair:
    return load(f, i - 1) + load(f, i + 1), load(f, i + plane - 1) + load(f, i + plane + 1)


@helper
def _weights(u: Pointer, i: int, plane: int) -> tuple[Pair, Pair, Pair]:
    """Of the three hops between two rows, in units of CORNER / 2."""
    own, left, right = _pair(u, i, plane), _pair(u, i - 1, plane), _pair(u, i + 1, plane)
    side = spread(2 * SIDE / CORNER)
    middle = side * own[0], side * own[1]
    return (own[0] + left[0], own[1] + left[1]), middle, (own[0] + right[0], own[1] + right[1])


@helper
def _from_row_below(f: Pointer, i: int, plane: int, weights: tuple[Pair, Pair, Pair]) -> Pair:
    u, left = weights[0], _pair(f, i - 1, plane)
    total = u[0] * left[0] - u[1] * left[1], u[0] * left[1] + u[1] * left[0]
    total = _plus_product(total, weights[1], _pair(f, i, plane))
    return _plus_product(total, weights[2], _pair(f, i + 1, plane))


@helper
def _plus_row_above(
    total: Pair, f: Pointer, i: int, plane: int, weights: tuple[Pair, Pair, Pair]
) -> Pair:
    total = _plus_conjugate_product(total, weights[0], _pair(f, i - 1, plane))
    total = _plus_conjugate_product(total, weights[1], _pair(f, i, plane))
    return _plus_conjugate_product(total, weights[2], _pair(f, i + 1, plane))


@helper
def _from_plain_rows(f: Pointer, i: int, stride: int) -> Lanes:
    corners = _beside(f, i - stride, 2 * stride)
    sides = load(f, i - stride) + load(f, i + stride)
    return spread(2) * (corners[0] + corners[1]) + spread(2 * SIDE / CORNER) * sides


@helper
def _finish(
    onto: Pointer, f: Pointer, i: int, plane: int, rows: Pair, v: Lanes, drag: Lanes, dt: f32
) -> None:
    """onto −= i·dt·H f, given what the rows below and above bring."""
    own, beside = _pair(f, i, plane), _beside(f, i, plane)
    level, side, corner = v + drag + spread(CENTRE), spread(SIDE), spread(CORNER / 2)
    span = where_less(v, spread(WALL), spread(dt))
    real = level * own[0] + side * beside[0] + corner * rows[0]
    imag = level * own[1] + side * beside[1] + corner * rows[1]
    store(onto, i, load(onto, i) + span * imag)
    store(onto, i + plane, load(onto, i + plane) - span * real)


@helper
def _push_row(onto: Pointer, f: Pointer, h: Stencil, dt: f32, row: int) -> None:
    plane, stride, spins = h.plane, h.stride, h.spins
    v, d, u = pointer(h.potential, 0), pointer(h.drag, 0), pointer(h.rotors, 0)
    other, start = len(h.potential) - plane, row * stride
    if len(h.rotors) and spins == 2:
        # Together, since the spins share their weights.
        for i in range(start, start + stride, WIDTH):
            j, weights = i + 2 * plane, _weights(u, i - stride, plane)
            first = _from_row_below(f, i - stride, plane, weights)
            second = _from_row_below(f, j - stride, plane, weights)
            weights = _weights(u, i, plane)
            first = _plus_row_above(first, f, i + stride, plane, weights)
            second = _plus_row_above(second, f, j + stride, plane, weights)
            _finish(onto, f, i, plane, first, load(v, i), load(d, i), dt)
            _finish(onto, f, j, plane, second, load(v, i + other), load(d, i), dt)
    elif len(h.rotors):
        for i in range(start, start + stride, WIDTH):
            rows = _from_row_below(f, i - stride, plane, _weights(u, i - stride, plane))
            rows = _plus_row_above(rows, f, i + stride, plane, _weights(u, i, plane))
            _finish(onto, f, i, plane, rows, load(v, i), load(d, i), dt)
    else:
        for spin in range(spins):
            for i in range(start, start + stride, WIDTH):
                j = i + 2 * spin * plane
                rows = _from_plain_rows(f, j, stride), _from_plain_rows(f, j + plane, stride)
                _finish(onto, f, j, plane, rows, load(v, i + spin * other), load(d, i), dt)
    for n in range(h.hops.starts[row], h.hops.starts[row + 1]):
        for spin in range(spins):
            real, imag = _times(h.hops.weights, n, spin, pointer(f, h.hops.source[n]), plane)
            to = h.hops.to[n] + 2 * spin * plane
            onto[to] += dt * imag
            onto[to + plane] -= dt * real


@helper
def _times(
    matrices: NDArray[np.complex64], n: int, spin: int, f: Pointer, plane: int
) -> tuple[f32, f32]:
    """One spin of a matrix times the spinor that `f` points at."""
    real = imag = f32(0)
    for other in range(matrices.shape[2]):
        weight, x, y = matrices[n, spin, other], f[2 * other * plane], f[(2 * other + 1) * plane]
        real += weight.real * x - weight.imag * y
        imag += weight.real * y + weight.imag * x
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
    h, gated = turn.h, turn.gated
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
    for n in range(gated.starts[row], gated.starts[row + 1]):
        x, sideways = gated.to[n] - start, gated.source[n] == gated.to[n] + 1
        place, end = (x, pointer(f, x + 1)) if sideways else (x + stride, pointer(above, x))
        products[place] = products[place + 2 * stride] = 0
        for spin in range(h.spins):
            real, imag = _times(gated.weights, n, spin, pointer(f, x), plane)
            there = pointer(end, 2 * spin * plane)
            products[place] += real * there[0] + imag * there[plane]
            products[place + 2 * stride] += real * there[plane] - imag * there[0]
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
