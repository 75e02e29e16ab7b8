"""The points by which a selected sketch is reshaped."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pymunk import Vec2d

from games.picoputt.view.editor import geometry
from games.picoputt.view.editor.geometry import ARROWS, pair, tidy, with_places
from games.picoputt.view.editor.plan import Sketch
from games.picoputt.view.editor.snapping import Snap

# Shorter than this, in cells, an arrow's tip would be in the way of moving its sketch.
_SHORTEST_ARROW = 6


@dataclass(frozen=True)
class Handle:
    at: Vec2d
    style: Literal["corner", "add", "arrow"]
    tip: str
    drag: Callable[[Vec2d], Sketch]
    """The sketch as it would be with the handle there."""


def handles_of(sketch: Sketch, snap: Snap) -> Iterator[Handle]:
    places, centre = geometry.places(sketch), geometry.centre_of([sketch])
    if not places:
        return
    for name, points in places.items():
        if name == "rect":
            yield from _round_rect(sketch, snap)
        elif geometry.is_path(sketch.keys[name]):
            yield from _along_path(sketch, name, snap)
        elif len(points) + len(places) > 2:
            for index, point in enumerate(points):
                move = partial(_with_point, sketch, name, index, index + 1, snap)
                yield Handle(point, "corner", f"Move this end ({name})", move)
    yield from _for_sizes(sketch, centre, snap)
    for name, arrow in geometry.arrows(sketch).items():
        if abs(arrow) * ARROWS[name] >= _SHORTEST_ARROW:

            def aim(to: Vec2d, name: str = name) -> Sketch:
                return sketch.changed({name: pair((snap.point(to) - centre) / ARROWS[name], 3)})

            yield Handle(centre + arrow * ARROWS[name], "arrow", f"Set its {name}", aim)


def _for_sizes(sketch: Sketch, centre: Vec2d, snap: Snap) -> Iterator[Handle]:
    places = geometry.places(sketch)

    def ring(about: Vec2d, radius: float, resize: Callable[[float], Sketch]) -> Iterator[Handle]:
        for side in ((radius, 0), (-radius, 0), (0, -radius)):
            yield Handle(
                about + side, "corner", "Resize", lambda to: resize(snap.length(abs(to - about)))
            )

    if "circle" in places:
        *middle, radius = sketch.get("circle")
        yield from ring(centre, radius, lambda r: sketch.changed({"circle": [*middle, tidy(r)]}))
    elif "segment" in places and (thickness := geometry.number(sketch, "thickness")):
        a, b = places["segment"]
        across = (b - a).perpendicular_normal()

        def thicken(to: Vec2d) -> Sketch:
            return sketch.changed({"thickness": max(round(2 * abs((to - a).dot(across))), 2)})

        yield Handle(centre - across * thickness / 2, "add", "Set its thickness", thicken)
    elif size := geometry.reach(sketch):
        first = geometry.points_of([sketch])[0]
        yield from ring(first, size[1], partial(geometry.resized, sketch, size[0]))


def _round_rect(sketch: Sketch, snap: Snap) -> Iterator[Handle]:
    low, high = geometry.places(sketch)["rect"]
    middle, half, tilt = (low + high) / 2, (high - low) / 2, geometry.tilt(sketch)

    def stretch(side: tuple[int, int], to: Vec2d) -> Sketch:
        # In the rect's own frame, where the opposite side stays put.
        x, y = (snap.point(to) - middle).rotated_degrees(-tilt)
        fixed = Vec2d(-half.x * (side[0] or 1), -half.y * (side[1] or 1))
        free = Vec2d(x if side[0] else half.x, y if side[1] else half.y)
        centre = middle + ((fixed + free) / 2).rotated_degrees(tilt)
        reach = (free - fixed) / 2
        return with_places(sketch, {"rect": [centre - reach, centre + reach]})

    for side in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)):
        at = middle + Vec2d(half.x * side[0], half.y * side[1]).rotated_degrees(tilt)
        yield Handle(at, "corner", "Resize", partial(stretch, side))


def _along_path(sketch: Sketch, name: str, snap: Snap) -> Iterator[Handle]:
    points = geometry.places(sketch)[name]
    for index, point in enumerate(points):
        tip = "Move this corner. Drop it on its neighbour to remove it"
        move = partial(_with_point, sketch, name, index, index + 1, snap)
        yield Handle(point, "corner", tip, move)
    for index, point in enumerate(points, 1):
        add = partial(_with_point, sketch, name, index, index, snap)
        yield Handle((point + points[index % len(points)]) / 2, "add", "Add a corner", add)


def _with_point(sketch: Sketch, name: str, start: int, end: int, snap: Snap, to: Vec2d) -> Sketch:
    points = geometry.places(sketch)[name]
    neighbours = (points[start - 1], points[end % len(points)])
    merged = len(points) > 3 and any(abs(to - each) < 3 for each in neighbours)
    points[start:end] = [] if merged else [snap.point(to)]
    return with_places(sketch, {name: points})
