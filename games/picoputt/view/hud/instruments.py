"""Instruments that lie over the course. They read the wave and never change it."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from engine import Point
from engine.ecs import Action
from engine.gfx import Box, Canvas, Frame
from engine.gfx.theme import GROUND, MUTED, TEXT, WARNING, Colour, fade, heat_colour, phase_colour
from engine.ui import widgets
from engine.wave import Particle, Real, observables
from engine.wave.grid import Complex
from games.picoputt.view.hud.debug_views import PHASE

T = TypeVar("T")

TOGGLES = (
    Action("phase", ("C",), "Colour by phase"),
    Action("momentum", ("K",), "Momentum space"),
    Action("current", ("J",), "Probability current"),
    Action("vortices", ("V",), "Mark vortices"),
)

_REFRESH_SECONDS = 0.08
_ARROWS_ACROSS = 44
_MOMENTUM_RANGE = 1.0
_MOST_VORTICES = 150


def draw_legend(
    canvas: Canvas, frame: Frame, legend: tuple[str, str, str], cyclic: bool = True
) -> None:
    box = Box(frame.box.x + 10, frame.box.bottom - 52, 168, 42)
    widgets.panel(canvas, box, 8, 0.9)
    for step in range(48):
        share = (step + 0.5) / 48
        colour: Colour = phase_colour(math.tau * share) if cyclic else heat_colour(share)
        canvas.rect(Box(box.x + 12 + 3 * step, box.y + 9, 3, 9), colour)
    y = box.bottom - 13
    canvas.text(legend[0], (box.centre[0], y), 11, TEXT, align="centre")
    canvas.text(legend[1], (box.x + 12, y), 11, MUTED)
    canvas.text(legend[2], (box.right - 12, y), 11, MUTED, align="right")


def _arrows(current: tuple[Real, Real]) -> list[tuple[Point, Point]]:
    """The current, summed over squares, as (centre, length in cells)."""
    shape = current[0].shape
    step = min(max(max(shape) // _ARROWS_ACROSS, 1), *shape)
    rows, columns = shape[0] // step, shape[1] // step
    jx, jy = (
        flow[: rows * step, : columns * step].reshape(rows, step, columns, step).sum(axis=(1, 3))
        for flow in current
    )
    size = np.hypot(jx, jy)
    # A floor, so that a ball at rest does not show its rounding errors as a gale.
    strongest = max(float(size.max()), 2e-4)
    arrows = []
    for row, column in np.argwhere(size > 0.04 * strongest).tolist():
        scale = step / math.sqrt(size[row, column] * strongest)
        flow = (float(jx[row, column] * scale), float(jy[row, column] * scale))
        arrows.append((((column + 0.5) * step, (row + 0.5) * step), flow))
    return arrows


def _momentum_picture(px: Real, py: Real, weights: Real) -> Real:
    near = weights[np.ix_(abs(py) <= _MOMENTUM_RANGE, abs(px) <= _MOMENTUM_RANGE)]
    picture: Real = np.sqrt(near / max(near.max(), 1e-6))
    return picture


class Instruments:
    def __init__(self, wave: Particle) -> None:
        self._wave = wave
        self.on: set[str] = set()
        self._readings: dict[object, tuple[int, float, Any]] = {}

    def read(self, instrument: Callable[[Complex], T], clock: float) -> T:
        """An instrument's reading, taken again only some frames after the last."""
        particle = self._wave
        version, taken, value = self._readings.get(instrument, (-1, -math.inf, None))
        if version != particle.version and clock - taken >= _REFRESH_SECONDS:
            value = instrument(particle.psi)
            self._readings[instrument] = (particle.version, clock, value)
        reading: T = value
        return reading

    def _current(self, psi: Complex) -> list[tuple[Point, Point]]:
        return _arrows(observables.current(psi, self._wave.links))

    def _vortices(self, psi: Complex) -> list[observables.Vortex]:
        return observables.vortices(psi, self._wave.links)

    def _momenta(self, psi: Complex) -> Real:
        return _momentum_picture(*observables.kinetic_spectrum(psi, self._wave.terrain.landscape))

    def draw(self, canvas: Canvas, frame: Frame, clock: float) -> None:
        if "current" in self.on:
            for (x, y), (dx, dy) in self.read(self._current, clock):
                ends = frame.spot((x - dx / 2, y - dy / 2)), frame.spot((x + dx / 2, y + dy / 2))
                canvas.arrow(*ends, fade(TEXT, 0.85), 1.1)
        if "vortices" in self.on:
            for vortex in self.read(self._vortices, clock)[:_MOST_VORTICES]:
                spot, colour = frame.spot(vortex.position), WARNING if vortex.winding > 0 else TEXT
                canvas.circle(spot, 7.5, fade(GROUND, 0.65))
                canvas.text("↺" if vortex.winding > 0 else "↻", spot, 14, colour, align="centre")
        if "phase" in self.on:
            draw_legend(canvas, frame, PHASE)
        if "momentum" in self.on:
            self._draw_momentum(canvas, frame, clock)

    def _draw_momentum(self, canvas: Canvas, frame: Frame, clock: float) -> None:
        box = Box(frame.box.right - 190, frame.box.bottom - 208, 180, 198)
        plot = Box(box.x + 8, box.y + 26, 164, 164)
        widgets.panel(canvas, box, 8)
        canvas.text("Momentum space", (box.x + 10, box.y + 14), 12, bold=True)
        canvas.text(f"±{_MOMENTUM_RANGE:g}", (box.right - 10, box.y + 14), 11, MUTED, align="right")
        canvas.field(self.read(self._momenta, clock), plot)
        x, y = plot.centre
        canvas.line((plot.x, y), (plot.right, y), fade(TEXT, 0.25), 1)
        canvas.line((x, plot.y), (x, plot.bottom), fade(TEXT, 0.25), 1)
        canvas.text("px", (plot.right - 4, y + 9), 10, MUTED, align="right")
        canvas.text("py", (x + 5, plot.y + 9), 10, MUTED)
