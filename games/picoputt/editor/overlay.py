"""Drawing the course as the game does, and the grid, outlines and handles over it."""

import math

from engine.core.settings import settings
from engine.shell import widgets
from engine.shell.canvas import Canvas
from engine.shell.frame import Frame
from engine.shell.layers import draw_layers
from engine.shell.layout import Box, Spot
from engine.shell.theme import ACCENT, DANGER, GROUND, TEXT, WARNING, Colour, fade
from games.picoputt.editor import geometry
from games.picoputt.editor.board import Board
from games.picoputt.editor.desk import Desk
from games.picoputt.editor.plan import Piece
from games.picoputt.view import status
from games.picoputt.view.markers import MARKERS
from games.picoputt.view.renderer import Renderer

_CLOSEST_LINES = 18
# The whole ground is shaded, in view or not, so a close look is stretched from this width.
_MOST_PIXELS = 1800
# Past this many pieces, marks on them all would only hide the course.
_MOST_TRACES = 200


class Overlay:
    def __init__(self, desk: Desk, board: Board) -> None:
        self._desk, self._board = desk, board
        self._renderer: Renderer | None = None
        self._world: object = None

    def draw(self, canvas: Canvas, room: Box) -> None:
        stage, board = self._desk.stage, self._board
        size = stage.course.size
        board.zoom.room, board.zoom.size = room, size
        frame, visible = board.frame, board.zoom.visible
        widest = max(_MOST_PIXELS, canvas.pixels(room)[2])
        if self._renderer is None or self._world is not stage.world:
            self.close()
            self._renderer, self._world = Renderer(canvas.gpu.context, size), stage.world
        clock = 0 if settings().reduced_motion else self._desk.clock
        with stage.world.active():
            status.draw_border(canvas, visible)
            with canvas.clip(visible):
                self._renderer.draw(canvas, frame.box, clock, widest=widest)
                self._draw_grid(canvas, frame)
                for marker in MARKERS:
                    marker(canvas, frame, clock)
                draw_layers(stage.world, canvas, frame)
                self._draw_traces(canvas, frame)
        with canvas.clip(room.inset(-8)):
            self._draw_pieces(canvas)
            self._draw_handles(canvas)
            self._draw_pointer(canvas)

    def _draw_grid(self, canvas: Canvas, frame: Frame) -> None:
        if not (step := self._desk.step):
            return
        while step * frame.zoom < _CLOSEST_LINES:
            step *= 2
        box, colour, thin = frame.box, fade(TEXT, 0.05), 1 / canvas.scale
        for x in range(step, frame.size[0], step):
            canvas.rect(Box(frame.spot((x, 0))[0], box.y, thin, box.height), colour)
        for y in range(step, frame.size[1], step):
            canvas.rect(Box(box.x, frame.spot((0, y))[1], box.width, thin), colour)

    def _trace(self, canvas: Canvas, piece: Piece, colour: Colour, width: float = 1.5) -> None:
        spots = list(map(self._board.frame.spot, self._board.outline(piece)))
        if len(spots) == 1:
            canvas.circle(spots[0], 8, colour, stroke=width)
        canvas.path(spots + spots[:1], colour, width)

    def _draw_traces(self, canvas: Canvas, frame: Frame) -> None:
        """A faint mark for every piece, as a mod's kind may have no look of its own."""
        pieces = self._desk.draft.plan.pieces
        for piece in pieces.values() if len(pieces) <= _MOST_TRACES else ():
            if at := geometry.places(piece).get("at"):
                canvas.circle(frame.spot(at[0]), 2, fade(TEXT, 0.6))
            else:
                self._trace(canvas, piece, fade(TEXT, 0.2), 1)

    def _draw_pieces(self, canvas: Canvas) -> None:
        draft, board, faulty = self._desk.draft, self._board, self._desk.stage.problems
        badges = board.badges()
        for id, piece in draft.plan.pieces.items():
            chosen = id in draft.selection
            colour = DANGER if id in faulty else ACCENT if chosen else fade(TEXT, 0.6)
            if badge := badges.get(id):
                widgets.panel(canvas, badge, 10)
                canvas.text(piece.kind.name, badge.centre, 11, colour, align="centre", width=66)
            elif chosen or id in faulty:
                self._trace(canvas, piece, colour)

    def _draw_handles(self, canvas: Canvas) -> None:
        board, frame = self._board, self._board.frame
        centre = frame.spot(geometry.centre_of(self._desk.draft.selected))
        under = board.handle_at(board.pointer) if board.pointer and not board.busy else None
        for handle in board.handles():
            spot, size = frame.spot(handle.at), 11 if under and under.at == handle.at else 8
            if handle.style == "arrow":
                canvas.arrow(centre, spot, WARNING)
                canvas.circle(spot, size - 1, fade(WARNING, 0.7), stroke=1.2)
            elif handle.style == "add":
                canvas.circle(spot, size / 2, GROUND)
                canvas.circle(spot, size / 2, ACCENT, stroke=1.3)
            else:
                canvas.rect(box := Box(spot[0], spot[1], 0, 0).centred(size, size), GROUND, 2)
                canvas.rect(box.inset(1), TEXT, 1.5)
        if not board.busy and (knob := board.knob()):
            _draw_knob(canvas, knob)

    def _draw_pointer(self, canvas: Canvas) -> None:
        board, frame = self._board, self._board.frame
        if board.marquee:
            (x0, y0), (x1, y1) = map(frame.spot, board.marquee)
            canvas.path([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)], ACCENT, 1)
        if board.pointer is None:
            return
        label, piece = board.readout, None if board.busy else board.piece_at(board.pointer)
        if ghost := board.ghost():
            self._trace(canvas, ghost, fade(ACCENT, 0.8))
            label = ghost.kind.name
        elif piece and piece.id not in self._desk.draft.selection:
            self._trace(canvas, piece, fade(TEXT, 0.75))
            label = piece.kind.name
        x, y = board.pointer
        canvas.text(label, (x + 15, y + 19), 11.5, GROUND, bold=True)
        canvas.text(label, (x + 14, y + 18), 11.5, TEXT, bold=True)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()


def _draw_knob(canvas: Canvas, at: Spot) -> None:
    canvas.circle(at, 9, ACCENT)
    arc = [(at[0] + 4.6 * math.cos(a / 2), at[1] - 4.6 * math.sin(a / 2)) for a in range(-2, 9)]
    canvas.path(arc, GROUND, 1.5)
    x, y = arc[-1]
    canvas.path([(x - 3, y + 0.6), (x + 0.6, y + 0.6), (x + 0.6, y - 2.8)], GROUND, 1.4)
