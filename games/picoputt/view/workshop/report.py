"""What a run shows: where the wave went, what each goal got, and where the rest was lost."""

import math

import esper
import numpy as np

from engine import Point, resource
from engine.gfx import Box, Canvas, Frame
from engine.gfx.theme import ACCENT, DANGER, MUTED, TEXT, WARNING, fade
from engine.ui import widgets
from engine.wave import TURN_TIME, Particle, Real
from games.picoputt.content.parts import Sensor
from games.picoputt.model.components import TURNS_PER_TICK, Ball
from games.picoputt.model.workshop import Bench, Fitting, Sending
from games.picoputt.systems.runs import Demand, Intake, demands, loss_per_tick, percent
from games.picoputt.view.hud.tag import tag
from games.picoputt.view.renderer import Exposure

_GAUGES, _MOST_GAUGES = 410, 4
# Losses are gathered in blocks of so many cells, into at most so many spots of at least this share.
_BLOCK, _MOST_SPOTS, _WORTH_NAMING = 8, 4, 0.03


def _of_both_spins(values: Real) -> Real:
    return values.sum(axis=0) if values.ndim == 3 else values


def lost_spots(lost: Real) -> list[tuple[Point, float]]:
    """The places where most was lost, each with what was lost around it."""
    blocks = lost.astype(float)
    for axis in (0, 1):
        blocks = np.add.reduceat(blocks, range(0, blocks.shape[axis], _BLOCK), axis)
    y, x = (np.indices(blocks.shape) + 0.5) * _BLOCK
    reach, rest, distances, spots = 0.16 * max(lost.shape), blocks.copy(), [], []
    for _ in range(_MOST_SPOTS):
        peak = rest.argmax()
        distances.append(np.hypot(x - x.flat[peak], y - y.flat[peak]))
        rest[distances[-1] < reach] = 0
    nearest = np.argmin(distances, axis=0)
    for index, distance in enumerate(distances):
        near = blocks * ((distance < reach) & (nearest == index))
        if (share := float(near.sum())) >= _WORTH_NAMING:
            centre = (float(np.sum(near * x)) / share, float(np.sum(near * y)) / share)
            spots.append((centre, share))
    return spots


def wanted(demand: Demand) -> str:
    least, most = f"{100 * demand.least:g}", f"{100 * demand.most:g}"
    if demand.least and demand.most < 1:
        return f"needs {least} to {most}%"
    return f"needs {least}%" if demand.least else (f"at most {most}%" if demand.most < 1 else "")


class RunReport:
    """It reads the active world, and keeps the last run in view while the player rebuilds."""

    def __init__(self, wave: Particle) -> None:
        self._wave = wave
        self._bench: Bench | None = None
        self._trial: Sending | None = None
        self.demands: list[Demand] = []
        self.spots: list[tuple[Point, float]] = []
        self.lost = 0.0
        self._summed = False

    @property
    def stale(self) -> bool:
        """Whether the parts have changed since."""
        return self._bench is not resource(Bench)

    def look(self) -> None:
        bench = resource(Bench)
        if (begun := [trial for trial in bench.trials if trial.shares]) or not self.demands:
            self.demands = list(demands())
        if not begun or (self._summed and not self.stale):
            return
        self._bench, self._trial, self._summed = bench, begun[-1], bench.over
        self.spots, self.lost = [], 0
        if bench.over and any(demand.dud and not demand.met for demand in self.demands):
            self._trial = begun[0]
        elif bench.over:
            weights = loss_per_tick(self._wave)
            for _, intake in esper.get_component(Intake):
                weights[..., *intake.cells] -= intake.weights
            lost = _of_both_spins(begun[-1].exposure * weights)
            self.spots, self.lost = lost_spots(lost), float(lost.sum())

    def trace(self) -> Exposure | None:
        self.look()
        if (trial := self._trial) is None:
            return None
        ball = esper.get_component(Ball)[0][1]
        cells_a_tick = max(math.sin(math.hypot(*ball.momentum)), 0.1) * TURN_TIME * TURNS_PER_TICK
        beam = np.float32(math.sqrt(math.tau) * ball.sigma * cells_a_tick)
        return Exposure(
            lambda: _of_both_spins(trial.exposure) * beam,
            version=(id(trial), self.stale or self._wave.version),
            opacity=0.4 if self.stale else 0.95 if self._summed else 0.45,
        )

    def draw_notes(self, canvas: Canvas, frame: Frame) -> None:
        if self.stale or self._trial is None:
            return
        if self._summed and self._trial.dud:
            tag(canvas, "This trace is with a dud", (frame.box.centre[0], 0), WARNING, frame.box)
        for point, share in self.spots:
            x, y = frame.spot(point)
            tag(canvas, f"{share:.0%} lost", (x, y - 28), WARNING, frame.box)
        if not self._summed:
            for entity, (_, piece) in esper.get_components(Sensor, Fitting):
                if (found := self._trial.answers.get(entity)) is not None:
                    x, y = frame.spot(piece.at)
                    tag(canvas, "Says yes" if found else "Says no", (x, y - 24), WARNING, frame.box)

    def story(self) -> str:
        """What is playing, where a run has several parts."""
        trials = resource(Bench).trials
        if trials[-1].dud:
            return "First, with a dud. It lets the wave pass."
        if answers := trials[-1].answers:
            said = "yes" if any(answers.values()) else "no"
            return f"The history in which a detector says {said}. The histories' chances add up."
        return "Now with a live bomb." if len(trials) > 1 else ""

    def draw_gauges(self, canvas: Canvas, head: Box) -> None:
        """A bar for each demand. If there are many, those that are not met come first."""
        shown = self.demands
        if len(shown) > _MOST_GAUGES:
            shown = sorted(shown, key=lambda demand: demand.met)[:_MOST_GAUGES]
        pitch = _GAUGES / max(len(shown), 1)
        for place, demand in enumerate(shown):
            x = head.centre[0] - _GAUGES / 2 + place * pitch
            self._draw_gauge(canvas, demand, Box(x + 6, head.y + 28, pitch - 12, 9))

    def _draw_gauge(self, canvas: Canvas, demand: Demand, bar: Box) -> None:
        failed = not demand.met and (self._summed or (demand.share or 0) > demand.most)
        ink = MUTED if self.stale else DANGER if failed else ACCENT if demand.met else TEXT
        # A small demand gets a scale of its own, so that its mark lies mid-bar.
        full = min(2 * (demand.most if demand.most < 1 else demand.least), 1) or 1
        figure = "–" if demand.share is None or self._trial is None else percent(demand)
        taken = canvas.text(figure, (bar.right, bar.y - 12), 15, ink, align="right", bold=True)
        title = demand.name + (", dud" if demand.dud else "")
        canvas.text(title, (bar.x, bar.y - 12), 12.5, TEXT, width=bar.width - taken - 4)
        widgets.bar(canvas, bar, (demand.share or 0) / full, fade(ink, 0.9))
        for limit in {demand.least, demand.most} - {0, 1}:
            canvas.rect(
                Box(bar.x + bar.width * limit / full - 1, bar.y - 3, 2, bar.height + 6), TEXT
            )
        mark = bar.x + bar.width * max(demand.least or demand.most, 0.25 * full) / full
        at = (min(mark, bar.right - 36), bar.bottom + 10)
        canvas.text(wanted(demand), at, 10.5, MUTED, align="centre")
