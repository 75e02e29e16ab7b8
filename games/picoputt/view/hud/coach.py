"""What the screen tells a player about the cup, and shows one who has never putted."""

import math

import esper

from engine.gfx import Box, Canvas, Frame, text_width
from engine.gfx.theme import GROUND, TEXT, WARNING, ease, fade
from engine.saves.settings import settings
from engine.wave import Particle
from games.picoputt.model.components import Ball, Hole
from games.picoputt.view.hud.cup_advice import CupReading, Trouble, read_cup

_READ_EVERY = 0.12
# A wave that sloshes is too fast and off centre by turns, and advice must last long enough to read.
_ADVICE_LASTS = 1.0


class Coach:
    """It reads the active world."""

    def __init__(self, wave: Particle) -> None:
        self._wave, self._version = wave, -1
        self._read_at = self._advised_at = -math.inf
        self.reading = CupReading()
        self.trouble: Trouble | None = None

    def look(self, clock: float, paused: bool) -> None:
        wave = self._wave
        if wave.version != self._version and (paused or clock - self._read_at >= _READ_EVERY):
            self._version, self._read_at = wave.version, clock
            for _, hole in esper.get_component(Hole):
                if wave.target.state is not None:
                    psi, goal = wave.target.compare(wave.psi)
                    whole = wave.psi if wave.psi.ndim == 3 else None
                    self.reading = read_cup(psi, wave.survival, goal, hole, whole)
        due = paused or clock - self._advised_at >= _ADVICE_LASTS
        if due and self.reading.trouble != self.trouble:
            self.trouble, self._advised_at = self.reading.trouble, clock

    def draw(self, canvas: Canvas, frame: Frame) -> None:
        """The trouble, on the cup's rim."""
        for _, hole in esper.get_component(Hole):
            if self.trouble:
                label, (x, y) = self.trouble.value[0], frame.spot(hole.at)
                spot = (x, min(y + hole.radius * frame.zoom, frame.box.bottom - 16))
                pill = Box(*spot, 0, 0).centred(text_width(label, 14, True) + 24, 26)
                canvas.rect(pill, WARNING, 13)
                canvas.text(label, spot, 14, GROUND, align="centre", bold=True)


def mime_putt(canvas: Canvas, frame: Frame, ball: Ball, clock: float) -> None:
    goal = next((hole.at for _, hole in esper.get_component(Hole)), (math.inf, ball.at[1]))
    angle = math.atan2(ball.at[1] - goal[1], goal[0] - ball.at[0])
    phase = 1.6 if settings().reduced_motion else clock % 2.6
    (x, y), reach = frame.spot(ball.at), 130 * ease((phase - 0.5) / 1.2)
    tip = (x + reach * math.cos(angle), y + reach * math.sin(angle))
    opacity = min(4 * phase, 1, max(5.2 - 2 * phase, 0))
    canvas.arrow((x, y), tip, fade(TEXT, opacity), 3)
    # A fingertip, which lifts at the end.
    canvas.circle(tip, 13 + 30 * max(phase - 2, 0), fade(TEXT, 0.35 * opacity))
    steps = ("Press on the ball", "Drag to aim", "Let go to putt")
    text = "Drag and release" if settings().reduced_motion else steps[(phase > 0.8) + (phase > 1.7)]
    label = (max(x, frame.box.x + 84), min(y + 62, frame.box.bottom - 18))
    canvas.rect(Box(*label, 0, 0).centred(150, 26), fade(GROUND, 0.85), 13)
    canvas.text(text, label, 14, TEXT, align="centre", bold=True)
