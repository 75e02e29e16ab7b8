"""A form for a table of a file, with a row for each key of its dataclass."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from engine.files.json_schema import describe
from engine.files.literals import read_value, write_value
from engine.files.table_keys import Key
from engine.gfx import Box, Canvas, wrap
from engine.gfx.theme import ACCENT, DANGER, GROUND, LINE, MUTED, RAISED, TEXT, fade
from engine.ui.app import App
from engine.ui.hotspots import Hotspot, Hotspots
from engine.ui.textfield import PAD, SIZE, TextField

_HEIGHT, _GAP, _LABEL, _LINE = 24, 4, 76, 17


class Subject(Protocol):
    """What a form edits."""

    def rows(self) -> Sequence[Key]: ...

    def values(self) -> Mapping[str, Any]: ...

    def faulty(self, name: str) -> bool: ...

    def attempt(self, name: str, value: Any) -> str:
        """Try a value, or with None the default. It returns what is wrong, or ""."""

    def finish(self, keep: bool) -> None:
        """Keep or drop what was tried."""

    def chooser(self, key: Key) -> Callable[[], object] | None:
        """Its own way to fill in a key, if typing is not the best."""


def as_text(key: Key, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value.replace("\n", "¶")
    text = write_value(value)
    return text[1:-1] if key.type == "array" and isinstance(value, list | tuple) else text


def from_text(key: Key, text: str) -> Any:
    if not (text := text.strip()):
        return None
    if key.type == "string":
        return text.replace("¶", "\n")
    value = read_value(text, as_list=key.type == "array")
    # Typed with its brackets after all.
    doubled = key.numbers and isinstance(value, list) and len(value) == 1
    return value[0] if doubled and isinstance(value[0], list) else value


def stepped(key: Key, value: float, notches: float) -> float:
    """A number nudged in its second digit, or from 2 upwards by whole steps."""
    size = abs(value or key.default or min(key.schema.get("maximum", 10), 10))
    step = 10.0 ** (math.floor(math.log10(size)) - 1)
    step = max(step, 1) if key.type == "integer" or size >= 2 else step
    moved = round(value + step * notches, 9)
    return int(moved) if moved % 1 == 0 else moved


class Form:
    def __init__(self, hotspots: Hotspots) -> None:
        self._hotspots = hotspots
        self._boxes: dict[str, Box] = {}

    def draw(self, canvas: Canvas, app: App, subject: Subject, at: Box, window: Box) -> float:
        """Rows from the top of `at` down, answering only inside `window`. Returns their end."""
        y, values = at.y, subject.values()
        self._boxes = {}
        for key in subject.rows():
            value = values.get(key.name, key.default)
            text = as_text(key, value)
            colour = DANGER if subject.faulty(key.name) else MUTED
            wide = not key.choices and not key.is_number and key.numbers != 2
            room = at.width if wide else _LABEL - 4
            label = key.name.replace("_", " ")
            canvas.text(label, (at.x, y + (9 if wide else 12)), 12, colour, width=room)
            box = Box(at.x + _LABEL, y, at.width - _LABEL, _HEIGHT)
            lines = wrap(text[:400], SIZE, (at if wide else box).width - 2 * PAD)
            lines = (*lines[:2], f"{lines[2]}…") if len(lines) > 3 else lines
            if wide:
                box = Box(at.x, y + 19, at.width, _HEIGHT + (len(lines) - 1) * _LINE)
            self._boxes[key.name] = box
            over = window.holds(box.centre) and self._hotspots.add(
                f"key {key.name}", self._hotspot(app, subject, key, box, value)
            )
            if key.type == "boolean":
                _draw_switch(canvas, box, value is True, over)
            else:
                canvas.rect(box, GROUND, 5)
                edge = DANGER if colour is DANGER else MUTED if over else LINE
                canvas.rect(box, edge, 5, stroke=1)
                # A default is dimmer than a value that the file gives.
                ink = TEXT if key.name in values else fade(MUTED, 0.8 if text else 0.45)
                for row, line in enumerate(lines if wide else [text]):
                    spot = (box.x + PAD, box.y + _HEIGHT / 2 + row * _LINE)
                    canvas.text(line or "none", spot, SIZE, ink, width=box.width - PAD - 2)
            y = box.bottom + _GAP
        return y

    def _hotspot(self, app: App, subject: Subject, key: Key, box: Box, value: Any) -> Hotspot:
        def put(new: Any) -> None:
            subject.finish(not subject.attempt(key.name, new))

        tip = f"{key.name}: {key.about or describe(key.schema)}"
        if choices := key.choices:
            # A key that may be left out comes round to that.
            if not key.required and key.default is None:
                choices = [*choices, None]
            after = choices[(choices.index(value) + 1) % len(choices) if value in choices else 0]
            return Hotspot(box, lambda: put(after), (["Click"], tip))
        click = subject.chooser(key) or partial(self.edit, app, subject, key.name)
        if key.is_number and isinstance(value, int | float) and abs(value) < 1e9:
            hint = (["Click", "Wheel"], tip)
            return Hotspot(box, click, hint, lambda notches: put(stepped(key, value, notches)))
        return Hotspot(box, click, (["Click"], tip))

    def edit(self, app: App, subject: Subject, name: str | None = None) -> None:
        """Start typing in a row, by default the first. Tab goes on to the next."""
        keys = {
            key.name: key
            for key in subject.rows()
            if key.name in self._boxes and not key.choices and not subject.chooser(key)
        }
        if (name := name or next(iter(keys), None)) not in keys:
            return
        key, names = keys[name], list(keys)

        def finish(step: int | None) -> None:
            subject.finish(step is not None)
            if step:
                self.edit(app, subject, names[(names.index(key.name) + 1) % len(names)])

        def attempt(text: str) -> str:
            return subject.attempt(key.name, from_text(key, text))

        text = as_text(key, subject.values().get(key.name, key.default))
        about = key.about.replace("`", "")
        app.push(TextField(text, attempt, finish, box=self._boxes[key.name], about=about))


def _draw_switch(canvas: Canvas, box: Box, on: bool, over: bool) -> None:
    x, y = box.x, box.centre[1]
    canvas.rect(Box(x, y - 8, 30, 16), ACCENT if on else LINE if over else RAISED, 8)
    canvas.circle((x + (22 if on else 8), y), 5.5, GROUND if on else MUTED)
    canvas.text("yes" if on else "no", (x + 38, y), SIZE, TEXT if on else MUTED)
