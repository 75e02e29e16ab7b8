"""Choosing a mode."""

from engine.circuit import STANDARD_GATES
from engine.circuit.formats.notation import read_grid
from engine.gfx import Box, Canvas
from engine.gfx.theme import LINE, MUTED
from engine.ui import Chooser, ModsPage, Scene, SettingsPage, widgets
from games.quantris import plugin
from games.quantris.content.modes import Mode
from games.quantris.model import Puzzle
from games.quantris.model.rules import Workbench
from games.quantris.session import open_world
from games.quantris.view.buttons import MENU_KEYS, card
from games.quantris.view.faces import FALLING, RESTING, draw_blocks
from games.quantris.view.puzzle_picker import PuzzlePicker
from games.quantris.view.puzzle_screen import PuzzleScreen
from games.quantris.view.sandbox_screen import SandboxScreen
from games.quantris.view.score_screen import ScoreScreen
from games.quantris.view.scores import best_score

_EMBLEM = read_grid("H Cv Z .\nY X  H S", STANDARD_GATES)[1]
_EMBLEM_PIECE = read_grid("H Cv\n. X", STANDARD_GATES)[1]
_BUTTONS = ("Settings", "Mods", "Back")


class Title(Chooser):
    """Given a mode, it opens that at once and waits beneath it."""

    def __init__(
        self, mode: Mode | None = None, seed: int | None = None, puzzle: Puzzle | None = None
    ) -> None:
        self._modes = list(plugin.registry().all(Mode).values())
        self._best: dict[str, int] | None = None
        selected = self._modes.index(mode) if mode else 0
        super().__init__(len(self._modes) + len(_BUTTONS), selected=selected)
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
            return PuzzlePicker(mode)
        world = open_world(mode.name, self._seed, puzzle)
        if puzzle:
            return PuzzleScreen(world)
        if world.find(Workbench):
            return SandboxScreen(world)
        return ScoreScreen(world, keep_seed=self._seed is not None)

    def choose(self, index: int) -> None:
        self._best = None
        if index < len(self._modes):
            self.app.push(self._scene(self._modes[index]))
        elif index < self.count - 1:
            page = SettingsPage() if index == len(self._modes) else ModsPage(plugin.registry)
            self.app.push(page)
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
            ink, faint = card(canvas, box, chosen=index == self.selected)
            upper, lower = box.y + 0.34 * box.height, box.y + 0.7 * box.height
            canvas.text(mode.title, (box.x + 20, upper), 19, ink, bold=True)
            canvas.text(mode.about, (box.x + 20, lower), 14, faint, width=box.width - 40)
            if best := (self._best or {}).get(mode.name):
                canvas.text(f"Best {best:,}", (box.right - 20, upper), 14, faint, align="right")
        last, width = len(self._modes), (page.width + 8) / len(_BUTTONS)
        for place, label in enumerate(_BUTTONS):
            box = Box(page.x + place * width, page.y + 150 + last * row, width - 8, 42)
            self.boxes[last + place] = box
            ink, _ = card(canvas, box, chosen=self.selected == last + place)
            words = "Quit" if label == "Back" and len(self.app.scenes) == 1 else label
            canvas.text(words, box.centre, 16, ink, align="centre", bold=True)
        widgets.hints(canvas, MENU_KEYS, Box(page.x, page.bottom - 36, page.width, 36))
