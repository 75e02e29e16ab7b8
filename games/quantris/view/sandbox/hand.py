"""The pointer on the palette and the circuit: taps, drags and flings, for a mouse or a finger."""

import math
from collections.abc import Callable
from functools import partial

from engine.circuit.operations import Act
from engine.circuit.rotations import SDG, SX, TDG, Rotation
from engine.gfx import Box, Canvas, Spot
from engine.gfx.theme import ACCENT, PANEL
from engine.ui import Pointer
from games.quantris.model import drafting
from games.quantris.model.drafting import Dot, Site, Tool
from games.quantris.view.sandbox.desk import Desk
from games.quantris.view.sandbox.diagram import LABELS, draw_target, ruler_of
from games.quantris.view.sandbox.scrolling import PITCH
from games.quantris.view.sandbox.sheet import gates
from games.quantris.view.sandbox.symbols import draw_tool

_ROTATIONS = (
    *(Rotation(kind, math.pi / 2) for kind in ("RX", "RY", "RZ", "P")),
    Rotation("U", math.pi / 2, 0, 0),
)
_OTHERS = (Dot(1), Dot(0), Act.SWAP, Act.MEASURE, Act.RESET)
# A press that strays no further is a tap.
_TAP = 6
# A drag this near the circuit's edge scrolls it, at so many units a second.
_EDGE, _EDGE_SPEED = 20, 420
_FLING_SECONDS = 0.25


class Hand:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._view = desk, desk.view
        self._groups: list[list[Tool]] = [[*gates(), SDG, TDG, SX], [*_ROTATIONS], [*_OTHERS]]
        self.slots: dict[Tool, Box] = {}
        self.across = self.down = Box(0, 0, 0, 0)
        """The scroll bars."""
        self.tool: Tool | None = None
        """What is being dragged, or waits for a tap on the circuit."""
        self._lifted: Site | None = None
        self._at = self._start = self._last = self._speed = (0.0, 0.0)
        self._drag: Callable[[Spot], None] | None = None
        self._moved = self._was_armed = False

    @property
    def busy(self) -> bool:
        return self._drag is not None

    @property
    def over(self) -> Tool | None:
        return next((tool for tool, box in self.slots.items() if box.holds(self._at)), None)

    def let_go(self) -> None:
        self.tool = self._lifted = self._drag = None

    def point(self, pointer: Pointer) -> None:
        view, at = self._view, pointer.at
        before, self._at = self._at, at
        if pointer.kind == "press":
            self._start, self._last, self._speed, self._moved = at, at, (0, 0), False
            self._press(at)
        elif pointer.kind == "wheel":
            beside = not view.box.x <= at[0] < view.box.right
            if beside or view.extent[0] == view.box.width:
                view.glide(0, -pointer.wheel * view.row)
            else:
                view.glide(-2 * pointer.wheel * PITCH)
        elif pointer.kind == "cancel":
            self.let_go()
        elif self._drag:
            self._moved |= math.dist(at, self._start) > _TAP
            if pointer.kind == "release":
                self._release(at)
            elif self._moved:
                self._drag((at[0] - before[0], at[1] - before[1]))

    def _press(self, at: Spot) -> None:
        desk, view = self._desk, self._view
        site = view.site(at)
        bars = {ruler_of(view): self._scrub, self.across: self._slide, self.down: self._raise}
        if (tool := self.over) is not None:
            self._was_armed, self.tool, self._drag = tool == self.tool, tool, self._carry
        elif drag := next((drag for box, drag in bars.items() if box.holds(at)), None):
            self.tool, self._drag = None, drag
            drag((0, 0))
        elif view.box.x - LABELS <= at[0] < view.box.x:
            label = view.site((view.box.x, at[1]))
            self.tool, desk.chosen = None, label and Site(-1, label.wire)
        elif site and self.tool is not None:
            self._drag = self._carry
        elif site and (operation := drafting.operation_at(desk.schedule, site)):
            on = dict(operation.controls).get(site.wire)
            self.tool = operation.action if on is None else Dot(on)
            self._lifted, desk.chosen, self._drag = site, site, self._carry
        elif view.box.y <= at[1] < view.box.bottom:
            self.tool, self._drag = None, self._pan

    def _carry(self, _by: Spot) -> None:
        """What is carried is drawn at the pointer, and changes nothing until it is let go."""

    def _pan(self, by: Spot) -> None:
        self._view.jump(self._view.x - by[0], self._view.y - by[1])

    def _scrub(self, _by: Spot) -> None:
        view = self._view
        x = min(max(self._at[0], view.box.x), view.box.right)
        self._desk.cursor = min(max(round(view.along(x)), 0), view.depth)

    def _slide(self, _by: Spot) -> None:
        view, share = self._view, (self._at[0] - self.across.x - 6) / (self.across.width - 12)
        view.jump(share * view.extent[0] - view.box.width / 2, view.y)

    def _raise(self, _by: Spot) -> None:
        view, share = self._view, (self._at[1] - self.down.y) / self.down.height
        view.jump(view.x, share * view.extent[1] - view.box.height / 2)

    def _release(self, at: Spot) -> None:
        desk, tool, lifted, drag = self._desk, self.tool, self._lifted, self._drag
        site = self._view.site(at, seams=True)
        self.let_go()
        if drag == self._pan and self._moved:
            self._view.glide(-self._speed[0] * _FLING_SECONDS, -self._speed[1] * _FLING_SECONDS)
        elif drag == self._pan:
            desk.chosen = None
        elif lifted and self._moved and site:
            desk.edit(partial(drafting.move, start=lifted, end=site))
        elif lifted and self._moved and not self._view.box.holds(at):
            desk.edit(partial(drafting.remove, site=lifted))
        elif tool is not None and not lifted and site:
            desk.edit(partial(drafting.add, site=site, tool=tool))
        elif not (lifted or self._moved or self._was_armed):
            self.tool = tool

    def update(self, seconds: float) -> None:
        (x, y), box = self._at, self._view.box
        if seconds:
            now = ((x - self._last[0]) / seconds, (y - self._last[1]) / seconds)
            self._speed = ((self._speed[0] + now[0]) / 2, (self._speed[1] + now[1]) / 2)
        self._last = self._at
        scrubbing = self._drag == self._scrub
        if self._moved and (scrubbing or (self._drag == self._carry and box.holds(self._at))):
            across = (x > box.right - _EDGE) - (x < box.x + _EDGE)
            down = (y > box.bottom - _EDGE / 2) - (y < box.y + _EDGE / 2)
            step = _EDGE_SPEED * seconds
            self._view.glide(across * step, 0 if scrubbing else down * step)
            if scrubbing:
                self._scrub((0, 0))

    def draw_palette(self, canvas: Canvas, box: Box) -> None:
        gap, x = 12, box.x
        pitch = min((box.width - 2 * gap) / sum(map(len, self._groups)), 42)
        for group in self._groups:
            canvas.rect(Box(x, box.y, pitch * len(group), box.height), PANEL, 8)
            for tool in group:
                self.slots[tool] = slot = Box(x, box.y, pitch, box.height)
                draw_tool(canvas, tool, slot.centre, min(pitch - 6, 34))
                if tool == self.tool and not self._lifted:
                    canvas.rect(slot, ACCENT, 8, stroke=2)
                x += pitch
            x += gap

    def draw_held(self, canvas: Canvas) -> None:
        if self.tool is None or (self._lifted and not self._moved):
            return
        if site := self._view.site(self._at, seams=True):
            draw_target(canvas, self._view, site)
        if site or (self._drag and self._moved):
            draw_tool(canvas, self.tool, self._at, self._view.block)
