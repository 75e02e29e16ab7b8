"""The side panel of live readings, with the plot of P(win). It reads the active world."""

import math

from engine import resource
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, GROUND, LINE, MUTED
from engine.ui import widgets
from engine.wave.observables import Observables
from games.picoputt.model.components import TURNS_PER_SECOND, WINNING_CHANCE, Series
from games.picoputt.systems.time_series import COLUMNS

WIDTH = 206
_PLOT_POINTS = 90
_TURN, _P_WIN = COLUMNS.index("turn"), COLUMNS.index("p_win")


def _signed(value: float, digits: int) -> str:
    return f"{value:z.{digits}f}".replace("-", "−")


def draw_meters(canvas: Canvas, box: Box, seen: Observables, survival: float, speed: str) -> None:
    widgets.panel(canvas, box)
    canvas.text(speed, (box.centre[0], box.bottom - 14), 10, MUTED, align="centre")
    left, right, y = box.x + 14, box.right - 14, box.y + 22
    canvas.text("Meters", (left, y), 14, bold=True)
    canvas.text("ħ = m = 1", (right, y), 11, MUTED, align="right")
    rows = [
        ("Energy", [_signed(seen.energy, 4)]),
        ("Not absorbed", [f"{survival:.1%}"]),
        ("", ["x", "y"]),
        ("⟨x⟩", [_signed(value, 1) for value in seen.position]),
        ("⟨p⟩", [_signed(value, 3) for value in seen.momentum]),
        ("Δx", [_signed(value, 1) for value in seen.position_spread]),
        ("Δp", [_signed(value, 3) for value in seen.momentum_spread]),
        ("Δx·Δp", [_signed(value, 2) for value in seen.uncertainty]),
    ]
    y += 6
    for name, values in rows:
        y += 22
        canvas.text(name, (left, y), 13, MUTED)
        for column, value in enumerate(reversed(values)):
            canvas.text(value, (right - 62 * column, y), 13, align="right", bold=not name)
    canvas.text("Δx·Δp is never below ½.", (left, y + 22), 11, MUTED)
    canvas.text("Settled, or P(win)", (left, y + 54), 13, bold=True)
    _draw_plot(canvas, Box(left, y + 70, right - left, min(box.bottom - y - 116, 180)))


def _draw_plot(canvas: Canvas, box: Box) -> None:
    rows = resource(Series).rows
    seconds = max(10 * math.ceil(rows[-1][_TURN] / TURNS_PER_SECOND / 10), 10)
    canvas.rect(box, GROUND, 4)
    goal = box.bottom - WINNING_CHANCE * box.height
    canvas.line((box.x, goal), (box.right, goal), LINE, 1)
    canvas.text("50%", (box.x + 4, goal - 8), 10, MUTED)
    canvas.text("0", (box.x, box.bottom + 11), 10, MUTED)
    canvas.text(f"{seconds} s", (box.right, box.bottom + 11), 10, MUTED, align="right")
    across = box.width / (seconds * TURNS_PER_SECOND)
    shown = [*rows[:: len(rows) // _PLOT_POINTS + 1], rows[-1]]
    spots = [(box.x + row[_TURN] * across, box.bottom - row[_P_WIN] * box.height) for row in shown]
    canvas.path(spots, ACCENT, 1.8)
