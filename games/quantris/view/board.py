"""The board and its gauges, which the playing, pause and result screens all show."""

import math
from dataclasses import replace

import esper
import numpy as np

from engine.circuit.gates import Reals
from engine.ecs import World
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, DANGER, LINE, MUTED, TEXT, fade
from engine.ui.animations import Animations
from games.quantris.model import TOLERANCE, Board, Deal, Falling, Placement, Puzzle, State, Tile
from games.quantris.model.blocks import ControlWire, Hidden, Piece, Transform
from games.quantris.systems.blocks import FACES
from games.quantris.view import faces
from games.quantris.view.effects import ANIMATIONS
from games.quantris.view.gauges import draw_gauges
from games.quantris.view.layout import Layout
from games.quantris.view.readout import Forecast, Readout, forecast, present

Dimmed = set[int] | None
_HINTED = faces.Style(body=0.1, edge=0, colour=ACCENT)


class BoardView:
    def __init__(self, world: World) -> None:
        self.world = world
        self.aids = True
        self.effects = Animations(ANIMATIONS)
        self._arrows: dict[str, tuple[float, Reals]] = {}
        self._now = 0.0

    @property
    def pinned(self) -> int | None:
        return puzzle.tiles[-1].pinned if (puzzle := self.world.find(Puzzle)) else None

    @property
    def readout(self) -> Readout:
        return present(self.world.resource(State), self.world.resource(Deal).objective, self.pinned)

    @property
    def ghost(self) -> tuple[Tile, Placement] | None:
        if falling := self.world.find(Falling):
            return falling.tile, self.world.resource(State).stack.landing(
                falling.tile, falling.where
            )
        return None

    @property
    def forecast(self) -> Forecast | None:
        state, objective = self.world.resource(State), self.world.resource(Deal).objective
        return forecast(state, *ghost, objective, self.pinned) if (ghost := self.ghost) else None

    def update(self, seconds: float) -> None:
        self.effects.update(seconds)
        self._now += seconds

    def draw(self, canvas: Canvas, layout: Layout, hinted: Placement | None) -> None:
        self.draw_wires(canvas, layout)
        ghost, ahead = self.ghost, self.forecast if self.aids else None
        if ghost and hinted:
            # A halo, so that the hint differs from the ghost in more than colour.
            for cell in ghost[0].cells(hinted):
                canvas.rect(layout.area(*cell).inset(-2), fade(ACCENT, 0.9), 0.2 * layout.cell)
            self._draw_outline(canvas, layout, ghost[0], hinted, _HINTED)
        if ghost and ahead:
            self._draw_ghost(canvas, layout, ghost, ahead)
        self.draw_blocks(canvas, layout)
        self.effects.draw(canvas, layout)
        if not (self.aids or self.world.score.over):
            return
        now = self.readout
        self.draw_gauges(canvas, layout, "Chance of 1 now", now)
        if ahead:
            same = np.abs(ahead.readout.blochs - now.blochs).max(axis=1) <= TOLERANCE
            heading = "At the meter" if ahead.verdict else "If it lands there"
            dimmed = set(np.flatnonzero(same).tolist())
            if ahead.verdict:
                wire, size = ahead.verdict.wire, ahead.verdict.objective.size
                dimmed = set(range(len(same))) - set(range(wire, wire + size))
            self.draw_gauges(canvas, layout, heading, ahead.readout, dimmed)

    def draw_gauges(
        self, canvas: Canvas, layout: Layout, heading: str, readout: Readout, dimmed: Dimmed = None
    ) -> None:
        """What is so stands beside the board. A forecast, with its dimmed wires, comes after."""
        box = layout.now if dimmed is None else layout.then
        then, shown = self._arrows.get(heading, (0, readout.blochs))
        if shown.shape != readout.blochs.shape:
            shown = readout.blochs
        shown = readout.blochs + (shown - readout.blochs) * math.exp(16 * (then - self._now))
        self._arrows[heading] = (self._now, shown)
        canvas.text(heading, (box.x + 14, box.y - 12), 12, MUTED)
        draw_gauges(canvas, box, layout.radius, readout, shown, dimmed or ())

    def draw_wires(self, canvas: Canvas, layout: Layout) -> None:
        board, box = self.world.resource(Board), layout.board
        size = min(15, 0.6 * layout.cell)
        objective = self.world.resource(Deal).objective
        watched = range(0)
        if objective and self.pinned is not None:
            watched = range(self.pinned, self.pinned + objective.size)
        for wire in range(board.wires):
            y = layout.centre(0, wire)[1]
            canvas.text(str(wire), (box.x - 34, y), 10, fade(MUTED, 0.8), align="right")
            canvas.text("|0⟩", (box.x - 7, y), size, TEXT, align="right")
            ink = fade(ACCENT, 0.55) if wire in watched else LINE
            canvas.rect(Box(box.x, y - 0.75, box.width, 1.5), ink)
        canvas.rect(Box(box.x - 2, box.y, 2, box.height), MUTED)
        edge = DANGER if self.world.resource(State).stack.overflows else LINE
        for wire in range(board.wires):
            canvas.rect(layout.area(board.columns, wire + 0.2, 0, 0.6)._replace(width=2), edge)

    def draw_blocks(self, canvas: Canvas, layout: Layout, *, with_piece: bool = True) -> None:
        with self.world.active():
            falling = {entity for entity, _ in esper.get_component(Piece)}
            outside = esper.get_components(Transform, Hidden)
            skipped = {entity for entity, _ in outside} | (set() if with_piece else falling)
            blocks = [
                (entity in falling, entity, place, face)
                for kind in FACES
                for entity, (place, face) in esper.get_components(Transform, kind)
                if entity not in skipped
            ]
            wires = esper.get_components(Transform, ControlWire)
        styles = (faces.RESTING, faces.FALLING)
        for moving, _, place, face in sorted(blocks, key=lambda block: block[:2]):
            at = layout.centre(place.column, place.wire)
            faces.draw_face(canvas, face, at, layout.cell, styles[moving])
        for entity, (place, wire) in wires:
            if entity not in skipped:
                start = layout.centre(place.column, place.wire)
                end = layout.centre(place.column + wire.columns, place.wire + wire.wires)
                faces.draw_control_wire(canvas, start, end, layout.cell, styles[entity in falling])
        for entity, (place, _) in outside:
            x, y = layout.board.right + 6, layout.centre(0, place.wire)[1]
            ink = TEXT if entity in falling else DANGER
            canvas.path([(x, y - 6), (x + 5, y), (x, y + 6)], ink, 2.5)

    def _draw_outline(
        self, canvas: Canvas, layout: Layout, tile: Tile, where: Placement, style: faces.Style
    ) -> None:
        edge = self.world.resource(Board).columns
        inside = {cell: face for cell, face in tile.blocks(where).items() if cell[0] < edge}
        faces.draw_blocks(canvas, inside, layout.board[:2], layout.cell, style)

    def _draw_ghost(
        self, canvas: Canvas, layout: Layout, ghost: tuple[Tile, Placement], ahead: Forecast
    ) -> None:
        tile, where = ghost
        for column in ahead.clears:
            box = layout.area(column, 0, 1, self.world.resource(Board).wires)
            canvas.rect(box, fade(TEXT, 0.14), 6)
        fails = ahead.overflows or (ahead.verdict and not ahead.verdict.passed)
        colour = DANGER if fails else ACCENT if ahead.verdict else None
        self._draw_outline(canvas, layout, tile, where, replace(faces.GHOST, colour=colour))
        words = ""
        if ahead.clears:
            words = f"Clears {len(ahead.clears)} line{'s' * (len(ahead.clears) > 1)}"
        if ahead.verdict:
            words = "✗ Would fail" if fails else "✓ Would pass"
        if ahead.overflows:
            words = "✗ Over the edge"
        column = ahead.clears[0] if ahead.clears else min(tile.cells(where))[0]
        x = min(max(layout.centre(column, 0)[0], layout.board.x + 30), layout.board.right - 50)
        canvas.text(words, (x, layout.board.y - 12), 13, colour or TEXT, align="centre", bold=True)
