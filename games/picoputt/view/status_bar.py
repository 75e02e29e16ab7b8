"""The bar above the course. It reads the active world."""

import esper

from engine import Score, resource
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, DANGER, LINE, MUTED, TEXT, fade
from engine.ui import widgets
from games.picoputt.model.components import WINNING_CHANCE, Course, Hole, Progress
from games.picoputt.view.narration import halves

HEIGHT = 58


def draw_status(
    canvas: Canvas, box: Box, caption: str, survival: float, speed: tuple[str, str]
) -> None:
    course = resource(Course)
    upper, lower = box.y + 19, box.y + 39
    room = box.width / 2 - 170
    canvas.text(caption, (box.x, upper), 11, MUTED, width=room)
    canvas.text(course.name, (box.x, lower), 19, bold=True, width=room)

    x = box.right
    for label, value in (("PAR", course.par), ("SCORE", resource(Score).points)):
        if value is not None:
            canvas.text(label, (x, upper), 11, MUTED, align="right")
            canvas.text(halves(value), (x, lower), 21, align="right", bold=True)
            x -= 54
    for y, line in zip((upper + 5, lower), speed, strict=True):
        canvas.text(line, (x - 14, y), 10, fade(MUTED, 0.8), align="right")

    if esper.get_component(Hole):
        _draw_chance(canvas, Box(box.centre[0] - 150, lower - 5, 300, 10), upper, survival)
    else:
        canvas.text("Sandbox: there is no hole", box.centre, 13, MUTED, align="centre")


def _draw_chance(canvas: Canvas, bar: Box, y: float, survival: float) -> None:
    chance = resource(Progress).p_win
    width = canvas.text("P(win)", (bar.x, y), 13, MUTED)
    # Rounded down, so that it never shows 50.0% before the win.
    canvas.text(f"{int(1000 * chance) / 10:.1f}%", (bar.x + width + 7, y), 16, ACCENT, bold=True)
    widgets.bar(canvas, bar, chance, ACCENT)
    if (lost := 1 - survival) >= 0.005:
        gone = bar._replace(x=bar.right - bar.width * lost, width=bar.width * lost)
        canvas.rect(gone, fade(DANGER, 0.6), 5)
        canvas.text(f"{lost:.0%} lost", (bar.right, y), 12, DANGER, align="right")
    goal = bar.x + bar.width * WINNING_CHANCE
    canvas.rect(Box(goal - 1, bar.y - 4, 2, bar.height + 8), TEXT)
    canvas.text("50% wins", (goal, y + 1), 11, MUTED, align="centre")


def draw_border(canvas: Canvas, box: Box) -> None:
    # Four strips: one outline would shade every pixel inside it.
    for y in (box.y - 3, box.bottom):
        canvas.rect(Box(box.x - 3, y, box.width + 6, 3), LINE, 1.5)
    for x in (box.x - 3, box.right):
        canvas.rect(Box(x, box.y - 3, 3, box.height + 6), LINE, 1.5)
