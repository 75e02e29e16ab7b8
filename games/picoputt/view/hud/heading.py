"""Where each lump of the wave is going."""

import math
from dataclasses import dataclass

import numpy as np

from engine import Point
from engine.gfx import Box, Canvas, Frame, text_width
from engine.gfx.theme import GROUND, fade
from engine.wave.grid import Complex, Region
from engine.wave.links import Links
from engine.wave.observables import current, density, moments
from games.picoputt.model.components import MAX_PUTT
from games.picoputt.view.hud.effects import arrow_tip
from games.picoputt.view.hud.markers import DETECTOR

_MOST_LUMPS, _LEAST_SHARE = 4, 0.08
# A lump reaches this share of the course's short side from its middle.
_REACH = 0.2
_AT_REST = 0.02


@dataclass(frozen=True)
class Lump:
    at: Point
    velocity: Point
    share: float


def headings(psi: Complex, links: Links | None = None) -> list[Lump]:
    """The mean velocity round each of the wave's highest places, the highest first."""
    shape = psi.shape[-2:]
    weights, *flows = density(psi), *current(psi, links)
    whole, found = float(weights.sum()), []
    for _ in range(_MOST_LUMPS):
        row, column = divmod(int(weights.argmax()), shape[1])
        at = (column + 0.5, row + 0.5)
        if weights[row, column] <= 0:
            break
        # The highest point may be a fringe at the lump's edge, so move to the middle.
        for _ in range(3):
            near = Region.around(at, _REACH * min(shape), shape)
            at = moments(*near.centres(), weights[near.cells])[0]
        if (weight := float(weights[near.cells].sum())) >= _LEAST_SHARE * whole:
            vx, vy = (float(np.sum(flow[near.cells])) / weight for flow in flows)
            found.append(Lump(at, (vx, vy), weight / whole))
        for each in (weights, *flows):
            each[near.cells] = 0
    return found


def draw_headings(canvas: Canvas, frame: Frame, lumps: list[Lump]) -> None:
    """To the scale of a putt's arrow, so that an equal and opposite one stops the lump."""
    for lump in lumps:
        if (speed := math.hypot(*lump.velocity)) < _AT_REST:
            continue
        start, end = frame.spot(lump.at), frame.spot(arrow_tip(frame, lump.at, lump.velocity))
        canvas.arrow((start[0] + 1, start[1] + 2), (end[0] + 1, end[1] + 2), fade(GROUND, 0.7), 4)
        canvas.arrow(start, end, DETECTOR, 4)
        canvas.circle(start, 4.5, DETECTOR)
        label = f"speed {speed / MAX_PUTT:.0%}"
        spot = (start[0], start[1] + (20 if end[1] <= start[1] + 8 else -20))
        canvas.rect(Box(*spot, 0, 0).centred(text_width(label, 12, True) + 14, 20), GROUND, 10)
        canvas.text(label, spot, 12, DETECTOR, align="centre", bold=True)
