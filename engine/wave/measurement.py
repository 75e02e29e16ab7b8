"""Measurements: drawing an outcome by the Born rule, and the state that it leaves."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.ecs.field_types import Point
from engine.wave.grid import Complex, Mask, Real, Region
from engine.wave.observables import density, spectrum, total
from engine.wave.states import PACKET_REACH, moving, packet


@dataclass(frozen=True)
class Outcome:
    position: Point
    momentum: Point


def draw_cells(weights: Real, random: np.random.Generator, count: int) -> list[tuple[int, int]]:
    """Cells as (column, row), each with a chance in proportion to its weight."""
    running = np.cumsum(weights, dtype=float)
    picks = np.searchsorted(running, random.random(count) * running[-1], side="right")
    return [(int(pick) % weights.shape[1], int(pick) // weights.shape[1]) for pick in picks]


def draw_positions(weights: Real, random: np.random.Generator, count: int = 1) -> list[Point]:
    return [(column + 0.5, row + 0.5) for column, row in draw_cells(weights, random, count)]


def joint(psi: Complex, sigma: float, free: Mask, random: np.random.Generator) -> Outcome:
    """Position and momentum together. In the open this samples the Husimi distribution."""
    [point] = draw_positions(density(psi), random)
    # The packet's density is a blur by σ that cannot cross a wall.
    [position] = draw_positions(packet(point, sigma, free) ** 2, random)
    near = Region.around(position, PACKET_REACH * sigma, psi.shape).cells
    px, py, weights = spectrum((psi * packet(position, sigma, free))[near], at_least=256)
    [(column, row)] = draw_cells(weights, random, 1)
    return Outcome(position, (float(px[column]), float(py[row])))


def ideal(psi: Complex, _sigma: float, _free: Mask, random: np.random.Generator) -> Outcome:
    """An exact position, with the local phase gradient for its momentum."""
    [(column, row)] = draw_cells(density(psi), random, 1)
    near = np.pad(psi.astype(complex), 1)[row : row + 3, column : column + 3]
    px, py = (float(np.angle(np.vdot(line[:-1], line[1:]))) for line in (near[1], near[:, 1]))
    return Outcome((column + 0.5, row + 0.5), (px, py))


RULES: dict[str, Callable[[Complex, float, Mask, np.random.Generator], Outcome]] = {
    "joint": joint,
    "ideal": ideal,
}


def collapsed(outcome: Outcome, sigma: float, free: Mask) -> Complex:
    return moving(packet(outcome.position, sigma, free), outcome.momentum)


class Question:
    """Whether the ball is in a region. `inside` runs from 0 to 1 across the region's edge.

    The two answers' factors have squares that sum to 1 everywhere, as they must; with a sharp
    edge they are projectors.
    """

    def __init__(self, region: Region, inside: Real) -> None:
        self._cells, inside = region.cells, inside.clip(0, 1)
        self._yes, self._no = (np.sin(math.pi / 2 * each) for each in (inside, 1 - inside))

    def weight(self, psi: Complex) -> float:
        """The part of ψ's size that would say yes."""
        return total(psi[self._cells] * self._yes)

    def answer(self, psi: Complex, found: bool) -> None:
        """Leave in ψ what the answer does."""
        if found:
            kept = psi[self._cells] * self._yes
            psi[:] = 0
            psi[self._cells] = kept
        else:
            psi[self._cells] *= self._no
