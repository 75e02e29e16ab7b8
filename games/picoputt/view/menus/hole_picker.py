"""The wall of thumbnails from which a hole is chosen."""

from collections.abc import Callable

from engine.gfx import Box, Canvas, Texture
from engine.gfx.theme import ACCENT, MUTED, PANEL, TEXT
from games.picoputt.model.medals import Award, medals
from games.picoputt.plugin import registry
from games.picoputt.view.menus.course_pages import CoursePage
from games.picoputt.view.menus.thumbnail import thumbnail
from games.picoputt.view.menus.win_card import draw_medal
from games.picoputt.view.narration import halves

_THUMBNAIL = (390, 260)
_CAPTION, _TASK = 50, 34


class HolePicker(CoursePage):
    heading = "Choose a hole"

    def __init__(self, level: str, play: Callable[[str], None]) -> None:
        super().__init__(level)
        self._play = play
        self._studio: Canvas | None = None
        self._thumbnails: dict[str, Texture] = {}

    def choose(self, index: int) -> None:
        self.app.pop()
        self._play(self.names[index])

    def update(self, seconds: float) -> None:
        # One a frame, so that the screen appears at once.
        shown = self.page(self.length)[0]
        for name in self.names[shown.start : shown.stop]:
            if name not in self._thumbnails:
                self._studio = self._studio or Canvas(self.app.host.device)
                level = self.levels[name]
                self._thumbnails[name] = thumbnail(self._studio, _THUMBNAIL, level, registry())
                return

    def _medals(self, name: str) -> list[Award]:
        return medals(self.levels[name].header, self.best.get(name))

    def tally(self) -> str:
        earned = [medal.earned for name in self.names for medal in self._medals(name)]
        return f"{sum(earned)} of {len(earned)} medals"

    def draw_holes(self, canvas: Canvas, room: Box, shown: range) -> None:
        def pitch(columns: int) -> float:
            rows = -(-min(self.count, self.length) // columns)
            return min(room.width / columns, ((room.height - _TASK) / rows - _CAPTION) * 1.5)

        self.columns = max(range(3, 10), key=pitch)
        across = pitch(self.columns)
        down, left = across / 1.5 + _CAPTION, room.centre[0] - across * self.columns / 2
        for index in shown:
            row, column = divmod(index - shown.start, self.columns)
            card = Box(left + column * across, room.y + row * down, across, down)
            self.boxes[index] = card.inset(3)
            self._draw_card(canvas, index)
        task = " ".join(self.levels[self.names[self.selected]].header.hint.split())
        spot = (room.centre[0], self.boxes[shown[-1]].bottom + 24)
        canvas.text(task, spot, 15, TEXT, align="centre", width=room.width)

    def _draw_card(self, canvas: Canvas, index: int) -> None:
        box, name = self.boxes[index], self.names[index]
        course = self.levels[name].header
        canvas.rect(box, PANEL, 8)
        picture = Box(box.x + 3, box.y + 3, box.width - 6, (box.width - 6) * 2 / 3)
        if name in self._thumbnails:
            canvas.image(self._thumbnails[name], picture)
        left, right, lower = box.x + 8, box.right - 8, box.bottom - 14
        title = f"{index + 1}  {course.name}"
        canvas.text(title, (left, lower - 20), 12.5, bold=True, width=right - left)
        marks = {"Par": course.par, "You": self.best.get(name)}
        line = " · ".join(f"{it} {halves(mark)}" for it, mark in marks.items() if mark is not None)
        canvas.text(line, (left, lower), 11, MUTED, width=right - left - 48)
        for place, medal in enumerate(reversed(self._medals(name))):
            draw_medal(canvas, medal, (right - 5 - 16 * place, lower), 7.5)
        if index == self.selected:
            canvas.rect(box.inset(-1), ACCENT, 9, stroke=2)

    def close(self) -> None:
        if self._studio:
            self._studio.gpu.release()
