"""The bar above the course. It reads the active world."""

from engine import resource
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, DANGER, LINE, MUTED, RAISED, TEXT, fade, mix, rgb
from engine.ui import widgets
from games.picoputt.model.components import WINNING_CHANCE, Course, Progress
from games.picoputt.view.narration import halves

HEIGHT = 58
_UPPER, _LOWER, _BAR = 19, 39, 380
_IN_CUP = rgb(0x9DB4E8)


def draw_status(canvas: Canvas, box: Box, caption: str, score: float) -> None:
    """Its two ends. The middle is free for `draw_chance`."""
    course, upper, lower = resource(Course), box.y + _UPPER, box.y + _LOWER
    room = (box.width - _BAR) / 2 - 14
    canvas.text(caption, (box.x, upper), 11, MUTED, width=room)
    canvas.text(course.name, (box.x, lower), 19, bold=True, width=room)
    x = box.right
    for label, value in (("BEST KNOWN", course.best), ("PAR", course.par), ("SCORE", score)):
        if value is not None:
            size, ink = (24, TEXT) if label == "SCORE" else (19, MUTED)
            canvas.text(halves(value), (x, lower), size, ink, align="right", bold=True)
            x -= canvas.text(label, (x, upper - 2), 10, MUTED, align="right") + 26


def draw_chance(canvas: Canvas, box: Box, inside: float, survival: float) -> None:
    """What has settled, which is P(win), as part of what is in the cup."""
    bar, y = Box(box.centre[0] - _BAR / 2, box.y + _LOWER - 6, _BAR, 13), box.y + _UPPER - 2
    chance = resource(Progress).p_win
    inside = max(inside, chance)
    width = canvas.text("Settled", (bar.x, y), 13, ACCENT)
    # Rounded down, so that it never shows 50.0% before the win.
    canvas.text(f"{int(1000 * chance) / 10:.1f}%", (bar.x + width + 7, y), 17, ACCENT, bold=True)
    canvas.text("In the cup", (bar.right - 52, y), 13, _IN_CUP, align="right")
    canvas.text(f"{inside:.0%}", (bar.right - 45, y), 17, _IN_CUP, bold=True)
    widgets.bar(canvas, bar, inside, mix(RAISED, _IN_CUP, 0.6))
    canvas.rect(bar._replace(width=bar.width * chance), ACCENT, 6.5)
    if (lost := 1 - survival) >= 0.005:
        gone = bar._replace(x=bar.right - bar.width * lost, width=bar.width * lost)
        canvas.rect(gone, fade(DANGER, 0.6), 6.5)
        canvas.text(f"{lost:.0%} lost", (bar.right + 8, bar.centre[1]), 12, DANGER)
    goal = bar.x + bar.width * WINNING_CHANCE
    canvas.rect(Box(goal - 1, bar.y - 4, 2, bar.height + 8), TEXT)
    canvas.text("50% wins", (goal, y + 2), 11, MUTED, align="centre")


def draw_border(canvas: Canvas, box: Box) -> None:
    # Four strips: one outline would shade every pixel inside it.
    for y in (box.y - 3, box.bottom):
        canvas.rect(Box(box.x - 3, y, box.width + 6, 3), LINE, 1.5)
    for x in (box.x - 3, box.right):
        canvas.rect(Box(x, box.y - 3, 3, box.height + 6), LINE, 1.5)
