"""The points by which a selected piece is reshaped."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pymunk import Vec2d

from games.picoputt.editor import geometry
from games.picoputt.editor.geometry import ARROWS, pair, tidy, with_places
from games.picoputt.editor.plan import Piece
from games.picoputt.editor.snapping import Snap

# Shorter than this, in cells, an arrow's tip would be in the way of moving its piece.
_SHORTEST_ARROW = 6


@dataclass(frozen=True)
class Handle:
    at: Vec2d
    style: Literal["corner", "add", "arrow"]
    tip: str
    drag: Callable[[Vec2d], Piece]
    """The piece as it would be with the handle there."""


def handles_of(piece: Piece, snap: Snap) -> Iterator[Handle]:
    places, centre = geometry.places(piece), geometry.centre_of([piece])
    if not places:
        return
    for name, points in places.items():
        if name == "rect":
            yield from _round_rect(piece, snap)
        elif geometry.is_path(piece.keys[name]):
            yield from _along_path(piece, name, snap)
        elif len(points) + len(places) > 2:
            for index, point in enumerate(points):
                move = partial(_with_point, piece, name, index, index + 1, snap)
                yield Handle(point, "corner", f"Move this end ({name})", move)
    yield from _for_sizes(piece, centre, snap)
    for name, arrow in geometry.arrows(piece).items():
        if abs(arrow) * ARROWS[name] >= _SHORTEST_ARROW:

            def aim(to: Vec2d, name: str = name) -> Piece:
                return piece.changed({name: pair((snap.point(to) - centre) / ARROWS[name], 3)})

            yield Handle(centre + arrow * ARROWS[name], "arrow", f"Set its {name}", aim)


def _for_sizes(piece: Piece, centre: Vec2d, snap: Snap) -> Iterator[Handle]:
    places = geometry.places(piece)

    def ring(about: Vec2d, radius: float, resize: Callable[[float], Piece]) -> Iterator[Handle]:
        for side in ((radius, 0), (-radius, 0), (0, -radius)):
            yield Handle(
                about + side, "corner", "Resize", lambda to: resize(snap.length(abs(to - about)))
            )

    if "circle" in places:
        *middle, radius = piece.get("circle")
        yield from ring(centre, radius, lambda r: piece.changed({"circle": [*middle, tidy(r)]}))
    elif "segment" in places and (thickness := geometry.number(piece, "thickness")):
        a, b = places["segment"]
        across = (b - a).perpendicular_normal()

        def thicken(to: Vec2d) -> Piece:
            return piece.changed({"thickness": max(round(2 * abs((to - a).dot(across))), 2)})

        yield Handle(centre - across * thickness / 2, "add", "Set its thickness", thicken)
    elif size := geometry.reach(piece):
        first = geometry.points_of([piece])[0]
        yield from ring(first, size[1], partial(geometry.resized, piece, size[0]))


def _round_rect(piece: Piece, snap: Snap) -> Iterator[Handle]:
    low, high = geometry.places(piece)["rect"]
    middle, half, tilt = (low + high) / 2, (high - low) / 2, geometry.tilt(piece)

    def stretch(side: tuple[int, int], to: Vec2d) -> Piece:
        # In the rect's own frame, where the opposite side stays put.
        x, y = (snap.point(to) - middle).rotated_degrees(-tilt)
        fixed = Vec2d(-half.x * (side[0] or 1), -half.y * (side[1] or 1))
        free = Vec2d(x if side[0] else half.x, y if side[1] else half.y)
        centre = middle + ((fixed + free) / 2).rotated_degrees(tilt)
        return with_places(
            piece, {"rect": [centre - (free - fixed) / 2, centre + (free - fixed) / 2]}
        )

    for side in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)):
        at = middle + Vec2d(half.x * side[0], half.y * side[1]).rotated_degrees(tilt)
        yield Handle(at, "corner", "Resize", partial(stretch, side))


def _along_path(piece: Piece, name: str, snap: Snap) -> Iterator[Handle]:
    points = geometry.places(piece)[name]
    for index, point in enumerate(points):
        tip = "Move this corner. Drop it on its neighbour to remove it"
        yield Handle(
            point, "corner", tip, partial(_with_point, piece, name, index, index + 1, snap)
        )
    for index, point in enumerate(points, 1):
        add = partial(_with_point, piece, name, index, index, snap)
        yield Handle((point + points[index % len(points)]) / 2, "add", "Add a corner", add)


def _with_point(piece: Piece, name: str, start: int, end: int, snap: Snap, to: Vec2d) -> Piece:
    points = geometry.places(piece)[name]
    neighbours = (points[start - 1], points[end % len(points)])
    merged = len(points) > 3 and any(abs(to - each) < 3 for each in neighbours)
    points[start:end] = [] if merged else [snap.point(to)]
    return with_places(piece, {name: points})
