"""The end of a game or a puzzle, with the board still in view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, DANGER, PANEL
from engine.ui import Item
from games.quantris.model import State, Verdict
from games.quantris.model.rules import Gravity
from games.quantris.view.buttons import ButtonRow
from games.quantris.view.panels import draw_objective, fitted
from games.quantris.view.readout import explain_failure

if TYPE_CHECKING:
    from games.quantris.view.play_screen import BoardScreen


class Result(ButtonRow):
    """Escape chooses the last item."""

    def __init__(self, game: "BoardScreen", items: Sequence[Item], words: str) -> None:
        super().__init__(items)
        self._game, world = game, game.world
        if world.find(Gravity):
            # Against the clock the end can come between two drops, so Space must not choose.
            self.actions = [
                replace(it, keys=("ENTER",)) if it.name == "choose" else it for it in self.actions
            ]
        score, self._verdict = world.score, world.find(Verdict)
        self.colour, self.text = ACCENT if score.won else DANGER, f"{score.reason} {words}"
        if score.won:
            self.title = "✓ Solved" if self._verdict else "✓ You win"
        elif self._verdict:
            self.title = "✗ The measurement failed"
            self.text = f"{explain_failure(self._verdict)} {words}"
        else:
            self.title = "✗ Out of room" if world.resource(State).stack.overflows else "✗ Game over"

    def back(self) -> None:
        self.choose(self.count - 1)

    def update(self, seconds: float) -> None:
        self._game.idle(seconds)

    def draw(self, canvas: Canvas) -> None:
        layout = self._game.draw_board(canvas)
        box = layout.panels
        if self._verdict:
            chart, box = layout.halves(0.52)
            draw_objective(canvas, chart, self._verdict.objective, self._verdict)
        canvas.rect(box, PANEL, 10)
        canvas.rect(box, self.colour, 10, stroke=1.5)
        inner = box.inset(14, 6)
        canvas.text(self.title, (inner.x, inner.y + 14), 18, self.colour, bold=True)
        fitted(canvas, self.text, Box(inner.x, inner.y + 27, inner.width, inner.height - 26), 14)
        self.draw_buttons(canvas, layout.footer)
