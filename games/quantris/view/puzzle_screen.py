"""The screen of a puzzle."""

from collections.abc import Sequence
from pathlib import Path

from engine import FileError
from engine.ecs import World
from engine.files.watching import FileWatch
from engine.gfx import Box, Canvas
from engine.gfx.theme import MUTED, WARNING
from engine.notices import notify
from engine.ui import Item
from games.quantris.content.modes import Mode
from games.quantris.model import Falling, Puzzle
from games.quantris.puzzles import load_puzzle, puzzle_files
from games.quantris.session import open_world
from games.quantris.view.layout import Layout
from games.quantris.view.panels import fitted
from games.quantris.view.play_screen import HINT, BoardScreen


class PuzzleScreen(BoardScreen):
    brief = 66
    rules = (
        "A puzzle has no clock: a piece moves only when you move it, and ← takes it one column "
        "in, so that it can slide into a gap. Place every piece, then drop the meter, which "
        "measures the green wires. B gives a hint, and B again shows a move."
    )

    def __init__(self, world: World) -> None:
        super().__init__(world, HINT)
        self.puzzle = world.resource(Puzzle)
        self._watch = FileWatch([self.puzzle.path])
        self._hinted = False
        course = list(puzzle_files(world.registry).values())
        place = course.index(self.puzzle.path) + 1 if self.puzzle.path in course else 0
        self._number = f"Puzzle {place} of {len(course)}" if place else ""
        self._next = course[place] if 0 < place < len(course) else None

    def _open(self, puzzle: Puzzle) -> None:
        old = self.world
        self.give_way(type(self)(open_world(old.resource(Mode).name, None, puzzle, old.registry)))

    def restart(self) -> None:
        self._open(self.puzzle)

    def _load(self, path: Path) -> None:
        self._open(load_puzzle(path, self.world.registry))

    def _go_on(self) -> None:
        assert self._next
        try:
            self._load(self._next)
        except FileError as error:
            notify(str(error))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._watch.poll(seconds, lambda: self._load(self.puzzle.path))

    def close(self) -> None:
        self._watch.close()
        super().close()

    def ask_for_hint(self) -> None:
        if self._hinted or not self.puzzle.hint:
            super().ask_for_hint()
        self._hinted = True

    def endings(self) -> tuple[Sequence[Item], str]:
        restart = Item("Restart", self.restart, "R")
        if not self.world.score.won:
            undo = Item("Undo", lambda: self.tap("undo"), "U")
            return [undo, restart], "Undo, and try another way."
        onward = [Item("Next puzzle", self._go_on, "N")] if self._next else []
        return [*onward, restart], self.puzzle.explanation

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        box, brief = layout.header, layout.brief
        canvas.text(self.puzzle.name, (box.x, box.centre[1]), 22, bold=True, width=box.width - 130)
        canvas.text(self._number, (box.right, box.centre[1]), 13, MUTED, align="right")
        y = brief.y + fitted(canvas, self.puzzle.task, brief._replace(height=44), 15) + 2
        falling = self.world.find(Falling)
        if not falling or self.draw_advice(canvas, (brief.x, y + 11), 24):
            return
        below = Box(brief.x, y, brief.width, brief.bottom - y)
        if falling.tile.is_meter:
            words = "Now the meter: drop it with →, or take a move back with U."
            fitted(canvas, words, below, 14, MUTED)
        elif self._hinted:
            fitted(canvas, f"{self.puzzle.hint} (B again shows a move.)", below, 14, WARNING)
