"""Short animations that follow the game's events."""

from dataclasses import replace

from engine.gfx import Canvas, Spot
from engine.gfx.theme import ACCENT, DANGER, TEXT, Colour, ease, fade
from engine.ui.animations import Painter
from games.quantris.model.events import Cleared, Dropped, Measured
from games.quantris.view.faces import FALLING, draw_face
from games.quantris.view.layout import Layout


def _rising(canvas: Canvas, text: str, at: Spot, progress: float, colour: Colour) -> None:
    ink = fade(colour, min(3 * (1 - progress), 1))
    canvas.text(text, (at[0], at[1] - 22 * ease(progress)), 22, ink, bold=True)


def _trail(canvas: Canvas, layout: Layout, event: Dropped, progress: float) -> None:
    for wire, column in {wire: column for column, wire in sorted(event.cells)}.items():
        room = layout.board.width / layout.cell - column - 1
        length = min(event.distance * (1 - ease(progress)), room)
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


ANIMATIONS: dict[type, tuple[float, Painter]] = {
    Dropped: (0.3, _trail),
    Cleared: (0.8, _flash),
    Measured: (0.9, _sweep),
}
