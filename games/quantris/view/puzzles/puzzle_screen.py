"""The screen of a puzzle."""

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from weakref import WeakKeyDictionary

from engine import FileError, Lost
from engine.ecs import World
from engine.files.watching import FileWatch
from engine.gfx import Box, Canvas
from engine.gfx.theme import MUTED, WARNING
from engine.notices import counted, notify
from engine.ui import App, Item
from games.quantris.content.modes import Mode
from games.quantris.model import Falling, Puzzle, State
from games.quantris.model.forge import SILVER_SLACK, Helped
from games.quantris.model.lookahead.advice import bag_order
from games.quantris.puzzles import course_files, load_puzzle, puzzle_name
from games.quantris.session import open_world
from games.quantris.view.layout import Layout
from games.quantris.view.panels import draw_objective, fitted
from games.quantris.view.play_screen import HINT
from games.quantris.view.puzzles.forge_panels import draw_table
from games.quantris.view.puzzles.forge_screen import ForgeScreen
from games.quantris.view.readout import explain_phases, verdict_of
from games.quantris.view.result_screen import Result

_FORGE_RULES = (
    "Tab takes the bag's next piece, and last the meter. Pieces drop straight, with no clock. The "
    "meter tries every input in the table. I, or a click on a row, shows one on the board. Use no "
    f"more pieces than par for gold, or {SILVER_SLACK} more for silver. B gives a hint, and B "
    "again shows a move. After either, silver is the most that you can earn."
)
# About as many letters as fit across the screen.
_LINE = 110
_places = WeakKeyDictionary[App, dict[str, str | None]]()
# The texts of the puzzles for which the player has had a hint.
_helped = WeakKeyDictionary[App, set[str]]()


def places(app: App) -> dict[str, str | None]:
    """The name of the puzzle at which the player last was, by course."""
    return _places.setdefault(app, {})


class PuzzleScreen(ForgeScreen):
    brief = 66
    rules = (
        "A puzzle has no clock: a piece moves only when you move it, and ← takes it one column "
        "in, so that it can slide into a gap. Place every piece, then drop the meter, which "
        "measures the shaded wires. B gives a hint, and B again shows a move."
    )

    def __init__(self, world: World) -> None:
        super().__init__(world, HINT)
        self.puzzle = world.resource(Puzzle)
        self._watch = FileWatch([self.puzzle.path])
        self._hinted = False
        self.rules = _FORGE_RULES if self.forge else self.rules
        files = course_files(world.registry, self.puzzle.course).values()
        course = [path for path in files if path.parent == self.puzzle.path.parent]
        place = course.index(self.puzzle.path) + 1 if self.puzzle.path in course else 0
        self._number = f"Puzzle {place} of {len(course)}" if place else ""
        self._next = course[place] if 0 < place < len(course) else None

    def _open(self, puzzle: Puzzle) -> None:
        old = self.world
        self.give_way(type(self)(open_world(old.resource(Mode).name, None, puzzle, old.registry)))

    def hear(self, event: object) -> None:
        super().hear(event)
        if self.forge and isinstance(event, Lost):
            self.show_failing_row()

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
        # Neither a restart nor a visit to the list unsays a hint.
        if not self._begun and self.puzzle.source in _helped.get(self.app, ()):
            self.tap("hint")
        super().update(seconds)
        if self.forge and isinstance(result := self.app.top, Result):
            won = self.world.score.won
            result.title = f"✓ {self._medal()}" if won else "✗ Not solved"
        self._watch.poll(seconds, lambda: self._load(self.puzzle.path))

    def close(self) -> None:
        places(self.app)[self.puzzle.course] = puzzle_name(self.puzzle, self.world.registry)
        if self.world.find(Helped):
            _helped.setdefault(self.app, set()).add(self.puzzle.source)
        self._watch.close()
        super().close()

    def ask_for_hint(self) -> None:
        if self._hinted or not self.puzzle.hint:
            super().ask_for_hint()
        else:
            self.tap("hint")
            if len(self.puzzle.hint) > _LINE and len(self.puzzle.task) > _LINE:
                self.brief += 20
        self._hinted = True

    def endings(self) -> tuple[Sequence[Item], str]:
        restart = Item("Restart", self.restart, "R")
        if not self.world.score.won:
            undo = Item("Undo", lambda: self.tap("undo"), "U")
            return [undo, restart], "Undo, and try another way."
        onward = [Item("Next puzzle", self._go_on, "N")] if self._next else []
        return [*onward, restart], self.puzzle.explanation

    def _medal(self) -> str:
        assert self.forge
        used, par = self.forge.used(bag_order(self.world)), self.forge.par
        medal = self.forge.medal(used, helped := bool(self.world.find(Helped)))
        against = ", with a hint" if helped and used <= par else ""
        against += "" if used == par else f", where par is {par}"
        return f"{medal.name.title()} medal: {counted(used, 'piece')}{against}"

    def _meter_words(self) -> str:
        if not self.forge:
            return "Now the meter: drop it with →, or take a move back with U."
        found = verdict_of(self.forge.behaviour, self.world.resource(State))
        if self.board_view.aids and found.passed:
            return "Every input passes. Drop the meter with → to finish."
        return "The meter ends the puzzle. Tab takes a piece instead, and U takes a move back."

    def draw_board(self, canvas: Canvas) -> Layout:
        layout = super().draw_board(canvas)
        if self.forge and isinstance(self.app.top, Result):
            layout = copy(layout)  # The original serves later frames too.
            # The table stays beside the result, or the dials do if only a phase is wrong.
            table, layout.panels = layout.halves(0.52)
            behaviour, state = self.forge.behaviour, self.world.resource(State)
            if explain_phases(found := verdict_of(behaviour, state)):
                draw_objective(canvas, table, found.objective, found)
            else:
                draw_table(canvas, table, behaviour, state, True, self.row)
        return layout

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
            fitted(canvas, self._meter_words(), below, 14, MUTED)
        elif self._hinted:
            fitted(canvas, f"{self.puzzle.hint} (B again shows a move.)", below, 14, WARNING)
