"""Kernels for a wave with links, on grids laid out as in `steps`.

A field is one array of planes: the real and the imaginary part of each spin in turn.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
from engine.wave.solvers.cpu.lanes import WIDTH, Lanes, if_less, load, store
from engine.wave.solvers.cpu.steps import MARGIN_ROWS, WALL

f32 = np.float32
Pair = tuple[Lanes, Lanes]
"""A real and an imaginary part."""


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


@helper
def pair(f: Pointer, i: int, plane: int) -> Pair:
    return load(f, i), load(f, i + plane)


@helper
def _plus_product(total: Pair, u: Pair, f: Pair) -> Pair:
    return total[0] + u[0] * f[0] - u[1] * f[1], total[1] + u[0] * f[1] + u[1] * f[0]


@helper
def plus_conjugate_product(total: Pair, u: Pair, f: Pair) -> Pair:
    return total[0] + u[0] * f[0] + u[1] * f[1], total[1] + u[0] * f[1] - u[1] * f[0]


@helper
def _beside(f: Pointer, i: int, plane: int) -> Pair:
    return load(f, i - 1) + load(f, i + 1), load(f, i + plane - 1) + load(f, i + plane + 1)


@helper
def _weights(u: Pointer, i: int, plane: int) -> tuple[Pair, Pair, Pair]:
    """Of the three hops between two rows, in units of CORNER / 2."""
    own, left, right = pair(u, i, plane), pair(u, i - 1, plane), pair(u, i + 1, plane)
    side = 2 * SIDE / CORNER
    middle = side * own[0], side * own[1]
    return (own[0] + left[0], own[1] + left[1]), middle, (own[0] + right[0], own[1] + right[1])


@helper
def _from_row_below(f: Pointer, i: int, plane: int, weights: tuple[Pair, Pair, Pair]) -> Pair:
    u, left = weights[0], pair(f, i - 1, plane)
    total = u[0] * left[0] - u[1] * left[1], u[0] * left[1] + u[1] * left[0]
    total = _plus_product(total, weights[1], pair(f, i, plane))
    return _plus_product(total, weights[2], pair(f, i + 1, plane))


@helper
def _plus_row_above(
    total: Pair, f: Pointer, i: int, plane: int, weights: tuple[Pair, Pair, Pair]
) -> Pair:
    total = plus_conjugate_product(total, weights[0], pair(f, i - 1, plane))
    total = plus_conjugate_product(total, weights[1], pair(f, i, plane))
    return plus_conjugate_product(total, weights[2], pair(f, i + 1, plane))


@helper
def _from_plain_rows(f: Pointer, i: int, stride: int) -> Lanes:
    corners = _beside(f, i - stride, 2 * stride)
    sides = load(f, i - stride) + load(f, i + stride)
    return 2 * (corners[0] + corners[1]) + 2 * SIDE / CORNER * sides


@helper
def _finish(
    onto: Pointer, f: Pointer, i: int, plane: int, rows: Pair, v: Lanes, drag: Lanes, dt: f32
) -> None:
    """onto −= i·dt·H f, given what the rows below and above bring."""
    own, beside = pair(f, i, plane), _beside(f, i, plane)
    level = v + drag + CENTRE
    span = if_less(v, WALL, dt, 0)
    real = level * own[0] + SIDE * beside[0] + CORNER / 2 * rows[0]
    imag = level * own[1] + SIDE * beside[1] + CORNER / 2 * rows[1]
    store(onto, i, load(onto, i) + span * imag)
    store(onto, i + plane, load(onto, i + plane) - span * real)


@helper
def push_row(onto: Pointer, f: Pointer, h: Stencil, dt: f32, row: int) -> None:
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
    for n in range(h.first_hops[row], h.first_hops[row + 1]):
        for spin in range(spins):
            real, imag = brought(h, n, spin, pointer(f, h.hop_sources[n]), plane)
            to = h.hop_targets[n] + 2 * spin * plane
            onto[to] += dt * imag
            onto[to + plane] -= dt * real


@helper
def brought(h: Stencil, hop: int, spin: int, f: Pointer, plane: int) -> tuple[f32, f32]:
    """One spin of a hop's matrix times the spinor that `f` points at."""
    w, last = pointer(h.hop_weights, 8 * hop + 4 * spin), pointer(f, 2 * (h.spins - 1) * plane)
    real = w[0] * f[0] - w[1] * f[plane] + w[2] * last[0] - w[3] * last[plane]
    imag = w[0] * f[plane] + w[1] * f[0] + w[2] * last[plane] + w[3] * last[0]
    return real, imag


@kernel
def push(onto: Floats, f: Floats, h: Stencil, dt: float) -> None:
    """onto −= i·dt·H f."""
    saved = swap_mode(NO_DENORMALS)
    for row in range(MARGIN_ROWS, h.rows - MARGIN_ROWS):
        push_row(pointer(onto, 0), pointer(f, 0), h, f32(dt), row)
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
