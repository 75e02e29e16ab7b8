"""The pause screen: the state after any column, a sentence on any gate, and export."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.ecs import Action
from engine.gfx import Box, Canvas, text_width
from engine.gfx.theme import ACCENT, GROUND, MUTED, TEXT, fade
from engine.ui import Item, Pointer, widgets
from games.quantris.model import TOLERANCE, Cell, State
from games.quantris.view.board import BoardView
from games.quantris.view.buttons import ButtonRow
from games.quantris.view.gauges import draw_amplitude
from games.quantris.view.layout import TRAY, Layout
from games.quantris.view.panels import draw_heading, fitted, likeliest, panel
from games.quantris.view.readout import explain_cell, read
from games.quantris.view.shown_input import state_of
from games.quantris.view.wires import draw_key

_STEPS = {"previous": (-1, 0), "next": (1, 0), "up": (0, -1), "down": (0, 1)}
_ACTIONS = (Action("tab", ("TAB",)), Action("earlier", ("PAGEUP",)), Action("later", ("PAGEDOWN",)))
_GUIDE = "Move the frame to read the state after any column. The last three buttons copy the board."


class Pause(ButtonRow):
    def __init__(
        self,
        board_view: BoardView,
        title: str,
        items: Sequence[Item],
        bands: tuple[float, float] = (0, TRAY),
    ) -> None:
        """`bands` are the game's brief and tray, so that the board stays where it was."""
        self._bands = bands
        self._board_view, self._heading, self._notice = board_view, title, ""
        self._stack = board_view.world.resource(State).stack
        circuit = self._stack.circuit
        exports = [
            self._export("OpenQASM 2", "2", lambda: circuit.to_qasm(2)),
            self._export("OpenQASM 3", "3", lambda: circuit.to_qasm(3)),
            self._export("Quirk link", "Q", circuit.to_quirk_url),
        ]
        super().__init__([*items, *exports], *_ACTIONS)
        self._layout: Layout | None = None
        self._look_at(max(self._stack.grid, default=(0, 0)))

    def _export(self, name: str, key: str, write: Callable[[], str]) -> Item:
        def copy() -> None:
            self.app.host.copy(write())
            self._notice = f"✓ The board is on the clipboard: {name}."

        return Item(name, copy, key, stays=True)

    def _look_at(self, cell: Cell) -> None:
        board = self._stack.board
        self.cursor = (
            min(max(cell[0], 0), board.columns - 1),
            min(max(cell[1], 0), board.wires - 1),
        )
        self._vector = state_of(self._stack, self._board_view.given, self.cursor[0] + 1)
        self._readout = read(self._vector, None)
        weights = np.abs(self._vector) ** 2
        self._terms = likeliest(weights, int((weights > TOLERANCE**2).sum()))
        self._terms.sort(key=lambda term: -round(weights[term[1]], 9))
        self._page, self._notice = 0, ""

    def on_action(self, name: str) -> None:
        if name in _STEPS:
            self._look_at((self.cursor[0] + _STEPS[name][0], self.cursor[1] + _STEPS[name][1]))
        elif name in ("earlier", "later"):
            self._page += 1 if name == "later" else -1
        else:
            super().on_action("next" if name == "tab" else name)

    def on_pointer(self, pointer: Pointer) -> None:
        layout = self._layout
        if pointer.kind == "wheel":
            self._page -= round(pointer.wheel)
        elif layout and layout.board.holds(pointer.at):
            x, y = pointer.at[0] - layout.board.x, pointer.at[1] - layout.board.y
            if (cell := (int(x // layout.cell), int(y // layout.cell))) != self.cursor:
                self._look_at(cell)
        super().on_pointer(pointer)

    def update(self, seconds: float) -> None:
        self._board_view.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        board_view, (column, wire), board = self._board_view, self.cursor, self._stack.board
        self._layout = layout = Layout(canvas.box, board, *self._bands)
        ink = ACCENT if self._notice else MUTED
        draw_heading(canvas, layout, self._heading, self._notice or _GUIDE, ink)
        board_view.draw_wires(canvas, layout, revealed=True)
        board_view.draw_blocks(canvas, layout, with_piece=False)
        later = layout.area(column + 1.19, 0, board.columns - column - 1.19, board.wires)
        canvas.rect(later, fade(GROUND, 0.6))
        canvas.rect(later._replace(x=later.x - 1, width=2), ACCENT)
        canvas.rect(layout.area(column + 0.16, wire, 0.68), TEXT, 0.18 * layout.cell, stroke=2)
        board_view.draw_gauges(canvas, layout, "Chance of 1 there", self._readout)
        draw_key(canvas, layout)
        left, right = layout.halves(0.68)
        self._draw_amplitudes(canvas, panel(canvas, left))
        inner = panel(canvas, right)
        heading, sentence = explain_cell(self._stack.grid, self.cursor)
        canvas.text(heading, (inner.x, inner.y + 10), 16, ACCENT, bold=True, width=inner.width)
        fitted(canvas, sentence, Box(inner.x, inner.y + 24, inner.width, inner.height - 24), 14)
        self.draw_buttons(canvas, layout.footer)

    def _draw_amplitudes(self, canvas: Canvas, box: Box) -> None:
        width = max(text_width("0" * self._stack.board.wires, 12) + 58, 118)
        columns, rows = int(box.width // width), int((box.height - 18) // 30)
        pages = -(-len(self._terms) // (columns * rows))
        self._page %= pages
        heading = f"Amplitudes after column {self.cursor[0] + 1}, wire 0 first"
        canvas.text(heading, (box.x, box.y + 8), 12, MUTED)
        if pages > 1:
            words = f"{len(self._terms):,} in all, page {self._page + 1} of {pages:,}"
            x = box.right - widgets.keys_width(["PgUp", "PgDn"])
            widgets.keycaps(canvas, ["PgUp", "PgDn"], (x, box.y + 8))
            canvas.text(words, (x - 8, box.y + 8), 12, MUTED, align="right")
        first = self._page * columns * rows
        for place, (label, index) in enumerate(self._terms[first : first + columns * rows]):
            x = box.x + place // rows * box.width / columns + 12
            y = box.y + 35 + place % rows * 30
            draw_amplitude(canvas, (x, y), label, self._vector[index])
