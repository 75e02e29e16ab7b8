"""The effects that the player has found, each with the explanation that its hole gave."""

from functools import partial

from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, MUTED, PANEL, TEXT
from engine.ui import Item, widgets
from games.picoputt.view.menus.hole_picker import HolePicker
from games.picoputt.view.menus.win_card import GOLD

_ROWS, _COLUMN = 9, 218


class Notebook(HolePicker):
    heading = "Notebook"

    def show(self, course: str) -> None:
        super().show(course)
        self.names = [name for name in self.names if self.levels[name].header.explanation]
        self.count, self.columns = max(len(self.names), 1), 2

    def choose(self, index: int) -> None:
        """Choosing only turns to the page. Its own button plays the hole."""

    def on_action(self, name: str) -> None:
        if name == "choose" and self.names:
            super().choose(self.selected)
        else:
            super().on_action(name)

    def tally(self) -> str:
        return f"{sum(name in self.best for name in self.names)} of {len(self.names)} effects found"

    def _title(self, name: str) -> str:
        course = self.levels[name].header
        return (course.effect or course.name) if name in self.best else f"? ({course.name})"

    def draw_holes(self, canvas: Canvas, room: Box, shown: range) -> None:
        pitch = room.height / _ROWS
        for index in shown:
            row, column = divmod(index - shown.start, 2)
            box = Box(room.x + column * _COLUMN, room.y + row * pitch, _COLUMN - 6, pitch - 6)
            name, chosen, self.boxes[index] = self.names[index], index == self.selected, box
            canvas.rect(box, ACCENT if chosen else PANEL, 8)
            ink, y = GROUND if chosen else TEXT if name in self.best else MUTED, box.centre[1]
            canvas.text(
                str(index + 1), (box.x + 24, y), 12, ink if chosen else MUTED, align="right"
            )
            canvas.text(self._title(name), (box.x + 33, y), 13, ink, width=box.width - 37)
        left = room.x + 2 * _COLUMN + 8
        self._draw_page(canvas, Box(left, room.y, room.right - left, room.height - 6))

    def _draw_page(self, canvas: Canvas, page: Box) -> None:
        name, inner = self.names[self.selected], page.inset(22)
        course, found = self.levels[name].header, name in self.best
        widgets.panel(canvas, page, 12)
        title = self._title(name) if found else "Not found yet"
        ink = GOLD if found else MUTED
        canvas.text(title, (inner.x, inner.y + 12), 22, ink, bold=True, width=inner.width)
        text = course.explanation if found else f"Win {course.name} to fill this page."
        with canvas.clip(inner._replace(height=inner.height - 50)):
            top = inner.y + 50 + canvas.paragraph(text, (inner.x, inner.y + 38), inner.width, 15)
        free = Box(inner.x, top, inner.width, inner.bottom - 58 - top)
        if name in self._thumbnails and free.height > 60:
            canvas.image(self._thumbnails[name], free.centred(390, min(free.height, 260)).fit(3, 2))
        play = Item(f"Play {course.name}", partial(super().choose, self.selected), "ENTER")
        self._button(canvas, Box(inner.x, inner.bottom - 44, inner.width, 46), play)
