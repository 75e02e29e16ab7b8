"""What a new sketch is like, from a click or a drag."""

import math
from typing import Any

from pymunk import Vec2d

from engine.bodies import Shape
from engine.bodies.shapes import FORMS
from engine.ecs import Kind
from engine.files.table_keys import Key, Schema
from games.picoputt.view.editor import geometry
from games.picoputt.view.editor.geometry import pair, tidy
from games.picoputt.view.editor.plan import Sketch

# For required keys. A field's own `examples` come first.
_GUESSES: dict[str, Any] = {
    **dict.fromkeys(geometry.SIZES, 32),
    **{"height": 0.05, "depth": 0.05, "period": 10, "thickness": 20, "travel": [0, 48]},
}
_HALF = Vec2d(24, 24)
_THINNEST = 4


def is_shape(kind: Kind) -> bool:
    return issubclass(kind.component, Shape)


def start(id: int, kind: Kind, form: str, at: Vec2d, to: Vec2d | None = None) -> Sketch:
    """A sketch of the usual size about `at`, or one that a drag from there to `to` spans."""
    sketch = Sketch(id, kind, {})
    keys = sketch.keys.values()
    a, b = (at, to) if to else (at - _HALF, at + _HALF)
    table: dict[str, Any] = {}
    if is_shape(kind):
        table = {
            form: in_form(
                form, *((at, at + Vec2d(24, 0)) if form == "circle" and not to else (a, b))
            )
        }
    elif "rect" in sketch.keys:
        table = {"rect": in_form("rect", a, b)}
    elif "segment" in sketch.keys:
        # Upwards, so that a ribbon acts on a ball that rolls to the right.
        ends = (a, b) if to and to != at else (at - (0, 32), at + Vec2d(0, 32))
        table = {"segment": in_form("segment", *ends)}
    spots = [k.name for k in keys if geometry.is_place(k) and (k.required or k.name == "at")]
    end = to or at + Vec2d(64, 0)
    for index, name in enumerate(spots):
        table[name] = pair(at + (end - at) * index / max(len(spots) - 1, 1))
    if "x" in sketch.keys and "y" in sketch.keys:
        table["x"], table["y"] = pair(at)
    for key in keys:
        if geometry.is_path(key) and key.required:
            table[key.name] = in_form("polygon", a, b)
        elif key.name not in table and (key.required or "examples" in key.schema):
            table[key.name] = _guess(key)
    sketch = sketch.changed(table)
    # This rounds the places of a kind that wants whole numbers.
    sketch = geometry.moved(sketch, (0, 0))
    size = next((k.name for k in keys if k.name in geometry.SIZES and k.is_number), None)
    if size and to and len(geometry.points_of([sketch])) == 1 and not is_shape(kind):
        return geometry.resized(sketch, size, max(round(abs(to - at)), 2))
    return sketch


def in_form(form: str, a: Vec2d, b: Vec2d) -> list[Any]:
    """The value of a shape's key, for a drag from one point to another."""
    low = Vec2d(min(a.x, b.x), min(a.y, b.y))
    width, height = (max(abs(side), _THINNEST) for side in b - a)
    spokes = (Vec2d(0, 0.5).rotated(math.tau * step / 5) + Vec2d(0.5, 0.5) for step in range(5))
    forms: dict[str, list[Any]] = {
        "rect": [*pair(low), *pair(low + Vec2d(width, height))],
        "circle": [*pair(a), max(round(abs(b - a)), 2)],
        "segment": [*pair(a), *pair(b)],
        "polygon": [pair(low + Vec2d(x * width, y * height), 1) for x, y in spokes],
    }
    return forms[form]


def reformed(sketch: Sketch, form: str) -> Sketch:
    """A shape in another form, in about the same place."""
    xs, ys = zip(*geometry.outline(sketch) or [(0, 0), (48, 48)], strict=True)
    a, b = Vec2d(round(min(xs)), round(min(ys))), Vec2d(round(max(xs)), round(max(ys)))
    middle, half = (a + b) / 2, (b - a) / 2
    axis = Vec2d(half.x, 0) if half.x > half.y else Vec2d(0, half.y)
    ends = {"circle": (middle, middle + axis), "segment": (middle - axis, middle + axis)}
    value = in_form(form, *ends.get(form, (a, b)))
    if form == "polygon" and "rect" in geometry.places(sketch):
        value = list(map(pair, geometry.corners(sketch)))
    return sketch.changed({**dict.fromkeys(FORMS), form: value})


def _guess(key: Key) -> Any:
    return _value(key.schema, _GUESSES.get(key.name))


def _value(schema: Schema, guess: Any = None) -> Any:
    """Something that the schema allows, or None for what only the user can give."""
    if listed := schema.get("examples") or schema.get("enum"):
        return listed[0]
    if "anyOf" in schema:
        return _value(schema["anyOf"][0], guess)
    if "prefixItems" in schema:
        items = schema["prefixItems"]
        fits = isinstance(guess, list) and len(guess) == len(items)
        guesses = guess if fits else [guess] * len(items)
        return list(map(_value, items, guesses))
    if schema.get("type") in ("number", "integer"):
        least: Any = schema.get("minimum", schema.get("exclusiveMinimum", -math.inf))
        most: Any = schema.get("maximum", schema.get("exclusiveMaximum", math.inf))
        value = guess if isinstance(guess, int | float) else 1
        if not least < value < most:
            nearest = min(max(value, least + 1), most - 1)
            value = (least + most) / 2 if most - least < 100 else nearest
        return math.ceil(value) if schema["type"] == "integer" else tidy(value, 4)
    if "contentMediaType" in schema:
        return None
    inner = {name: _value(schema["properties"][name]) for name in schema.get("required", ())}
    blanks = {"boolean": False, "string": "text", "array": [], "object": inner}
    return blanks.get(schema.get("type", ""))
