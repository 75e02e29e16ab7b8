"""What helps the builder: the pegs, the bag's tiles and a first gesture."""

import math

import esper

from engine import Point
from engine.gfx import Box, Canvas, Frame, wrap
from engine.gfx.theme import ACCENT, GROUND, MUTED, PANEL, TEXT, WARNING, ease, fade
from engine.saves.settings import settings
from games.picoputt.content.goals import catchers
from games.picoputt.model.components import Ball
from games.picoputt.model.workshop import Fitting
from games.picoputt.systems.building import bag, left
from games.picoputt.view.hud.tag import tag
from games.picoputt.view.workshop.glyphs import draw_sample, middle_of

# In units. Where the pegs are closer, only some are drawn.
_DOTS_APART = 27


def first_meeting(start: Point, heading: float) -> float:
    """How many cells a straight line goes before it crosses a piece's long axis."""
    cos, sin, nearest = math.cos(heading), math.sin(heading), math.inf
    for _, piece in esper.get_component(Fitting):
        ends = (piece.point(side * piece.length / 2) for side in (-1, 1))
        offsets = [(x - start[0], y - start[1]) for x, y in ends]
        (a, off_a), (b, off_b) = ((x * cos + y * sin, y * cos - x * sin) for x, y in offsets)
        if off_a * off_b < 0 and (far := a + (b - a) * off_a / (off_a - off_b)) > 0:
            nearest = min(nearest, far)
    return nearest


def draw_pegs(canvas: Canvas, frame: Frame, pitch: int) -> None:
    """And the line on which the wave sets off."""
    pitch *= 2 ** max(math.ceil(math.log2(_DOTS_APART / (pitch * frame.zoom))), 0)
    for across in range(pitch, frame.size[0], pitch):
        for up in range(pitch, frame.size[1], pitch):
            canvas.circle(frame.spot((across, up)), 1.3, fade(TEXT, 0.22))
    labels = [middle_of(frame, catcher) for _, catcher, _ in catchers()]
    for _, ball in esper.get_component(Ball):
        (x, y), angle = frame.spot(ball.at), math.atan2(*ball.momentum[::-1])
        dx, dy = math.cos(angle), -math.sin(angle)
        met = first_meeting(ball.at, angle) * frame.zoom
        for step in range(70, round(math.hypot(*frame.box[2:])), 11):
            dot = (x + step * dx, y + step * dy)
            if all(math.dist(dot, label) > 26 for label in labels):
                # Beyond a part it is only a ruler: at full strength it would promise a way through.
                canvas.circle(dot, 1.5, fade(WARNING, 0.7 if step < met else 0.2))
        canvas.arrow((x, y), (x + 58 * dx, y + 58 * dy), TEXT, 3)


def draw_sort(canvas: Canvas, name: str, box: Box) -> None:
    (x, _), count = box.centre, left(name)
    draw_sample(canvas, bag()[name], (x - 3, box.y + 0.24 * box.height))
    lines = wrap(name, 10.5, box.width - 4)[:2]
    for row, line in enumerate(lines):
        y = box.y + 0.585 * box.height + (row - (len(lines) - 1) / 2) * 11
        canvas.text(line, (x, y), 10.5, TEXT, align="centre")
    if not count:
        canvas.rect(box, fade(PANEL, 0.72), 10)
    canvas.circle(badge := (box.right - 6, box.y + 7), 9, ACCENT if count else PANEL)
    canvas.text(str(count), badge, 11, GROUND if count else MUTED, align="centre", bold=True)


def mime_drag(canvas: Canvas, tile: Box, clock: float) -> None:
    phase = 0.9 if settings().reduced_motion else clock % 2.4
    (x, y), colour = (
        (tile.x, tile.centre[1]),
        fade(TEXT, 0.8 * min(4 * phase, 1, max(4 - 2 * phase, 0))),
    )
    tip = (x - 110 * ease(phase / 1.3), y)
    canvas.line((x, y), tip, colour, 2)
    canvas.circle(tip, 7, colour, stroke=2)
    tag(canvas, "Drag from the bag", (x - 66, y - 24), TEXT, canvas.box)
