"""The wall of thumbnails from which a hole is chosen."""

from collections.abc import Callable, Mapping, Sequence

from engine.ecs import Registry
from engine.files.levels import Level
from engine.gfx import Box, Canvas, Texture
from engine.gfx.theme import ACCENT, MUTED, PANEL, TEXT
from engine.ui import Chooser, widgets
from games.picoputt.model.components import Course
from games.picoputt.view.narration import halves
from games.picoputt.view.thumbnail import thumbnail

_COLUMNS, _ROWS = 6, 3
_PAGE = _COLUMNS * _ROWS
_THUMBNAIL = (330, 220)
_KEYS = ((["LEFT", "RIGHT", "UP", "DOWN"], "Choose"), (["ENTER"], "Play"), (["ESCAPE"], "Back"))


class HolePicker(Chooser):
    def __init__(
        self,
        levels: Sequence[Level[Course]],
        registry: Registry,
        best: Mapping[int, float],
        selected: int,
        play: Callable[[int], None],
    ) -> None:
        super().__init__(len(levels), _COLUMNS, selected)
        self._levels, self._registry, self._best, self._play = levels, registry, best, play
        self._studio: Canvas | None = None
        self._thumbnails: dict[int, Texture] = {}

    def choose(self, index: int) -> None:
        self.app.pop()
        self._play(index)

    def update(self, seconds: float) -> None:
        # One a frame, so that the screen appears at once.
        for index in [each for each in self.page(_PAGE)[0] if each not in self._thumbnails][:1]:
            self._studio = self._studio or Canvas(self.app.host.device)
            level = self._levels[index]
            self._thumbnails[index] = thumbnail(self._studio, _THUMBNAIL, level, self._registry)

    def draw(self, canvas: Canvas) -> None:
        width = min(canvas.box.width - 28, (canvas.box.height - 270) * 3)
        pitch = width / _COLUMNS
        tall = (pitch - 12) * 2 / 3 + 48
        page = canvas.box.centred(width, _ROWS * tall + 140)
        canvas.text("Choose a hole", (page.x + 6, page.y + 22), 24, bold=True)
        (shown, place), self.boxes = self.page(_PAGE), {}
        canvas.text(place, (page.right - 6, page.y + 24), 13, MUTED, align="right")
        for index in shown:
            row, column = divmod(index % _PAGE, _COLUMNS)
            card = Box(page.x + column * pitch, page.y + 52 + row * tall, pitch, tall)
            self.boxes[index] = card.inset(3)
            self._draw_card(canvas, index)
        hint = self._levels[self.selected].header.hint
        canvas.text(hint, (page.centre[0], page.bottom - 64), 14, TEXT, align="centre", width=width)
        widgets.hints(canvas, _KEYS, Box(page.x, page.bottom - 40, width, 34))

    def _draw_card(self, canvas: Canvas, index: int) -> None:
        box, course = self.boxes[index], self._levels[index].header
        canvas.rect(box, PANEL, 6)
        picture = Box(box.x + 3, box.y + 3, box.width - 6, (box.width - 6) * 2 / 3)
        if index in self._thumbnails:
            canvas.image(self._thumbnails[index], picture)
        left, right, lower = box.x + 8, box.right - 8, box.bottom - 11
        name = f"{index + 1}  {course.name}"
        canvas.text(name, (left, lower - 16), 12, bold=True, width=right - left)
        if course.par is not None:
            canvas.text(f"Par {halves(course.par)}", (left, lower), 11, MUTED)
        if index in self._best:
            best = f"✓ {halves(self._best[index])}"
            canvas.text(best, (right, lower), 11, ACCENT, align="right", bold=True)
        if index == self.selected:
            canvas.rect(box.inset(-1), ACCENT, 7, stroke=2)

    def close(self) -> None:
        if self._studio:
            self._studio.gpu.release()
