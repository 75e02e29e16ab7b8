"""Choosing a mode, and a seed."""

import re

from engine import EngineError
from engine.circuit import STANDARD_GATES, Circuit
from engine.circuit.formats.notation import read_grid
from engine.ecs import World
from engine.ecs.entries import LoadedMod
from engine.gfx import Box, Canvas
from engine.gfx.theme import LINE, MUTED
from engine.ui import Chooser, Item, Menu, ModsPage, Scene, SettingsPage, widgets
from engine.ui.textfield import TextField
from games.quantris import plugin
from games.quantris.content.modes import SANDBOX, Mode
from games.quantris.model import Board, Puzzle, Stack, State
from games.quantris.model.arcade import Reactive
from games.quantris.model.versus import Opponent
from games.quantris.session import open_world
from games.quantris.view.arcade.screen import ArcadeScreen
from games.quantris.view.arcade.versus_screen import VersusScreen
from games.quantris.view.block_board import BlockBoardScreen
from games.quantris.view.buttons import MENU_KEYS, card
from games.quantris.view.faces import FALLING, WIRED, draw_blocks
from games.quantris.view.play_screen import BoardScreen
from games.quantris.view.puzzles.puzzle_picker import PuzzlePicker
from games.quantris.view.puzzles.puzzle_screen import PuzzleScreen
from games.quantris.view.sandbox import SandboxScreen, Sheet, open_circuit_file
from games.quantris.view.sandbox.filing import refuse
from games.quantris.view.score_screen import ScoreScreen
from games.quantris.view.scores import best_score
from games.quantris.view.trace import trace
from games.quantris.view.wires import draw_trace

_GRID = read_grid("H Z Cv\nX . X", STANDARD_GATES)[1]
_EMBLEM = State(Stack(Board(8, 2), _GRID), Circuit(2, _GRID).statevector())
_EMBLEM_PIECE = read_grid("H Cv\n. X", STANDARD_GATES)[1]
_BUTTONS = ("Settings", "Mods", "Seed", "Back")
_MOST_ROWS, _LIST_HEIGHT = 9, 352
_SEED_DIGITS = 18


def _seed_fault(text: str) -> str:
    if re.fullmatch(f"[0-9]{{0,{_SEED_DIGITS}}}", text.strip()):
        return ""
    return f"A seed is a whole number, 0 or more, of up to {_SEED_DIGITS} digits."


def screen_of(world: World, *, keep_seed: bool) -> BoardScreen:
    if world.find(Puzzle):
        return PuzzleScreen(world)
    if world.find(Reactive):
        return (VersusScreen if world.find(Opponent) else ArcadeScreen)(world, keep_seed=keep_seed)
    return ScoreScreen(world, keep_seed=keep_seed)


class Title(Chooser):
    """Given a mode, it opens that at once and waits beneath it."""

    def __init__(
        self,
        mode: Mode | None = None,
        seed: int | None = None,
        puzzle: Puzzle | Sheet | None = None,
    ) -> None:
        self._modes = list(plugin.registry().all(Mode).values())
        self._best: dict[str, int] | None = None
        selected = self._modes.index(mode) if mode else 0
        super().__init__(len(self._modes) + len(_BUTTONS), selected=selected)
        self._opening, self._seed, self._puzzle = mode, seed, puzzle
        self._first = 0

    def update(self, seconds: float) -> None:
        if mode := self._opening:
            self.app.push(scene := self._scene(mode, self._puzzle))
            self._opening = None
            if isinstance(scene, BoardScreen):
                # Or its board would show for a frame before the introduction.
                scene.update(0)
        elif self._best is None:
            # Whatever was open may have changed the scores or the mods.
            registry = plugin.registry()
            self._modes = list(registry.all(Mode).values())
            self._best = {mode.name: best_score(mode.name, registry) for mode in self._modes}
            self.count, self.boxes = len(self._modes) + len(_BUTTONS), {}
            self.selected %= self.count

    def _scene(self, mode: Mode, puzzle: Puzzle | Sheet | None = None) -> Scene:
        if isinstance(puzzle, Sheet):
            return SandboxScreen(puzzle, self._seed)
        if mode is SANDBOX:
            return self._sandbox()
        if mode.needs_puzzle and not puzzle:
            return PuzzlePicker(mode)
        world = open_world(mode.name, self._seed, puzzle)
        return screen_of(world, keep_seed=self._seed is not None)

    def _sandbox(self) -> Scene:
        if not any(mod.has_code for mod in plugin.registry().all(LoadedMod).values()):
            return SandboxScreen(None, self._seed)
        push, seed = self.app.push, self._seed
        items = [
            Item("Circuit editor", lambda: push(SandboxScreen(None, seed)), "C"),
            Item(
                "Block board", lambda: push(BlockBoardScreen(open_world(SANDBOX.name, seed))), "B"
            ),
        ]
        return Menu("Sandbox", items, "Mods' rules, keys and drawings run on the block board.")

    def choose(self, index: int) -> None:
        self._best = None
        if index < len(self._modes):
            self.app.push(self._scene(self._modes[index]))
        else:
            (
                lambda: self.app.push(SettingsPage()),
                lambda: self.app.push(ModsPage(plugin.registry)),
                self._ask_for_seed,
                self.back,
            )[index - len(self._modes)]()

    def on_paste(self, text: str) -> None:
        try:
            self.app.push(SandboxScreen(Sheet.pasted(text), self._seed))
        except EngineError as error:
            refuse(self.app, "It cannot be opened", error)

    def on_file(self, name: str, content: bytes) -> bool:
        return open_circuit_file(self.app, name, content)

    def _ask_for_seed(self) -> None:
        def finish(step: int | None) -> None:
            if step is not None:
                self._seed = int(field.text) if field.text.strip() else None

        about = "The same seed deals the same pieces. Leave it empty for a new deal every time."
        text = "" if self._seed is None else str(self._seed)
        self.app.push(field := TextField(text, _seed_fault, finish, title="Seed", about=about))

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(820, 580)
        canvas.text("Quantris", (page.x, page.y + 52), 46, bold=True)
        canvas.text("Every block is a quantum gate.", (page.x + 2, page.y + 96), 16, MUTED)
        emblem, size = Box(page.right - 384, page.y + 20, 384, 96), 48
        draw_trace(canvas, trace(_EMBLEM), emblem, size)
        draw_blocks(canvas, _GRID, emblem[:2], size, WIRED)
        draw_blocks(canvas, _EMBLEM_PIECE, (emblem.x + 5.5 * size, emblem.y), size, FALLING)
        self.boxes = {}
        y = self._draw_modes(canvas, Box(page.x, page.y + 136, page.width, _LIST_HEIGHT)) + 8
        last, width = len(self._modes), (page.width + 6) / len(_BUTTONS)
        labels = {"Seed": f"Seed: {'random' if self._seed is None else self._seed}"}
        labels["Back"] = "Quit" if self.app.scenes[0] is self else "Back"
        for place, label in enumerate(_BUTTONS):
            self.boxes[last + place] = box = Box(page.x + place * width, y, width - 6, 38)
            ink, _ = card(canvas, box, chosen=self.selected == last + place)
            words = labels.get(label, label)
            canvas.text(words, box.centre, 15, ink, align="centre", width=box.width - 16)
        widgets.hints(canvas, MENU_KEYS, Box(page.x, page.bottom - 36, page.width, 36))

    def _draw_modes(self, canvas: Canvas, area: Box) -> float:
        """A row each, scrolling if there are too many. Returns where they end."""
        count = len(self._modes)
        shown = min(count, _MOST_ROWS)
        row = min(area.height / shown, 64)
        if self.selected < count:
            self._first = max(min(self._first, self.selected), self.selected - shown + 1)
        self._first = min(self._first, count - shown)
        for place, mode in enumerate(self._modes[self._first :][:shown]):
            box = Box(area.x, area.y + place * row, area.width, row - 6)
            self.boxes[self._first + place], y = box, box.centre[1]
            ink, faint = card(canvas, box, chosen=self._first + place == self.selected)
            canvas.text(mode.title, (box.x + 18, y), 18, ink, bold=True, width=150)
            best = (self._best or {}).get(mode.name)
            words = f"Best {best:,}" if best else ""
            used = canvas.text(words, (box.right - 16, y), 13, faint, align="right")
            canvas.text(mode.about, (box.x + 176, y), 14, faint, width=box.width - 204 - used)
        if count > shown:
            share = (area.height - 6) / count
            canvas.rect(Box(area.right + 8, area.y, 4, area.height - 6), LINE, 2)
            thumb = Box(area.right + 8, area.y + self._first * share, 4, shown * share)
            canvas.rect(thumb, MUTED, 2)
        return area.y + shown * row
