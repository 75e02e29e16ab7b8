"""Signed distances from pymunk shapes for whole grids: `point_query` takes 7 µs a cell."""

from collections.abc import Sequence

import numpy as np
import pymunk

from engine.ecs.values import Point
from engine.wave.grid import Real


def signed_distance(parts: Sequence[pymunk.Shape], x: Real, y: Real) -> Real:
    """Negative inside. `parts` is one shape, or a closed loop of segments."""
    match parts:
        case [pymunk.Circle() as disc]:
            return np.sqrt(_squared_to_line(disc.offset, disc.offset, x, y)) - disc.radius
        case [pymunk.Segment() as bar]:
            return np.sqrt(_squared_to_line(bar.a, bar.b, x, y)) - bar.radius
        case [pymunk.Poly() as polygon]:
            return to_loop(polygon.get_vertices(), x, y)
    return to_loop([edge.a for edge in parts if isinstance(edge, pymunk.Segment)], x, y)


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
        if a[1] != b[1]:
            crossing = a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
            inside ^= ((a[1] > y) != (b[1] > y)) & (x < crossing)
    distance: Real = np.sqrt(nearest)
    distance[inside] *= -1
    return distance
