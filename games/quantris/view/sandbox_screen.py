"""The screen of the sandbox: a palette of pieces and gates, and a histogram."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.circuit import Control, Gate
from engine.ecs import Action, World
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, MUTED, RAISED, TEXT
from engine.ui import Item, Pointer, widgets
from games.quantris.model import TOLERANCE, Board, Face, Falling, Shape, State
from games.quantris.model.rules import Workbench
from games.quantris.systems.sandbox import SHOTS, shape_fits
from games.quantris.view.faces import RESTING, draw_face, fit_cells
from games.quantris.view.layout import Layout
from games.quantris.view.panels import draw_bars, draw_heading, panel
from games.quantris.view.play_screen import BoardScreen
from games.quantris.view.readout import percent

_GATE_KEYS = "123456789"


class SandboxScreen(BoardScreen):
    rules = (
        "The sandbox has no gravity, objective or line clears. Choose a piece, then choose its "
        "gates one by one: each goes on the framed block. The pair is a control with its target."
    )

    def __init__(self, world: World) -> None:
        self._gates = list(world.registry.all(Gate).values())
        self._shapes = list(world.registry.all(Shape).values())
        keyed = dict(zip(_GATE_KEYS, self._gates, strict=False))
        super().__init__(
            world,
            *(Action(key, (key,)) for key in keyed),
            Action("next shape", ("TAB",), "Next piece; digits choose gates"),
            Action("fewer", ("MINUS", "NUM_SUBTRACT"), ""),
            Action("more", ("EQUAL", "PLUS", "NUM_ADD"), ""),
        )
        self._handlers |= {key: partial(self.tap, "gate", name=g.name) for key, g in keyed.items()}
        self._handlers["next shape"] = self._next_shape
        for name, more in (("fewer", -1), ("more", 1)):
            self._handlers[name] = partial(self._add_wires, more)
        self._buttons: list[tuple[Box, Callable[[], None]]] = []

    def restart(self) -> None:
        # Unlike a new game, this can be undone, so a stray R loses no work.
        self.tap("wipe")

    def endings(self) -> tuple[Sequence[Item], str]:
        return [Item("Undo", partial(self.tap, "undo"), "U")], "Undo takes it back."

    def _next_shape(self) -> None:
        after = self._shapes.index(self.world.resource(Workbench).tile.shape) + 1
        wires = self.world.resource(Board).wires
        order = self._shapes[after:] + self._shapes[:after]
        self.tap("shape", name=next(shape.name for shape in order if shape_fits(shape, wires)))

    def _add_wires(self, more: int) -> None:
        self.tap("wires", count=self.world.resource(Board).wires + more)

    def on_pointer(self, pointer: Pointer) -> None:
        for box, press in self._buttons if pointer.kind == "press" else ():
            if box.holds(pointer.at):
                press()

    def _button(
        self, canvas: Canvas, box: Box, key: str, label: str, press: Callable[[], None]
    ) -> None:
        self._buttons.append((box, press))
        canvas.rect(box, RAISED, 7)
        indent = 10 + widgets.keycaps(canvas, [key], (box.x + 6, box.centre[1]))
        canvas.text(label, (box.x + indent, box.centre[1]), 13)

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        box = layout.header
        draw_heading(canvas, layout, "Sandbox", "Choose a piece and its gates below, then drop it.")
        self._buttons = []
        buttons: dict[str, tuple[str, float, Callable[[], None]]] = {
            "DELETE": ("Empty", 112, partial(self.tap, "wipe")),
            "+": ("Add a wire", 110, self._handlers["more"]),
            "MINUS": ("Remove a wire", 136, self._handlers["fewer"]),
        }
        x = box.right
        for key, (label, width, press) in buttons.items():
            self._button(canvas, Box(x - width, box.y + 9, width, 30), key, label, press)
            x -= width + 6

    def draw_panels(self, canvas: Canvas, layout: Layout) -> None:
        bench, falling = self.world.resource(Workbench), self.world.find(Falling)
        if falling and falling.tile.shape.size > 1:
            marked = layout.area(*falling.tile.cells(falling.where)[bench.block])
            canvas.rect(marked.inset(-1), TEXT, 0.18 * layout.cell, stroke=2)
        left, right = layout.halves(0.45)
        inner = panel(canvas, left)
        self._draw_shapes(canvas, inner._replace(height=inner.height * 0.42), bench.tile.shape)
        self._draw_gates(canvas, Box(inner.x, inner.centre[1], inner.width, inner.height / 2))
        self._draw_histogram(canvas, panel(canvas, right), bench)

    def _draw_shapes(self, canvas: Canvas, row: Box, chosen: Shape) -> None:
        widgets.keycaps(canvas, ["TAB"], (row.x, row.centre[1]))
        width = (row.width - 40) / len(self._shapes)
        for place, shape in enumerate(self._shapes):
            box = Box(row.x + 42 + place * width, row.y + 2, width - 4, row.height - 2)
            self._buttons.append((box, partial(self.tap, "shape", name=shape.name)))
            canvas.rect(box, ACCENT if shape is chosen else RAISED, 6)
            (x, y), size = fit_cells(shape.turns[0], box.inset(4), 10)
            for column, wire in shape.turns[0]:
                cell = Box(x + column * size, y + wire * size, size - 1, size - 1)
                canvas.rect(cell, GROUND if shape is chosen else MUTED, 1.5)

    def _draw_gates(self, canvas: Canvas, row: Box) -> None:
        choices: list[tuple[Face, str, Callable[[], None]]] = [
            (gate, _GATE_KEYS[place : place + 1], partial(self.tap, "gate", name=gate.name))
            for place, gate in enumerate(self._gates)
        ]
        choices.append((Control(1, 1), "C", partial(self.tap, "control")))
        width = row.width / len(choices)
        size = min(width, row.height - 18, 44)
        for place, (face, key, press) in enumerate(choices):
            x = row.x + (place + 0.5) * width
            self._buttons.append((Box(x - width / 2, row.y, width, row.height), press))
            draw_face(canvas, face, (x, row.y + size / 2), size, RESTING)
            widgets.keycaps(canvas, list(key), (x - 9.5, row.y + size + 11))

    def _draw_histogram(self, canvas: Canvas, box: Box, bench: Workbench) -> None:
        exact = np.abs(self.world.resource(State).vector) ** 2
        shots = None if bench.counts is None else (f"{SHOTS:,} shots", bench.counts / SHOTS)
        top = max(exact.max(), shots[1].max() if shots else 0)
        unseen = draw_bars(canvas, box, ("Exact", exact), shots, ACCENT, top)
        button = Box(box.right - 92, box.y - 3, 92, 25)
        self._button(canvas, button, "S", "Sample", partial(self.tap, "sample"))
        words = f"Tallest {percent(top)}" if top >= 0.005 else "Tallest under 1%"
        words += f", others not shown {percent(unseen)}" if unseen > TOLERANCE else ""
        canvas.text(words, (button.x - 10, box.y + 8), 11, MUTED, align="right")
