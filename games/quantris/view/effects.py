"""Short animations that follow the game's events."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Spot
from engine.gfx.theme import ACCENT, DANGER, TEXT, Colour, ease, fade
from engine.saves.settings import settings
from games.quantris.model.events import Cleared, Dropped, Measured
from games.quantris.view.faces import FALLING, draw_face
from games.quantris.view.layout import Layout


def _rising(canvas: Canvas, text: str, at: Spot, progress: float, colour: Colour) -> None:
    ink = fade(colour, min(3 * (1 - progress), 1))
    canvas.text(text, (at[0], at[1] - 22 * ease(progress)), 22, ink, bold=True)


def _trail(canvas: Canvas, layout: Layout, event: Dropped, progress: float) -> None:
    for wire, column in {wire: column for column, wire in sorted(event.cells)}.items():
        length = min(
            event.distance * (1 - ease(progress)), layout.board.width / layout.cell - column - 1
        )
        streak = layout.area(column + 1, wire + 0.2, length, 0.6)
        canvas.rect(streak, fade(TEXT, 0.16 * (1 - progress)), 4)


def _flash(canvas: Canvas, layout: Layout, event: Cleared, progress: float) -> None:
    if (left := 1 - ease(1.8 * progress)) > 0.05:
        style = replace(FALLING, colour=TEXT, opacity=round(left, 1))
        for cell, face in event.blocks.items():
            draw_face(canvas, face, layout.centre(*cell), layout.cell, style)
    column = max(event.blocks)[0] + 1
    at = (layout.centre(column, 0)[0], layout.board.centre[1])
    lines = f"{event.lines} lines  " if event.lines > 1 else ""
    _rising(canvas, f"{lines}+{event.points}", at, progress, TEXT)


def _sweep(canvas: Canvas, layout: Layout, event: Measured, progress: float) -> None:
    verdict = event.verdict
    colour = ACCENT if verdict.passed else DANGER
    meter = layout.area(event.column, verdict.wire, 1, verdict.objective.size)
    # A front runs from the meter back to the start, and the blocks fade as it passes.
    front = event.column - (event.column + 4) * min(1.4 * progress, 1)
    for (column, wire), face in event.swept.items():
        if (left := min(1 - (column - front) / 3, 1)) > 0.05:
            lit = colour if column > front else None
            style = replace(FALLING, colour=lit, opacity=round(left, 1))
            draw_face(canvas, face, layout.centre(column, wire), layout.cell, style)
    if event.swept and front > 0:
        x = layout.area(front, 0).x
        canvas.line((x, layout.board.y), (x, layout.board.bottom), colour, 3)
    ring = meter.inset(-26 * ease(progress))
    canvas.rect(ring, fade(colour, 1 - progress), 8 + 20 * progress, stroke=3)
    if event.points:
        _rising(canvas, f"✓ +{event.points}", (meter.right + 12, meter.centre[1]), progress, colour)


# For each kind of event: how many seconds its animation takes, and what draws it.
_ANIMATIONS: dict[type, tuple[float, Callable[[Canvas, Layout, Any, float], None]]] = {
    Dropped: (0.3, _trail),
    Cleared: (0.8, _flash),
    Measured: (0.9, _sweep),
}


class Effects:
    def __init__(self) -> None:
        self._now = 0.0
        self._running: list[tuple[float, object]] = []

    def notice(self, event: object) -> None:
        if type(event) in _ANIMATIONS and not settings().reduced_motion:
            self._running.append((self._now, event))

    def _progress(self, began: float, event: object) -> float:
        return (self._now - began) / _ANIMATIONS[type(event)][0]

    def update(self, seconds: float) -> None:
        self._now += seconds
        self._running = [each for each in self._running if self._progress(*each) < 1]

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        for began, event in self._running:
            _ANIMATIONS[type(event)][1](canvas, layout, event, self._progress(began, event))
