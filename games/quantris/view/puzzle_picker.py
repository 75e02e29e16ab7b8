"""Choosing a puzzle."""

from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, MUTED
from engine.ui import Chooser, widgets
from games.quantris import plugin
from games.quantris.content.modes import Mode
from games.quantris.puzzles import readable_puzzles
from games.quantris.session import open_world
from games.quantris.view.buttons import MENU_KEYS, card
from games.quantris.view.panels import fitted
from games.quantris.view.puzzle_screen import PuzzleScreen
from games.quantris.view.scores import solved_puzzles

_PAGE = 32


class PuzzlePicker(Chooser):
    """The bundled puzzles, in the order in which they teach, and then any others."""

    def __init__(self, mode: Mode) -> None:
        self._mode, self._registry = mode, plugin.registry()
        puzzles = readable_puzzles(self._registry)
        self._names, self._puzzles = list(puzzles), list(puzzles.values())
        solved = solved_puzzles()
        self._solved: set[str] | None = solved
        unsolved = (index for index, name in enumerate(self._names) if name not in solved)
        super().__init__(len(self._puzzles), columns=4, selected=next(unsolved, 0))

    def choose(self, index: int) -> None:
        self._solved = None
        world = open_world(self._mode.name, None, self._puzzles[index], self._registry)
        self.app.push(PuzzleScreen(world))

    def update(self, seconds: float) -> None:
        if self._solved is None:
            self._solved = solved_puzzles()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(912, 590)
        x = page.x + canvas.text("Puzzles", (page.x, page.y + 32), 26, bold=True) + 24
        words = "Each builds on those before it. If qubits are new to you, begin with the first."
        canvas.text(words, (x, page.y + 35), 14, MUTED)
        width, height = (page.width + 8) / self.columns, 424 * self.columns / _PAGE
        (shown, place), self.boxes = self.page(_PAGE), {}
        canvas.text(place, (page.right, page.y + 35), 13, MUTED, align="right")
        for index in shown:
            puzzle, (row, column) = self._puzzles[index], divmod(index % _PAGE, self.columns)
            box = Box(page.x + column * width, page.y + 66 + row * height, width - 8, height - 8)
            self.boxes[index], y, chosen = box, box.centre[1], index == self.selected
            ink, faint = card(canvas, box, chosen=chosen)
            canvas.text(str(index + 1), (box.x + 28, y), 13, faint, align="right")
            canvas.text(puzzle.name, (box.x + 38, y), 14, ink, bold=chosen, width=box.width - 60)
            if self._names[index] in (self._solved or ()):
                canvas.text("✓", (box.right - 20, y), 14, GROUND if chosen else ACCENT, bold=True)
        task = self._puzzles[self.selected].task
        fitted(canvas, task, Box(page.x, page.y + 498, page.width, 46), 15)
        widgets.hints(canvas, MENU_KEYS, Box(page.x, page.bottom - 40, page.width, 36))
