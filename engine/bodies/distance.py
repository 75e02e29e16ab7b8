"""Distances from shapes for whole grids, negative inside. pymunk takes 7 µs a cell."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.ecs.field_types import Point
from engine.wave.grid import Real

# So many points stay in the processor's cache through all of a shape's edges.
_AT_ONCE = 16384


def to_bar(a: Point, b: Point, radius: float, x: Real, y: Real) -> Real:
    """With round ends, so a bar of no length is a disc."""
    return np.sqrt(_squared_to_line(a, b, x, y)) - radius


def to_box(low: Point, high: Point, x: Real, y: Real) -> Real:
    dx, dy = np.maximum(low[0] - x, x - high[0]), np.maximum(low[1] - y, y - high[1])
    beyond = np.sqrt(np.maximum(dx, 0) ** 2 + np.maximum(dy, 0) ** 2)
    distance: Real = beyond + np.minimum(np.maximum(dx, dy), 0)
    return distance


def to_polygon(corners: Sequence[Point], x: Real, y: Real) -> Real:
    return _in_pieces(partial(to_loop, corners), x, y)


def coverage(corners: Sequence[Point], x: Real, y: Real) -> Real:
    """The share of a cell about each point that lies inside a polygon."""
    return _in_pieces(partial(_covered, corners), x, y)


def _in_pieces(function: Callable[[Real, Real], Real], x: Real, y: Real) -> Real:
    x, y = np.broadcast_arrays(x, y)
    pieces = (np.array_split(axis.ravel(), 1 + axis.size // _AT_ONCE) for axis in (x, y))
    return np.concatenate(list(map(function, *pieces))).reshape(x.shape)


def _covered(corners: Sequence[Point], x: Real, y: Real) -> Real:
    """The sum, with signs, of the cell's area under each edge."""
    area = np.zeros(x.shape)
    for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
        if abs(b[0] - a[0]) > 1e-9:
            near = np.flatnonzero(abs(x - (a[0] + b[0]) / 2) < abs(b[0] - a[0]) / 2 + 0.5)
            ends = [np.clip(end[0], x[near] - 0.5, x[near] + 0.5) for end in (a, b)]
            slope = (b[1] - a[1]) / (b[0] - a[0])
            one, other = (a[1] + (end - a[0]) * slope - y[near] + 0.5 for end in ends)
            # The mean, from the one height to the other, of a height that is kept within the cell.
            low, high = np.minimum(one, other), np.maximum(one, other) + 1e-9
            foot, top = low.clip(0, 1), high.clip(0, 1)
            under = (top - foot) * (top + foot) / 2 + np.maximum(high, 1) - np.maximum(low, 1)
            mean = np.where(low >= 1, 1, under / np.maximum(high - low, 1e-30))
            area[near] += (ends[1] - ends[0]) * mean
    return np.round(abs(area), 8)


def _squared_to_line(a: Point, b: Point, x: Real, y: Real) -> Real:
    dx, dy = b[0] - a[0], b[1] - a[1]
    x, y = x - a[0], y - a[1]
    share = np.clip((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-30), 0, 1)
    squared: Real = (x - share * dx) ** 2 + (y - share * dy) ** 2
    return squared


def to_loop(corners: Sequence[Point], x: Real, y: Real) -> Real:
    shape = np.broadcast_shapes(x.shape, y.shape)
    nearest, inside = np.full(shape, np.inf), np.zeros(shape, bool)
    for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
        np.minimum(nearest, _squared_to_line(a, b, x, y), out=nearest)
        if a[1] != b[1] and y.size and min(a[1], b[1]) <= y.max() and max(a[1], b[1]) >= y.min():
            crossing = a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
            inside ^= ((a[1] > y) != (b[1] > y)) & (x < crossing)
    distance: Real = np.sqrt(nearest)
    distance[inside] *= -1
    return distance
