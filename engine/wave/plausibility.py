"""Whether a seed could have given a recorded outcome, on a machine that rounds otherwise."""

import math
from collections.abc import Sequence

import numpy as np

from engine.ecs.field_types import Point
from engine.wave.grid import Complex, Mask, Real
from engine.wave.links import Links
from engine.wave.measurement import Outcome, momenta_seen
from engine.wave.observables import density
from engine.wave.states import PACKET_REACH, packet

# All the cells with less than this share are together too unlikely to be drawn.
_NEGLIGIBLE = 1e-11
_MOST_TRIED = 400


def leeway(turns: int) -> float:
    """How far two back ends' chances may differ, so many turns after they last agreed.

    With drag a scattered wave is chaotic: rounding grew to 3 % in 4,500 turns at the worst seen.
    """
    return 3e-4 * 10 ** min(turns / 1800, 3)


def _reached(weights: Real, draw: float, slack: float) -> Mask:
    """The cells that a draw would pick if it were moved by up to `slack`."""
    shares = weights / weights.sum(dtype=float)
    ends = np.cumsum(shares, dtype=float).reshape(weights.shape)
    within = (ends >= draw - slack) & (ends - shares <= draw + slack)
    reached: Mask = within & (shares > _NEGLIGIBLE)
    return reached


def could_give(
    outcome: Outcome,
    rule: str,
    draws: Sequence[float],
    slack: float,
    wave: tuple[Complex, float, Mask, Links | None],
) -> bool:
    """`draws` are the stream's next three numbers, and `wave` is ψ, σ, the free cells and links."""
    psi, sigma, free, links = wave
    column, row = map(math.floor, outcome.position)
    if not (0 <= column < free.shape[1] and 0 <= row < free.shape[0] and free[row, column]):
        return False
    points = _reached(density(psi), draws[0], slack)
    if rule == "ideal":
        # Its momentum is the phase's slope in one cell, which rounding can change at will.
        return bool(points[row, column])
    if not _blurs_to(outcome.position, points, draws[1], sigma, free):
        return False
    px, py, weights = momenta_seen(psi, outcome.position, sigma, free, links)
    across, up = abs(px - outcome.momentum[0]), abs(py - outcome.momentum[1])
    # One packet's share of the wave is less sure than the whole.
    reached = _reached(weights, draws[2], 10 * slack)
    return bool(max(across.min(), up.min()) < 1e-3 and reached[up.argmin(), across.argmin()])


def _blurs_to(position: Point, points: Mask, draw: float, sigma: float, free: Mask) -> bool:
    def blur(cell: np.ndarray) -> Mask:
        return _reached(packet((cell[1] + 0.5, cell[0] + 0.5), sigma, free) ** 2, draw, 1e-5)

    goal, cells = np.floor(position[::-1]).astype(int), np.argwhere(points)
    if not len(cells := cells[(abs(cells - goal) <= PACKET_REACH * sigma + 1).all(axis=1)]):
        return False
    # The blur moves every point by much the same step, so the likeliest are tried first.
    nearest = cells[abs(cells - goal).sum(axis=1).argmin()]
    start = goal - (np.argwhere(blur(nearest))[0] - nearest)
    order = abs(cells - start).sum(axis=1).argsort()[:_MOST_TRIED]
    return any(blur(cell)[tuple(goal)] for cell in cells[order])
