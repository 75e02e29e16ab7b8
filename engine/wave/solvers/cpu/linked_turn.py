"""A turn of a wave with links: absorption, the steps, and the edges that drag integrates."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.wave.grid import DT, FAINTEST_PRODUCT
from engine.wave.hamiltonian import SIDE
from engine.wave.solvers.cpu.intrinsics import (
    NO_DENORMALS,
    Floats,
    Pointer,
    helper,
    kernel,
    pointer,
    swap_mode,
)
from engine.wave.solvers.cpu.lanes import WIDTH, load, spread, store
from engine.wave.solvers.cpu.linked_steps import (
    Stencil,
    brought,
    pair,
    plus_conjugate_product,
    push_row,
)
from engine.wave.solvers.cpu.pyramid import Pyramid, traverse
from engine.wave.solvers.cpu.second_thread import NONE, next_offered, next_own
from engine.wave.solvers.cpu.steps import MARGIN_ROWS, PARTS, SEAM, cycles, rows_of_part

f32 = np.float32

# Drag's field is kept for so many rows on each side of the seam. Each half has a ring of two more.
_BY_SEAM = 4
BOTH_ROWS = 2 * _BY_SEAM + 5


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
            store(out, x, load(so_far, x) + 0.5 * load(ahead, x))


@helper
def _edges_of_row(turn: LinkedTurn, row: int) -> None:
    h = turn.h
    plane, stride, start = BOTH_ROWS * h.stride, h.stride, row * h.stride
    f, above, u = _both(turn, row), _both(turn, row + 1), pointer(h.rotors, start)
    # Each half of the grid has its own scratch rows.
    products = pointer(turn.edges, 2 * h.plane + 4 * stride * (row >= h.rows // 2))
    for x in range(0, stride, WIDTH):
        across = up = spread(0), spread(0)
        for spin in range(h.spins):
            i = x + 2 * spin * plane
            here = pair(f, i, plane)
            across = plus_conjugate_product(across, here, pair(f, i + 1, plane))
            up = plus_conjugate_product(up, here, pair(above, i, plane))
        if len(h.rotors):
            up = plus_conjugate_product((spread(0), spread(0)), pair(u, x, h.plane), up)
        store(products, x, across[0])
        store(products, x + stride, up[0])
        store(products, x + 2 * stride, across[1])
        store(products, x + 3 * stride, up[1])
    # A hop from a side is SIDE times what its gate changes.
    for n in range(h.first_hops[row], h.first_hops[row + 1]):
        x, step = h.hop_targets[n] - start, h.hop_sources[n] - h.hop_targets[n]
        place, there = (x, pointer(f, x + 1)) if step == 1 else (x + stride, pointer(above, x))
        for spin in range(h.spins if step in (1, stride) else 0):
            real, imag = brought(h, n, spin, there, plane)
            own = pointer(f, x + 2 * spin * plane)
            products[place] += (own[0] * real + own[plane] * imag) / f32(SIDE)
            products[place + 2 * stride] += (own[0] * imag - own[plane] * real) / f32(SIDE)
    for axis in range(2):
        out, reals = pointer(turn.edges, axis * h.plane + start), pointer(products, axis * stride)
        for x in range(0, stride, WIDTH):
            real, imag = pair(reals, x, 2 * stride)
            store(out, x, cycles(real, imag, FAINTEST_PRODUCT, 0.0))


@helper
def _sweep(turn: LinkedTurn, part: int) -> None:
    """As `steps.sweep`."""
    h, now, ahead = turn.h, pointer(turn.now, 0), pointer(turn.ahead, 0)
    first, first_shift, last, last_shift = rows_of_part(h.rows, part)
    for front in range(first, last + 6):
        for lag in range(4):
            row = front - lag
            start, stop = first + lag * first_shift, last + lag * last_shift
            if not start <= row < stop:
                continue
            if lag == 3 and turn.dragged:
                _gather(turn, row, True)
            push_row(ahead if lag % 2 else now, now if lag % 2 else ahead, h, f32(DT), row)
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
