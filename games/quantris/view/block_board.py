"""The sandbox as a board of blocks. Unlike the circuit editor it is a world, so mods run in it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.circuit import Gate
from engine.ecs import Action, World
from engine.gfx import Canvas
from engine.gfx.theme import ACCENT, TEXT
from engine.ui import Item, widgets
from games.quantris.model import Board, Falling, Shape, State
from games.quantris.model.rules import Workbench
from games.quantris.systems.sandbox import SHOTS, shape_fits
from games.quantris.view.layout import Layout
from games.quantris.view.panels import draw_bars, draw_heading, panel
from games.quantris.view.play_screen import BoardScreen


class BlockBoardScreen(BoardScreen):
    rules = "This board has no clock or objective. Each gate chosen goes on the framed block."

    def __init__(self, world: World) -> None:
        self._gates = dict(zip("1234567890", world.registry.all(Gate), strict=False))
        own: dict[Action, Callable[[], None]] = {
            Action("next shape", ("TAB",), "Next piece; digits choose gates"): self._next_shape,
            Action("fewer wires", ("MINUS",), "Remove a wire"): partial(self._add_wires, -1),
            Action("more wires", ("EQUAL", "PLUS"), "Add a wire"): partial(self._add_wires, 1),
        }
        for key, name in self._gates.items():
            own[Action(f"gate {key}", (key,))] = partial(self.tap, "gate", name=name)
        super().__init__(world, *own)
        self._handlers |= {action.name: run for action, run in own.items()}

    def restart(self) -> None:
        self.tap("wipe")

    def endings(self) -> tuple[Sequence[Item], str]:
        return [Item("Undo", partial(self.tap, "undo"), "U")], "Undo takes it back."

    def _next_shape(self) -> None:
        shapes, wires = [*self.world.registry.all(Shape).values()], self.world.resource(Board).wires
        after = shapes.index(self.world.resource(Workbench).tile.shape) + 1
        fitting = (each for each in shapes[after:] + shapes[:after] if shape_fits(each, wires))
        self.tap("shape", name=next(fitting).name)

    def _add_wires(self, more: int) -> None:
        self.tap("wires", count=self.world.resource(Board).wires + more)

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        draw_heading(canvas, layout, "Block board", "Choose a piece and its gates, then drop it.")

    def draw_panels(self, canvas: Canvas, layout: Layout) -> None:
        bench, falling = self.world.resource(Workbench), self.world.find(Falling)
        if falling and falling.tile.shape.size > 1:
            marked = layout.area(*falling.tile.cells(falling.where)[bench.block])
            canvas.rect(marked.inset(-1), TEXT, 0.18 * layout.cell, stroke=2)
        palette = [([key], name) for key, name in self._gates.items()]
        others = [(["TAB"], "Piece"), (["C"], "Control"), (["S"], "Sample")]
        keys, chart = (panel(canvas, half) for half in layout.halves(0.5))
        widgets.hints(canvas, palette, keys._replace(height=keys.height * 0.6))
        widgets.hints(canvas, others, keys._replace(y=keys.centre[1], height=keys.height * 0.3))
        exact = np.abs(self.world.resource(State).vector) ** 2
        shots = None if bench.counts is None else (f"{SHOTS:,} shots", bench.counts / SHOTS)
        draw_bars(canvas, chart, ("Exact", exact), shots, ACCENT)
