"""The board and its gauges, which the playing, pause and result screens all show."""

import math
from dataclasses import replace

import esper

from engine.circuit.gates import Reals
from engine.ecs import World
from engine.gfx import Box, Canvas, Spot, text_width
from engine.gfx.canvas import kept
from engine.gfx.theme import ACCENT, DANGER, GROUND, LINE, MUTED, TEXT, Colour, fade
from engine.notices import counted
from engine.ui import widgets
from engine.ui.animations import Animations
from games.quantris.model import Board, Deal, Falling, Placement, Puzzle, State, Tile
from games.quantris.model.blocks import ControlWire, Hidden, Piece, Transform
from games.quantris.model.forge import Forge
from games.quantris.systems.blocks import FACES
from games.quantris.view import faces
from games.quantris.view.effects import ANIMATIONS
from games.quantris.view.gauges import draw_forecast, draw_gauges
from games.quantris.view.layout import Layout
from games.quantris.view.readout import Forecast, Readout, forecast, present, verdict_of
from games.quantris.view.shown_input import Given
from games.quantris.view.trace import trace
from games.quantris.view.wires import draw_bare, draw_trace

_HINTED = faces.Style(body=0.1, edge=0, colour=ACCENT, width=faces.WIRED.width)


class BoardView:
    def __init__(self, world: World) -> None:
        self.world = world
        self.aids = True
        self.given: Given | None = None
        self.effects = Animations(ANIMATIONS)
        self._arrows: tuple[float, Reals] | None = None
        self._now = 0.0

    @property
    def pinned(self) -> int | None:
        return puzzle.tiles[-1].pinned if (puzzle := self.world.find(Puzzle)) else None

    @property
    def readout(self) -> Readout:
        state, objective = self.world.resource(State), self.world.resource(Deal).objective
        return present(state, objective, self.pinned, self.given)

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
        ghost, forge = self.ghost, self.world.find(Forge)
        if ghost and ghost[0].is_meter and forge:
            return Forecast(self.readout, [], False, verdict_of(forge.behaviour, state))
        return forecast(state, *ghost, objective, self.pinned, self.given) if ghost else None

    def update(self, seconds: float) -> None:
        self.effects.update(seconds)
        self._now += seconds

    def draw(self, canvas: Canvas, layout: Layout, hinted: Placement | None) -> None:
        self.draw_wires(canvas, layout)
        ghost, ahead = self.ghost, self.forecast if self.aids else None
        if ghost and hinted:
            self.draw_hint(canvas, layout, ghost[0], hinted)
        if ghost and ahead:
            self._draw_ghost(canvas, layout, ghost, ahead)
        self.draw_blocks(canvas, layout)
        if ghost and ahead:
            _draw_outcome(canvas, layout, ghost, ahead)
        self.effects.draw(canvas, layout)
        if not (self.aids or self.world.score.over):
            return
        now = self.readout
        self.draw_gauges(canvas, layout, "Chance of 1", now)
        if ahead:
            found, box = ahead.verdict, layout.then
            wires = range(found.wire, found.wire + found.objective.size) if found else range(0)
            heading = "At meter" if found else "If dropped"
            canvas.text(heading, (box.x + 28, box.y - 12), 11, MUTED, align="centre")
            draw_forecast(canvas, layout.now, box, layout.radius, now, ahead.readout, wires)

    def draw_hint(self, canvas: Canvas, layout: Layout, tile: Tile, where: Placement) -> None:
        # A halo, so that the hint differs from the ghost in more than colour.
        for cell in tile.cells(where):
            halo = layout.area(*cell).inset(0.15 * layout.cell, 0)
            canvas.rect(halo, fade(ACCENT, 0.9), 0.19 * layout.cell)
        self._draw_outline(canvas, layout, tile, where, _HINTED)

    def draw_gauges(self, canvas: Canvas, layout: Layout, heading: str, readout: Readout) -> None:
        box, shown = layout.now, readout.blochs
        if self._arrows and self._arrows[1].shape == shown.shape:
            then, before = self._arrows
            shown = shown + (before - shown) * math.exp(16 * (then - self._now))
        self._arrows = (self._now, shown)
        canvas.text(heading, (box.right - 23, box.y - 12), 11, MUTED, align="right")
        draw_gauges(canvas, box, layout.radius, readout, shown)

    def draw_wires(self, canvas: Canvas, layout: Layout, *, revealed: bool = False) -> None:
        """They show the state if the aids are on, the game is over, or it is `revealed`."""
        revealed = revealed or self.aids or self.world.score.over
        objective, pinned, watched = self.world.resource(Deal).objective, self.pinned, range(0)
        if objective and pinned is not None:
            watched = range(pinned, pinned + objective.size)
        board, state = self.world.resource(Board), self.world.resource(State)
        _draw_wires(canvas, layout, board, state, self.given, watched, revealed)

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
        styles = (faces.WIRED, faces.FALLING)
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
        self._draw_outline(canvas, layout, tile, where, replace(faces.GHOST, colour=_ink(ahead)))
        if lane := self._lane(layout, 1):
            (x, y), size = lane, 0.11 * layout.cell
            for step in range(3):
                tip, ink = x - (2.6 + 1.7 * step) * size, fade(TEXT, 0.6 - 0.2 * step)
                canvas.path([(tip + size, y - size), (tip, y), (tip + size, y + size)], ink, 1.8)

    def draw_drop_cue(self, canvas: Canvas, layout: Layout) -> None:
        """Space comes first, since a right arrow alone reads as a slip beside a leftward fall."""
        keys = [*dict.fromkeys(canvas.key_names.get(key, key) for key in ("SPACE", "RIGHT"))]
        words = "drops it left"
        width = widgets.keys_width(keys) + text_width(words, 12) + 0.8 * layout.cell + 4
        if lane := self._lane(layout, width / layout.cell):
            x, y = lane[0] - width, lane[1]
            canvas.text(words, (x + widgets.keycaps(canvas, keys, (x, y)) + 2, y), 12, TEXT)

    def _lane(self, layout: Layout, room: float) -> Spot | None:
        """A spot between two wires, just ahead of a piece with `room` columns before its ghost."""
        if not (ghost := self.ghost):
            return None
        cells = ghost[0].cells(self.world.resource(Falling).where)
        column, wire = min(cells)
        if column - max(ghost[0].cells(ghost[1]))[0] <= room:
            return None
        lowest = wire == self.world.resource(Board).wires - 1
        return layout.centre(column - 0.5, wire + (-0.5 if lowest and wire else 0.5))


def _ink(ahead: Forecast) -> Colour | None:
    fails = ahead.overflows or (ahead.verdict and not ahead.verdict.passed)
    return DANGER if fails else ACCENT if ahead.verdict else None


def _draw_outcome(
    canvas: Canvas, layout: Layout, ghost: tuple[Tile, Placement], ahead: Forecast
) -> None:
    """Over the blocks, since near the edge the only room for the words is on the stack."""
    words = ""
    if ahead.clears:
        words = f"Clears {counted(len(ahead.clears), 'line')}"
    if ahead.verdict:
        words = "✓ Would pass" if ahead.verdict.passed else "✗ Would fail"
    if ahead.overflows:
        words = "✗ Over the edge"
    if words:
        columns, wires = zip(*ghost[0].cells(ghost[1]), strict=True)
        x, y = layout.centre(max(columns) + 0.6, min(wires))
        width = text_width(words, 13, True) + 16
        if x + width > layout.board.right:
            x = min(layout.area(min(columns), 0).x, layout.board.right) - width - 4
        canvas.rect(Box(x, y - 11, width, 22), fade(GROUND, 0.92), 11)
        canvas.text(words, (x + 8, y), 13, _ink(ahead) or TEXT, bold=True)


@kept
def _draw_wires(
    canvas: Canvas,
    layout: Layout,
    board: Board,
    state: State,
    given: Given | None,
    watched: range,
    revealed: bool,
) -> None:
    box, size = layout.board, min(15, 0.6 * layout.cell)
    edge = DANGER if state.stack.overflows else LINE
    for wire in range(board.wires):
        y, ink = layout.centre(0, wire)[1], ACCENT if wire in watched else TEXT
        canvas.text(str(wire), (box.x - 34, y), 10, fade(MUTED, 0.8), align="right")
        ket = given.labels[wire] if given else "|0⟩"
        canvas.text(ket, (box.x - 9, y), size, ink, align="right")
        if wire in watched:
            canvas.rect(layout.area(0, wire + 0.3, board.columns, 0.4), fade(ACCENT, 0.1))
        if not revealed:
            draw_bare(canvas, (box.x, y), box.right)
        canvas.rect(layout.area(board.columns, wire + 0.3, 0, 0.4)._replace(width=1.5), edge)
    if revealed:
        draw_trace(canvas, trace(state, given), box, layout.cell)
    canvas.rect(Box(box.x - 4, box.y, 4, box.height), MUTED, 2)
