"""Choosing a mode, and choosing a puzzle."""

from engine.circuit.gates import STANDARD_GATES
from engine.circuit.notation import read_grid
from engine.shell import widgets
from engine.shell.app import Scene
from engine.shell.canvas import Canvas
from engine.shell.layout import Box
from engine.shell.menu import Chooser
from engine.shell.mods_page import ModsPage
from engine.shell.settings_page import SettingsPage
from engine.shell.theme import ACCENT, GROUND, LINE, MUTED, PANEL, TEXT, Colour
from games.quantris import plugin
from games.quantris.components import Workbench
from games.quantris.modes import Mode
from games.quantris.puzzles import Puzzle, readable_puzzles
from games.quantris.replays import best_score, solved_puzzles
from games.quantris.session import Session
from games.quantris.view.faces import FALLING, RESTING, draw_blocks
from games.quantris.view.lesson import Lesson
from games.quantris.view.panels import fitted
from games.quantris.view.race import Race
from games.quantris.view.workshop import Workshop

_EMBLEM = read_grid("H Cv Z .\nY X  H S", STANDARD_GATES)[1]
_EMBLEM_PIECE = read_grid("H Cv\n. X", STANDARD_GATES)[1]
_KEYS: list[widgets.Hint] = [(["UP", "DOWN"], "Choose"), (["ENTER"], "Open"), (["ESCAPE"], "Leave")]
_BUTTONS = ("Settings", "Mods", "Back")
_PAGE = 32


def _card(canvas: Canvas, box: Box, *, chosen: bool) -> tuple[Colour, Colour]:
    """Draw a choice's ground, and return the colours of its title and its small print."""
    canvas.rect(box, ACCENT if chosen else PANEL, 9)
    return (GROUND, GROUND) if chosen else (TEXT, MUTED)


class Title(Chooser):
    """Given a mode, it opens that at once and waits beneath it."""

    def __init__(
        self, mode: Mode | None = None, seed: int | None = None, puzzle: Puzzle | None = None
    ) -> None:
        self._modes = list(plugin.registry().all(Mode).values())
        self._best: dict[str, int] | None = None
        super().__init__(
            len(self._modes) + len(_BUTTONS), selected=self._modes.index(mode) if mode else 0
        )
        self._opening, self._seed, self._puzzle = mode, seed, puzzle

    def update(self, seconds: float) -> None:
        if mode := self._opening:
            self.app.push(self._scene(mode, self._puzzle))
            self._opening = None
        elif self._best is None:
            # Whatever was open may have changed the scores or the mods.
            registry = plugin.registry()
            self._modes = list(registry.all(Mode).values())
            self._best = {mode.name: best_score(mode.name, registry) for mode in self._modes}
            self.count, self.boxes = len(self._modes) + len(_BUTTONS), {}
            self.selected %= self.count

    def _scene(self, mode: Mode, puzzle: Puzzle | None = None) -> Scene:
        if mode.needs_puzzle and not puzzle:
            return Course(mode)
        session = Session(mode.name, self._seed, puzzle)
        if puzzle:
            return Lesson(session)
        if session.find(Workbench):
            return Workshop(session)
        return Race(session, keep_seed=self._seed is not None)

    def choose(self, index: int) -> None:
        self._best = None
        if index < len(self._modes):
            self.app.push(self._scene(self._modes[index]))
        elif index < self.count - 1:
            self.app.push(
                SettingsPage() if index == len(self._modes) else ModsPage(plugin.registry)
            )
        else:
            self.back()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(600, 580)
        canvas.text("Quantris", (page.x, page.y + 62), 46, bold=True)
        canvas.text("Every block is a quantum gate.", (page.x + 2, page.y + 106), 16, MUTED)
        x, y, size = page.right - 304, page.y + 38, 38
        for wire in range(2):
            canvas.rect(Box(x - 8, y + (wire + 0.5) * size - 0.75, 312, 1.5), LINE)
        draw_blocks(canvas, _EMBLEM, (x, y), size, RESTING)
        draw_blocks(canvas, _EMBLEM_PIECE, (x + 5.6 * size, y), size, FALLING)
        row = min(330 / len(self._modes), 80)
        for index, mode in enumerate(self._modes):
            self.boxes[index] = box = Box(page.x, page.y + 150 + index * row, page.width, row - 8)
            ink, faint = _card(canvas, box, chosen=index == self.selected)
            canvas.text(mode.title, (box.x + 20, box.y + 0.34 * box.height), 19, ink, bold=True)
            at = (box.x + 20, box.y + 0.7 * box.height)
            canvas.text(mode.about, at, 14, faint, width=box.width - 40)
            if best := (self._best or {}).get(mode.name):
                canvas.text(
                    f"Best {best:,}",
                    (box.right - 20, box.y + 0.34 * box.height),
                    14,
                    faint,
                    align="right",
                )
        last, width = len(self._modes), (page.width + 8) / len(_BUTTONS)
        for place, label in enumerate(_BUTTONS):
            box = Box(page.x + place * width, page.y + 150 + last * row, width - 8, 42)
            self.boxes[last + place] = box
            ink, _ = _card(canvas, box, chosen=self.selected == last + place)
            words = "Quit" if label == "Back" and len(self.app.scenes) == 1 else label
            canvas.text(words, box.centre, 16, ink, align="centre", bold=True)
        widgets.hints(canvas, _KEYS, Box(page.x, page.bottom - 36, page.width, 36))


class Course(Chooser):
    """The bundled puzzles, in the order in which they teach, and then any others."""

    def __init__(self, mode: Mode) -> None:
        self._mode, self._registry = mode, plugin.registry()
        puzzles = readable_puzzles(self._registry)
        self._names, self._puzzles = list(puzzles), list(puzzles.values())
        self._solved: set[str] | None = solved_puzzles()
        unsolved = (
            index for index, name in enumerate(self._names) if name not in (self._solved or ())
        )
        super().__init__(len(self._puzzles), columns=4, selected=next(unsolved, 0))

    def choose(self, index: int) -> None:
        self._solved = None
        self.app.push(Lesson(Session(self._mode.name, None, self._puzzles[index], self._registry)))

    def update(self, seconds: float) -> None:
        if self._solved is None:
            self._solved = solved_puzzles()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(912, 590)
        x = page.x + canvas.text("Puzzles", (page.x, page.y + 32), 26, bold=True) + 24
        words = "Each builds on those before it. If qubits are new to you, begin with the first."
        canvas.text(words, (x, page.y + 35), 14, MUTED)
        width, height = (page.width + 8) / self.columns, 424 * self.columns / _PAGE
        first, self.boxes = self.selected // _PAGE * _PAGE, {}
        if self.count > _PAGE:
            place = f"Page {first // _PAGE + 1} of {-(-self.count // _PAGE)}"
            canvas.text(place, (page.right, page.y + 35), 13, MUTED, align="right")
        for index, puzzle in enumerate(self._puzzles[first : first + _PAGE], first):
            row, column = divmod(index - first, self.columns)
            box = Box(page.x + column * width, page.y + 66 + row * height, width - 8, height - 8)
            self.boxes[index], y, chosen = box, box.centre[1], index == self.selected
            ink, faint = _card(canvas, box, chosen=chosen)
            canvas.text(str(index + 1), (box.x + 28, y), 13, faint, align="right")
            canvas.text(puzzle.name, (box.x + 38, y), 14, ink, bold=chosen, width=box.width - 60)
            if self._names[index] in (self._solved or ()):
                canvas.text("✓", (box.right - 20, y), 14, GROUND if chosen else ACCENT, bold=True)
        task = self._puzzles[self.selected].task
        fitted(canvas, task, Box(page.x, page.y + 498, page.width, 46), 15)
        widgets.hints(canvas, _KEYS, Box(page.x, page.bottom - 40, page.width, 36))
