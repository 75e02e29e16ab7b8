"""Regions as levels describe them, as pymunk shapes, and as profiles for the wave."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np
import pymunk
from pydantic import Field as Limits

from engine.bodies.distance import coverage, to_bar, to_box, to_polygon
from engine.ecs.field_types import Number, Point, Positive
from engine.wave.fields import WALL_HALO, Profile, Solid, smoothstep
from engine.wave.grid import Real

MAX_CORNERS = 500
FORMS = ("rect", "circle", "segment", "polygon")

Rect = tuple[Number, Number, Number, Number]


@dataclass(kw_only=True)
class Shape:
    """The base of a kind that covers a region: one of four forms, or all that lies outside it."""

    rect: Rect | None = None
    """x0, y0, x1, y1 of two opposite corners."""
    circle: tuple[Number, Number, Positive] | None = None
    """x, y, radius."""
    segment: tuple[Number, Number, Number, Number] | None = None
    """x0, y0, x1, y1 of a bar with round ends."""
    thickness: Positive = 4.0
    """Of a segment."""
    polygon: Annotated[tuple[Point, ...], Limits(max_length=MAX_CORNERS)] | None = None
    """The corners in order, as [[x, y], ...]. It must not cross itself."""
    outside: bool = False
    """Cover all that lies outside the shape instead."""

    def __post_init__(self) -> None:
        if sum(getattr(self, form) is not None for form in FORMS) != 1:
            raise ValueError("needs exactly one of rect, circle, segment and polygon")
        self.rect = self.rect and _upright(self.rect)
        if self.polygon is not None:
            self.polygon = _simple(self.polygon)

    @property
    def effort(self) -> float:
        """How long it takes to work out for a cell, where a rect takes 1."""
        return max(len(self.polygon or ()) / 4, 1)

    @property
    def breadth(self) -> float:
        """Across its narrowest way. For a polygon it is that of a strip of its area and rim."""
        if self.rect:
            return min(self.rect[2] - self.rect[0], self.rect[3] - self.rect[1])
        if self.polygon is None:
            return 2 * self.circle[2] if self.circle else self.thickness
        edges, area = _edges(self.polygon), area_of(self.polygon)
        half_rim = sum(itertools.starmap(math.dist, edges)) / 2
        return round(2 * area / (half_rim + math.sqrt(max(half_rim**2 - 4 * area, 0))), 9)

    def slips_through(self, softness: float = 0.0) -> bool:
        """Whether it could lie between the cells' centres."""
        return not self.outside and self.breadth + softness < 1

    def parts(self, body: "pymunk.Body | None" = None) -> "list[pymunk.Shape]":
        """New pymunk shapes. A polygon is a loop of segments, since `Poly` must be convex."""
        if self.rect:
            return [pymunk.Poly(body, self.outline())]
        if self.circle:
            return [pymunk.Circle(body, self.circle[2], self.circle[:2])]
        if self.segment:
            return [pymunk.Segment(body, self.segment[:2], self.segment[2:], self.thickness / 2)]
        return [pymunk.Segment(body, a, b, 0) for a, b in _edges(self.outline())]

    def outline(self, sides: int = 48) -> list[Point]:
        """The corners in order. A round shape gets this many."""
        if self.rect:
            x0, y0, x1, y1 = self.rect
            return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
        if self.circle:
            ends, radius = (self.circle[:2],) * 2, self.circle[2]
        elif self.segment:
            ends, radius = (self.segment[2:], self.segment[:2]), self.thickness / 2
        else:
            return list(self.polygon or ())
        start = math.atan2(ends[0][1] - ends[1][1], ends[0][0] - ends[1][0]) - math.pi / 2
        corners = []
        for step in range(sides):
            (x, y), angle = ends[2 * step // sides], start + math.tau * (step + 0.5) / sides
            corners.append((x + radius * math.cos(angle), y + radius * math.sin(angle)))
        return corners

    def profile(self, values: Callable[[Real], Real], margin: float) -> Profile:
        """A function of the signed distance, out to `margin` beyond the shape."""
        distance, corners, radius = self._measure()
        if self.outside:
            return Profile(lambda x, y: values(-distance(x, y)))
        xs, ys = zip(*corners, strict=True)
        reach = radius + margin
        bounds = (min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach)
        return Profile(lambda x, y: values(distance(x, y)), bounds)

    def _measure(self) -> tuple[Callable[[Real, Real], Real], Sequence[Point], float]:
        """Its signed distance, the points that it spans, and how far it reaches beyond them."""
        if self.rect:
            return partial(to_box, self.rect[:2], self.rect[2:]), self.outline(), 0
        if self.circle:
            ends, radius = (self.circle[:2],) * 2, self.circle[2]
        elif self.segment:
            ends, radius = (self.segment[:2], self.segment[2:]), self.thickness / 2
        else:
            return partial(to_polygon, self.outline()), self.outline(), 0
        return partial(to_bar, *ends, radius), ends, radius

    def solid(self) -> Solid:
        return Solid(self.profile(lambda distance: distance, WALL_HALO))

    def plateau(self, softness: float = 0.0) -> Profile:
        """1 inside and 0 outside, changing over `softness` cells centred on the edge.

        One that is under a cell across is shared out among the cells, and keeps its area.
        """
        if self.slips_through(softness):
            corners = self._of_equal_area()
            bounds = self.profile(np.sign, 1).bounds
            return Profile(lambda x, y: coverage(corners, x, y), bounds)
        if softness:
            return self.profile(
                lambda distance: smoothstep(0.5 - distance / softness), softness / 2
            )
        return self.profile(lambda distance: 1.0 * (distance <= 0), 0.5)

    def _of_equal_area(self) -> list[Point]:
        """Its corners, or for a round shape those of a rectangle."""
        if self.circle:
            x, y, half = *self.circle[:2], self.circle[2] * math.sqrt(math.pi) / 2
            return Shape(rect=(x - half, y - half, x + half, y + half)).outline()
        if not self.segment:
            return self.outline()
        a, b = pymunk.Vec2d(*self.segment[:2]), pymunk.Vec2d(*self.segment[2:])
        along = pymunk.Vec2d.from_polar(self.thickness / 2, (b - a).angle)
        a, b, across = a - along * math.pi / 4, b + along * math.pi / 4, along.perpendicular()
        return [a - across, b - across, b + across, a + across]


def area_of(corners: Sequence[Point]) -> float:
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in _edges(corners))) / 2


def _upright(rect: Rect) -> Rect:
    (x0, x1), (y0, y1) = sorted(rect[::2]), sorted(rect[1::2])
    if x0 == x1 or y0 == y1:
        raise ValueError("rect is [x0, y0, x1, y1], and has no area unless x0 ≠ x1 and y0 ≠ y1")
    return (x0, y0, x1, y1)


def _edges(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(itertools.pairwise([*corners, *corners[:1]]))


def _simple(polygon: Sequence[Point]) -> tuple[Point, ...]:
    """The corners without repeats. It raises unless they enclose one area."""
    corners = tuple(a for a, b in _edges(polygon) if a != b)
    a = np.array(corners, float).reshape(-1, 2)
    b = np.roll(a, -1, axis=0)
    # side[i, j] says on which side of edge i corner j lies.
    (dx, dy), (x, y) = (b - a).T[..., None], a.T
    side = np.sign(dx * (y - y[:, None]) - dy * (x - x[:, None]))
    if len(corners) < 3 or not side.any():
        raise ValueError("polygon needs three or more corners that are not on one line")
    (left, bottom), (right, top) = np.minimum(a, b).T, np.maximum(a, b).T
    meets = side * np.roll(side, -1, axis=1) <= 0
    meets &= (left <= right[:, None]) & (bottom <= top[:, None])
    # Neighbours share a corner, as do the first and the last edge.
    crossings = np.triu(meets & meets.T, 2)
    crossings[0, -1] = False
    for i, j in np.argwhere(crossings)[:1]:
        raise ValueError(
            f"polygon crosses itself, between the edges from corners {i + 1} and {j + 1}. "
            "List the corners in order round the outline"
        )
    return corners
