"""Where a sketch lies, and moving, turning and scaling it.

It all follows from the names and types of a kind's keys, so it holds for a mod's kinds too.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from pymunk import Vec2d

from engine import Point
from engine.bodies import Shape
from engine.bodies.distance import to_loop
from engine.ecs.field_types import LARGEST
from engine.files.table_keys import Key, count_numbers
from games.picoputt.view.editor.plan import Sketch

# Pairs that are directions rather than places, with the cells that one unit is drawn as.
ARROWS = {"momentum": 100, "travel": 1, "velocity": 1, "direction": 30, "force": 30, "offset": 1}
# Numbers that set how far a thing reaches from its place, in the same way.
SIZES = {"radius": 1, "sigma": 3, "size": 1, "width": 0.5, "length": 0.5}


def tidy(value: float, digits: int = 2) -> float:
    """A number as someone would type it."""
    value = round(value, digits)
    return int(value) if value % 1 == 0 else value


def pair(point: Point, digits: int = 2) -> list[float]:
    return [tidy(point[0], digits), tidy(point[1], digits)]


def _sound(values: Any, count: int) -> bool:
    return (
        isinstance(values, list)
        and len(values) == count
        and all(isinstance(each, int | float) and abs(each) <= LARGEST for each in values)
    )


def number(sketch: Sketch, name: str) -> float | None:
    return float(value) if _sound([value := sketch.get(name)], 1) else None


def is_place(key: Key) -> bool:
    return key.numbers == 2 and key.name not in ARROWS and key.name not in SIZES


def is_path(key: Key) -> bool:
    return count_numbers(key.schema.get("items", {})) == 2


def places(sketch: Sketch) -> dict[str, list[Vec2d]]:
    """The points of the course that each key names. A faulty value names none."""
    found = {}
    for name, key in sketch.keys.items():
        value = sketch.get(name)
        if name == "rect" and _sound(value, 4):
            corners = zip(sorted(value[::2]), sorted(value[1::2]), strict=True)
            found[name] = [Vec2d(*corner) for corner in corners]
        elif name == "segment" and _sound(value, 4):
            found[name] = [Vec2d(*value[:2]), Vec2d(*value[2:])]
        elif (name == "circle" and _sound(value, 3)) or (is_place(key) and _sound(value, 2)):
            found[name] = [Vec2d(*value[:2])]
        elif name == "x" and _sound(both := [value, sketch.get("y")], 2):
            found[name] = [Vec2d(*both)]
        elif is_path(key) and isinstance(value, list) and all(_sound(each, 2) for each in value):
            found[name] = [Vec2d(*each) for each in value]
    return {name: points for name, points in found.items() if points}


def with_places(sketch: Sketch, moved: Mapping[str, Sequence[Point]]) -> Sketch:
    changes: dict[str, Any] = {}
    for name, points in moved.items():
        schema = sketch.keys[name].schema
        whole = schema.get("items", schema).get("prefixItems", [schema])[0].get("type") == "integer"
        pairs = [pair(point, 0 if whole else 2) for point in points]
        if name == "rect":
            xs, ys = zip(*pairs, strict=True)
            changes[name] = [min(xs), min(ys), max(xs), max(ys)]
        elif name == "x":
            changes["x"], changes["y"] = pairs[0]
        elif is_path(sketch.keys[name]):
            changes[name] = pairs
        else:
            flat = [each for both in pairs for each in both]
            changes[name] = flat + (sketch.get(name) or [])[len(flat) :]
    return sketch.changed(changes)


def points_of(sketches: Iterable[Sketch]) -> list[Vec2d]:
    return [point for sketch in sketches for points in places(sketch).values() for point in points]


def centre_of(sketches: Iterable[Sketch]) -> Vec2d:
    """The mean of the points, which unlike a box's centre stays put as they turn."""
    points = points_of(sketches)
    return sum(points, Vec2d(0, 0)) / max(len(points), 1)


def arrows(sketch: Sketch) -> dict[str, Vec2d]:
    return {name: Vec2d(*sketch.get(name)) for name in ARROWS if _sound(sketch.get(name), 2)}


def reach(sketch: Sketch) -> tuple[str, float] | None:
    """The key that sets its size about a place, and that size in cells."""
    sizes = ((name, number(sketch, name)) for name in SIZES)
    return next(((name, abs(size) * SIZES[name]) for name, size in sizes if size), None)


def tilt(sketch: Sketch) -> float:
    """Degrees by which its rect is turned. A shape's is not: it becomes a polygon instead."""
    return 0 if "polygon" in sketch.keys else number(sketch, "angle") or 0


def corners(sketch: Sketch) -> list[Vec2d]:
    a, b = places(sketch)["rect"]
    middle = (a + b) / 2
    upright = (a, Vec2d(b.x, a.y), b, Vec2d(a.x, b.y))
    return [middle + (corner - middle).rotated_degrees(tilt(sketch)) for corner in upright]


def outline(sketch: Sketch) -> list[Point]:
    """A closed loop round it, or its bare points, or nothing if it has no place."""
    found = places(sketch)
    if "rect" in found:
        return list(corners(sketch))
    if "segment" in found:
        thickness = number(sketch, "thickness") or 1
        return Shape(segment=sketch.get("segment"), thickness=thickness).outline(16)
    points = points_of([sketch])
    size = reach(sketch)
    radius = sketch.get("circle")[2] if "circle" in found else size[1] if size else 0
    if radius and len(points) == 1:
        return Shape(circle=(points[0].x, points[0].y, radius)).outline(56)
    return list(points)


def moved(sketch: Sketch, shift: Point) -> Sketch:
    found = places(sketch).items()
    return with_places(sketch, {name: [point + shift for point in each] for name, each in found})


def turned(sketch: Sketch, degrees: float, about: Vec2d) -> Sketch:
    """Anticlockwise."""

    def turn(point: Vec2d) -> Vec2d:
        return about + (point - about).rotated_degrees(degrees)

    found = {name: list(map(turn, points)) for name, points in places(sketch).items()}
    changes: dict[str, Any] = {
        name: pair(arrow.rotated_degrees(degrees), 3) for name, arrow in arrows(sketch).items()
    }
    if (angle := number(sketch, "angle")) is not None:
        changes["angle"] = tidy((angle + degrees) % 360)
    if "rect" in found and "polygon" in sketch.keys:
        found["polygon"] = list(map(turn, corners(sketch)))
        changes["rect"] = found.pop("rect") and None
    elif "rect" in found:
        middle = centre_of([sketch])
        found["rect"] = [point + turn(middle) - middle for point in places(sketch)["rect"]]
    if "rect" in sketch.keys and _is_upright_box(found.get("polygon", [])):
        found["rect"] = [Vec2d(*pair(point, 1)) for point in found.pop("polygon")[::2]]
        changes |= {"polygon": None}
        changes.pop("rect", None)
    return with_places(sketch, found).changed(changes)


def _is_upright_box(points: Sequence[Vec2d]) -> bool:
    edges = [b - a for a, b in zip(points, [*points[1:], *points[:1]], strict=True)]
    return len(edges) == 4 and all(min(abs(x), abs(y)) < 0.05 for x, y in edges)


def scaled(sketch: Sketch, factor: float, about: Vec2d) -> Sketch:
    found = places(sketch).items()
    sketch = with_places(sketch, {k: [about + (p - about) * factor for p in ps] for k, ps in found})
    if _sound(circle := sketch.get("circle"), 3):
        return sketch.changed({"circle": [*circle[:2], tidy(circle[2] * factor)]})
    if size := reach(sketch):
        return resized(sketch, size[0], size[1] * factor)
    return sketch


def resized(sketch: Sketch, name: str, cells: float) -> Sketch:
    digits = 0 if sketch.keys[name].type == "integer" else 2
    return sketch.changed({name: tidy(cells / SIZES[name], digits)})


def distance_to(loop: Sequence[Point], point: Point) -> float:
    """Negative inside."""
    return float(to_loop(loop, np.array(point[:1]), np.array(point[1:]))[0])
