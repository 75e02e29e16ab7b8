"""A scrolling list of rows, each with a value, as the settings and mods pages have."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED, RAISED, TEXT, Colour
from engine.ui import widgets
from engine.ui.app import Pointer
from engine.ui.menu import Chooser

_WIDTH, _MARGIN, _ROW, _VISIBLE, _VALUE = 640, 28, 30, 13, 230
_FINGER_ROW = 56


@dataclass(frozen=True)
class Row:
    """`step` takes -1 or 1, and gives the row arrows. `open` runs when it is chosen."""

    label: str
    value: str = ""
    about: str = ""
    step: Callable[[int], object] | None = None
    open: Callable[[], object] | None = None
    keys: Sequence[str] = ()
    colour: Colour = TEXT


class Page(Chooser):
    overlay = True
    title = ""

    def __init__(self) -> None:
        super().__init__(1)
        self._first = 0
        self._direction = 1

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def _rows(self) -> list[Row]:
        rows = [*self.rows(), Row("Back", open=self.back)]
        self.count, self.selected = len(rows), min(self.selected, len(rows) - 1)
        return rows

    def choose(self, index: int) -> None:
        row = self._rows()[index]
        if row.step:
            row.step(self._direction)
        elif row.open:
            row.open()

    def on_action(self, name: str) -> None:
        row, self._direction = self._rows()[self.selected], 1
        if name not in ("previous", "next"):
            super().on_action(name)
        elif row.step:
            row.step(1 if name == "next" else -1)

    def on_pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "wheel":
            last = max(self.count - _VISIBLE, 0)
            self._first = min(max(self._first - round(pointer.wheel), 0), last)
            self.selected = min(max(self.selected, self._first), self._first + _VISIBLE - 1)
            return
        right = max((box.right for box in self.boxes.values()), default=0)
        self._direction = -1 if right - _VALUE - 20 < pointer.at[0] < right - _VALUE / 2 else 1
        super().on_pointer(pointer)

    def draw(self, canvas: Canvas) -> None:
        rows = self._rows()
        shown, inner = min(len(rows), _VISIBLE), _WIDTH - 2 * _MARGIN
        self._first = max(min(self._first, self.selected), self.selected - shown + 1)
        about = max(widgets.paragraph_height(row.about, inner, 13) for row in rows)
        rest, pitch = min(about, 80) + (84 if canvas.keyless else 120), float(_ROW)
        if canvas.keyless:
            pitch = max(min((canvas.box.height - 12 - rest) / shown, _FINGER_ROW), _ROW)
        box = widgets.dialog(canvas, _WIDTH, rest + shown * pitch)
        canvas.text(self.title, (box.x + _MARGIN, box.y + 34), 22, ACCENT, bold=True)
        area = Box(box.x + _MARGIN, box.y + 60, inner, shown * pitch)
        self.boxes = {
            self._first + place: Box(area.x, area.y + place * pitch, inner, pitch - 3)
            for place in range(min(shown, len(rows) - self._first))
        }
        for index, line in self.boxes.items():
            _draw_row(canvas, rows[index], line, index == self.selected)
        if len(rows) > shown:
            share = area.height / len(rows)
            thumb = Box(area.right + 9, area.y + self._first * share, 4, shown * share)
            canvas.rect(thumb, LINE, 2)
        canvas.paragraph(rows[self.selected].about, (area.x, area.bottom + 8), inner, 13, MUTED)
        stepped = rows[self.selected].step
        change = (["LEFT", "RIGHT"], "Change") if stepped else (["ENTER"], "Choose")
        keys = [(["UP", "DOWN"], "Move"), change, (["ESCAPE"], "Back")]
        widgets.hints(canvas, keys, Box(box.x, box.bottom - 44, _WIDTH, 36))


def _draw_row(canvas: Canvas, row: Row, box: Box, chosen: bool) -> None:
    canvas.rect(box, ACCENT if chosen else RAISED, 6)
    ink, y = GROUND if chosen else TEXT, box.centre[1]
    canvas.text(row.label, (box.x + 12, y), 14, ink, bold=chosen, width=box.width - _VALUE - 30)
    middle = (box.right - _VALUE / 2 - 4, y)
    colour = GROUND if chosen else row.colour
    canvas.text(row.value, middle, 14, colour, align="centre", width=_VALUE - 36)
    left = box.right - 6 - widgets.keys_width(row.keys)
    widgets.keycaps(canvas, row.keys, (left, y), always=True)
    if row.step:
        canvas.text("‹", (box.right - _VALUE, y - 1), 18, ink, bold=True)
        canvas.text("›", (box.right - 12, y - 1), 18, ink, align="right", bold=True)
