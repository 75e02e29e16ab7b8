"""The pointer on the bench: dragging, the knobs that turn a piece, and the buttons beside it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from engine import Point
from engine.gfx import Box, Canvas, Frame, Spot
from engine.gfx.theme import ACCENT, DANGER, GROUND, PANEL, RAISED, TEXT, fade
from engine.ui import Pointer
from games.picoputt.model.workshop import Fitting
from games.picoputt.systems.building import bag
from games.picoputt.view.hud.tag import tag
from games.picoputt.view.workshop.builder import Builder
from games.picoputt.view.workshop.glyphs import draw_sample, outline

# In units: how near a finger must come, how far it may wander in a tap, and a button's side.
_REACH, _TAP, _BUTTON = 18, 7, 38
# Pegs that are closer than this many units are hard to hit, so there are buttons to step by one.
_FINE = 12
_TOOLS = {"turn left": "↺", "turn right": "↻", "remove": "✕"}
_STEPS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


@dataclass
class Carry:
    """A drag. The piece is on the bench while the pointer is, and otherwise back in the bag."""

    name: str
    start: Spot
    angle: float = 90
    offset: Point = (0, 0)
    knob: int | None = None
    """For a turn: the degrees from the piece's angle to the knob that is held."""
    from_bag: bool = False
    moved: bool = False


class Grip:
    def __init__(self, builder: Builder, act: Callable[[str], None]) -> None:
        self._builder, self._act = builder, act
        self.hold: Carry | None = None
        self.at: Spot = (-1, -1)
        self.buttons: dict[str, Box] = {}

    def take(self, name: str, at: Spot) -> None:
        self._builder.mark()
        self._builder.selected, self.at, self.hold = None, at, Carry(name, at, from_bag=True)

    def knobs(self, frame: Frame, piece: Fitting) -> dict[int, Spot]:
        reach = max(piece.length / 2 * frame.zoom + 16, 44) / frame.zoom
        return {0: frame.spot(piece.point(reach)), 180: frame.spot(piece.point(-reach))}

    def point(self, pointer: Pointer, frame: Frame) -> None:
        builder, self.at = self._builder, pointer.at
        if pointer.kind == "press":
            self._press(frame)
        elif hold := self.hold:
            hold.moved |= math.dist(self.at, hold.start) > _TAP
            if pointer.kind == "wheel":
                hold.angle += pointer.wheel * builder.rules.notch
                builder.turn_by(pointer.wheel)
            elif pointer.kind != "move":
                self.follow(frame)
                self.hold = None
                if hold.from_bag and not hold.moved and pointer.kind == "release":
                    builder.place(hold.name)
        elif pointer.kind in ("wheel", "cancel"):
            under = builder.piece_near(frame.point(self.at), _REACH / frame.zoom)
            if own := under and under.at in builder.layout:
                builder.selected = under.at
            builder.mark()
            if pointer.kind == "wheel":
                builder.turn_by(pointer.wheel)
            elif own:
                builder.remove()

    def _press(self, frame: Frame) -> None:
        builder, point, self.hold = self._builder, frame.point(self.at), None
        if name := next((name for name, box in self.buttons.items() if box.holds(self.at)), ""):
            self._act(name)
            return
        builder.mark()
        knobs = self.knobs(frame, piece) if (piece := builder.piece) else {}
        knob = next((side for side, at in knobs.items() if math.dist(at, self.at) < _REACH), None)
        if knob is None:
            piece = builder.piece_near(point, _REACH / frame.zoom)
        builder.selected = piece.at if piece and piece.at in builder.layout else None
        if piece and builder.selected:
            offset = (piece.at[0] - point[0], piece.at[1] - point[1])
            self.hold = Carry(builder.layout[piece.at][0], self.at, piece.angle, offset, knob)

    def follow(self, frame: Frame) -> None:
        """Once a frame, however often the pointer moves."""
        builder, (x, y) = self._builder, frame.point(self.at)
        if not (hold := self.hold) or not hold.moved:
            return
        there = (x + hold.offset[0], y + hold.offset[1])
        if hold.knob is not None and (peg := builder.selected):
            builder.turn(math.degrees(math.atan2(y - peg[1], x - peg[0])) - hold.knob)
        elif not frame.box.holds(self.at):
            builder.remove()
        elif builder.selected:
            builder.move(there)
        else:
            builder.place(hold.name, there, hold.angle)

    def draw(self, canvas: Canvas, frame: Frame, shown: bool) -> None:
        self.buttons, piece, box = {}, self._builder.piece, frame.box
        if not (piece and shown):
            return
        (x, y), knobs = frame.spot(piece.at), self.knobs(frame, piece)
        dragging = self.hold is not None and self.hold.moved
        for ends in (((box.x, y), (box.right, y)), ((x, box.y), (x, box.bottom))):
            canvas.line(*ends, fade(ACCENT, 0.45 if dragging else 0.16), 1)
        canvas.path(outline(frame, piece, 4 / frame.zoom), fade(ACCENT, 0.8), 1.4)
        for spot in knobs.values():
            canvas.circle(spot, 10.5, GROUND)
            canvas.circle(spot, 9, ACCENT)
            canvas.text("↻", spot, 12, GROUND, align="centre")
        if dragging:
            tag(canvas, f"{piece.angle % 180:g}°", (x + 34, y - 26), TEXT, box)
            return
        tools = _TOOLS | (_STEPS if self._builder.rules.pegs * frame.zoom < _FINE else {})
        ys = [spot[1] for spot in (*knobs.values(), *outline(frame, piece))]
        width, top = len(tools) * (_BUTTON + 3), max(ys) + 18
        top = top if top + _BUTTON < box.bottom else max(min(ys) - 18 - _BUTTON, box.y + 2)
        left = min(max(x - width / 2, box.x + 2), box.right - width)
        for place, (name, icon) in enumerate(tools.items()):
            self.buttons[name] = button = Box(left + place * (_BUTTON + 3), top, _BUTTON, _BUTTON)
            canvas.rect(button, RAISED if button.holds(self.at) else fade(PANEL, 0.94), 9)
            ink = DANGER if name == "remove" else TEXT
            canvas.text(icon, button.centre, 17, ink, align="centre")

    def draw_carried(self, canvas: Canvas) -> None:
        if self.hold and self.hold.moved and not self._builder.selected:
            draw_sample(canvas, bag()[self.hold.name], self.at)
