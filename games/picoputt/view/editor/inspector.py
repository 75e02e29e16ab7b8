"""The panel beside the course, with the form for the selection or for the level."""

from collections.abc import Callable
from functools import partial

from engine.files.table_keys import summary
from engine.gfx import Box, Canvas
from engine.gfx.theme import DANGER, LINE, MUTED, TEXT, Colour
from engine.ui import App, Hotspot, Hotspots, Pointer, widgets
from engine.ui.form import Form, Subject
from games.picoputt.content.spin import Ribbon
from games.picoputt.model.workshop import Part
from games.picoputt.view.editor import new_sketches
from games.picoputt.view.editor.editing import Editing, sentence
from games.picoputt.view.editor.form_subjects import Header, OneSketch
from games.picoputt.view.editor.gate_row import draw_gates
from games.picoputt.view.editor.icons import draw_icon
from games.picoputt.view.editor.plan import Sketch

WIDTH = 228

_PAD, _BUTTON = 12, 26
_FORM_NAMES = {"rect": "Box", "circle": "Circle", "segment": "Bar", "polygon": "Polygon"}
_MOST_PROBLEMS = 4
_PLACING = "Click the course to place it, or drag to size it."
_SEVERAL = "They move, turn and resize together. Esc lets go of them."


class Inspector:
    def __init__(
        self, editing: Editing, hotspots: Hotspots, choose_picture: Callable[[Sketch, str], object]
    ) -> None:
        self._editing, self._hotspots, self._choose_picture = editing, hotspots, choose_picture
        self._form = Form(hotspots)
        self._window = Box(0, 0, 0, 0)
        self._scroll = self._most_scroll = 0.0

    def _subject(self) -> Subject | None:
        selected = self._editing.draft.selected
        if len(selected) == 1:
            return OneSketch(self._editing, selected[0].id, self._choose_picture)
        return None if selected or self._editing.tool else Header(self._editing)

    def edit(self, app: App) -> None:
        """Start typing in the first row."""
        if subject := self._subject():
            self._form.edit(app, subject)

    def scroll(self, pointer: Pointer) -> bool:
        """Where the form is too long, the wheel scrolls it rather than nudging its numbers."""
        taken = pointer.kind == "wheel" and self._most_scroll > 0 and self._window.holds(pointer.at)
        self._scroll -= 28 * pointer.wheel * taken
        return taken

    def draw(self, canvas: Canvas, app: App, box: Box) -> None:
        editing, selected = self._editing, self._editing.draft.selected
        widgets.panel(canvas, box)
        inner = box.inset(_PAD)
        kind = selected[0].kind if len(selected) == 1 else editing.tool
        title = kind.name if kind else f"{len(selected)} things" if selected else "level"
        if kind:
            draw_icon(canvas, kind.name, (inner.right - 11, inner.y + 10))
        canvas.text(title.capitalize(), (inner.x, inner.y + 10), 17, bold=True, width=175)
        self._window = Box(box.x, box.y + 40, box.width, box.height - 48 - (38 if selected else 0))
        self._scroll = min(max(self._scroll, 0), self._most_scroll)
        rest = inner._replace(y=self._window.y - self._scroll)
        with canvas.clip(self._window):
            if kind:
                rest = _say(canvas, rest, summary(kind.component).replace("`", ""), MUTED)
            if kind and new_sketches.is_shape(kind):
                rest = self._draw_forms(canvas, rest, selected)
            if len(selected) == 1 and _has_gate(editing, selected[0]):
                rest = draw_gates(canvas, self._hotspots, editing, selected[0], rest, self._window)
            if subject := self._subject():
                end = self._form.draw(canvas, app, subject, rest, self._window)
                rest = rest._replace(y=end + 4)
            else:
                rest = _say(canvas, rest, _SEVERAL if selected else _PLACING)
            problems = editing.live.problems.get(selected[0].id if selected else None, [])
            for problem in problems[: _MOST_PROBLEMS if subject else 0]:
                rest = _say(canvas, rest, sentence(problem), DANGER)
        self._most_scroll = max(rest.y + self._scroll - self._window.bottom - 6, 0)
        if self._most_scroll:
            share = self._window.height / (self._window.height + self._most_scroll)
            top = self._window.y + self._scroll * share
            canvas.rect(Box(box.right - 7, top, 3, self._window.height * share), LINE, 1.5)
        if selected:
            buttons = (
                ("Duplicate", editing.duplicate, "CTRL+D"),
                ("Delete", editing.delete, "DELETE"),
            )
            for index, (label, click, key) in enumerate(buttons):
                half = inner.width / 2 + 3
                place = Box(inner.x + index * half, inner.bottom - _BUTTON, half - 6, _BUTTON)
                self._hotspots.button(canvas, label, Hotspot(place, click, ([key], label)))

    def _draw_forms(self, canvas: Canvas, at: Box, selected: list[Sketch]) -> Box:
        def choose(form: str) -> None:
            self._editing.form = form
            self._editing.apply(
                lambda each: each if form in each.table else new_sketches.reformed(each, form)
            )

        x = at.x
        for (form, label), share in zip(_FORM_NAMES.items(), (0.21, 0.26, 0.2, 0.33), strict=True):
            box = Box(x, at.y, (at.width + 3) * share - 3, 24)
            lit = form in selected[0].table if selected else form == self._editing.form
            if self._window.holds(box.centre):
                hotspot = Hotspot(box, partial(choose, form), (["Click"], f"Its shape: {form}"))
                self._hotspots.button(canvas, label, hotspot, lit=lit)
            x = box.right + 3
        return at._replace(y=at.y + 32)


def _has_gate(editing: Editing, sketch: Sketch) -> bool:
    part = editing.draft.registry.all(Part).get(str(sketch.get("part")).strip().lower())
    return sketch.kind.component is Ribbon or bool(part and part.takes == "gate")


def _say(canvas: Canvas, at: Box, text: str, colour: Colour = TEXT) -> Box:
    """A paragraph. It returns the room beneath."""
    if not text:
        return at
    height = canvas.paragraph(text, (at.x, at.y), at.width, 12, colour)
    return at._replace(y=at.y + height + 8)
