"""Choosing a puzzle."""

from datetime import date

from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, MUTED
from engine.mods.catalogue import readable
from engine.ui import Chooser, widgets
from games.quantris import plugin
from games.quantris.content.modes import FORGE, Mode
from games.quantris.model.forge import Medal
from games.quantris.puzzles import course_files, load_puzzle
from games.quantris.puzzles.daily import daily_name
from games.quantris.session import open_world
from games.quantris.view.buttons import MENU_KEYS, card
from games.quantris.view.panels import fitted
from games.quantris.view.puzzles.forge_panels import draw_medal
from games.quantris.view.puzzles.puzzle_screen import PuzzleScreen, places
from games.quantris.view.scores import puzzle_scores

_PAGES = {"lessons": 32, "forge": 40}
_LESSONS = "Each builds on those before it. If qubits are new to you, begin with the first."
_DAILY = "A new circuit to shorten every day, the same for everyone."


class PuzzlePicker(Chooser):
    """A course's bundled puzzles, in the order in which they teach, and then any others."""

    def __init__(self, mode: Mode) -> None:
        self._mode, self._registry = mode, plugin.registry()
        self._course = "forge" if mode is FORGE else "lessons"
        files = course_files(self._registry, self._course)
        self._puzzles = readable(files, lambda name: load_puzzle(files[name], self._registry))
        # The daily puzzle takes a search to make, and so waits until it is chosen.
        self._daily = [daily_name(date.today())] if mode is FORGE else []
        self._names = [*self._daily, *self._puzzles]
        self._scores, self._stale = puzzle_scores(), True
        unsolved = next((name for name in self._puzzles if name not in self._scores), "")
        super().__init__(len(self._names), columns=4)
        self._select(unsolved)

    def _select(self, name: str | None) -> None:
        if name in self._names:
            self.selected = self._names.index(name)

    def choose(self, index: int) -> None:
        self._stale, name = True, self._names[index]
        puzzle = self._puzzles.get(name) or load_puzzle(name, self._registry)
        self.app.push(PuzzleScreen(open_world(self._mode.name, None, puzzle, self._registry)))

    def update(self, seconds: float) -> None:
        if self._stale:
            self._scores, self._stale = puzzle_scores(), False
            self._select(places(self.app).get(self._course))

    def close(self) -> None:
        places(self.app)[self._course] = self._names[self.selected]

    def _summary(self) -> str:
        if not self._daily:
            return _LESSONS
        medals = [Medal.of(self._scores.get(name, 0)) for name in self._puzzles]
        days = sum(name.startswith("daily-") for name in self._scores)
        counts = ", ".join(f"{medals.count(each)} {each.name.lower()}" for each in reversed(Medal))
        return f"Meet par for gold. You have {counts}. Daily puzzles solved: {days}."

    def draw(self, canvas: Canvas) -> None:
        page, length = canvas.box.centred(912, 590), _PAGES[self._course]
        x = page.x + canvas.text(self._mode.title, (page.x, page.y + 32), 26, bold=True) + 24
        canvas.text(self._summary(), (x, page.y + 35), 14, MUTED)
        width, height = (page.width + 8) / self.columns, 424 * self.columns / length
        (shown, place), self.boxes = self.page(length), {}
        canvas.text(place, (page.right, page.y + 35), 13, MUTED, align="right")
        for index in shown:
            row, column = divmod(index % length, self.columns)
            box = Box(page.x + column * width, page.y + 66 + row * height, width - 8, height - 8)
            self.boxes[index] = box
            self._draw_card(canvas, box, index)
        puzzle = self._puzzles.get(self._names[self.selected])
        task = puzzle.task if puzzle else _DAILY
        task += f" Par {puzzle.forge.par}." if puzzle and puzzle.forge else ""
        fitted(canvas, task, Box(page.x, page.y + 498, page.width, 46), 15)
        widgets.hints(canvas, MENU_KEYS, Box(page.x, page.bottom - 40, page.width, 36))

    def _draw_card(self, canvas: Canvas, box: Box, index: int) -> None:
        name, y, chosen = self._names[index], box.centre[1], index == self.selected
        puzzle, (ink, faint) = self._puzzles.get(name), card(canvas, box, chosen=chosen)
        if puzzle:
            number = index + 1 - len(self._daily)
            canvas.text(str(number), (box.x + 28, y), 13, faint, align="right")
        else:
            canvas.rect(box, ACCENT, 9, stroke=1.5)
        title = puzzle.name if puzzle else f"Daily, {name.removeprefix('daily-')}"
        canvas.text(title, (box.x + 38, y), 14, ink, bold=chosen, width=box.width - 64)
        if medal := Medal.of(self._scores.get(name, 0)) if self._daily else None:
            draw_medal(canvas, medal, (box.right - 16, y))
        elif name in self._scores:
            canvas.text("✓", (box.right - 20, y), 14, GROUND if chosen else ACCENT, bold=True)
