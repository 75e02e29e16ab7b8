"""Measurements: drawing an outcome by the Born rule, and the state that it leaves."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.ecs.field_types import Point
from engine.errors import CommandError
from engine.wave.grid import Complex, Mask, Real, Region
from engine.wave.links import ENDS, STARTS, Links
from engine.wave.observables import density, spectrum, total
from engine.wave.states import PACKET_REACH, moving, packet, spun, surroundings
from engine.wave.transport import turned, undone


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


def joint(
    psi: Complex, sigma: float, free: Mask, random: np.random.Generator, links: Links | None = None
) -> Outcome:
    """Position and momentum together. In the open this samples the Husimi distribution."""
    [point] = draw_positions(density(psi), random)
    # The packet's density is a blur by σ that cannot cross a wall.
    [position] = draw_positions(packet(point, sigma, free) ** 2, random)
    px, py, weights = momenta_seen(psi, position, sigma, free, links)
    [(column, row)] = draw_cells(weights, random, 1)
    return Outcome(position, (float(px[column]), float(py[row])))


def momenta_seen(
    psi: Complex, position: Point, sigma: float, free: Mask, links: Links | None
) -> tuple[Real, Real, Real]:
    """The spectrum of ψ through a packet."""
    seen = psi * (bump := packet(position, sigma, free))
    if links:
        near, frame = surroundings(bump, position, links, free)
        seen[..., *near.cells] = turned(undone(frame), seen[..., *near.cells])
    near = Region.around(position, PACKET_REACH * sigma, psi.shape)
    return spectrum(seen[..., *near.cells], at_least=256)


def ideal(
    psi: Complex,
    _sigma: float,
    _free: Mask,
    random: np.random.Generator,
    links: Links | None = None,
) -> Outcome:
    """An exact position, with the local phase gradient for its momentum."""
    [(column, row)] = draw_cells(density(psi), random, 1)
    at = (column + 0.5, row + 0.5)
    near = Region.around(at, 1, psi.shape)
    psi, (x, y) = psi[..., *near.cells].astype(complex), (column - near.x0, row - near.y0)
    turns = []
    for axis, line in enumerate((np.s_[..., y, :], np.s_[..., x])):
        before = links.within(near).onward(psi, axis) if links else psi[STARTS[axis]]
        turns.append(float(np.angle(np.vdot(before[line], psi[ENDS[axis]][line]))))
    return Outcome(at, (turns[0], turns[1]))


RULES: dict[str, Callable[..., Outcome]] = {"joint": joint, "ideal": ideal}


def collapsed(outcome: Outcome, sigma: float, free: Mask) -> Complex:
    return moving(packet(outcome.position, sigma, free), outcome.momentum)


def with_spin_of(
    psi: Complex, wave: Complex, at: Point, near: Region, frame: Complex, exact: bool
) -> Complex:
    """A collapsed packet, with the spin that ψ had in that packet, or with `exact` in one cell."""
    if psi.ndim == 2:
        return spun(wave, np.array(1), near, frame)
    spin = (turned(undone(frame), psi[:, *near.cells]) * wave[near.cells].conj()).sum(axis=(1, 2))
    spin = psi[:, int(at[1]), int(at[0])].astype(complex) if exact else spin
    # A replay may impose an outcome that this wave could not have given.
    return spun(wave, spin / np.linalg.norm(spin) if spin.any() else np.eye(2)[0], near, frame)


class Question:
    """Whether the ball is in a region. `inside` runs from 0 to 1 across the region's edge.

    The two answers' factors have squares that sum to 1 everywhere, as they must; with a sharp
    edge they are projectors.
    """

    def __init__(self, region: Region, inside: Real) -> None:
        self._cells, inside = region.cells, inside.clip(0, 1)
        self._yes, self._no = (np.sin(math.pi / 2 * each) for each in (inside, 1 - inside))

    def _asked(self, psi: Complex, only: int | None) -> Any:
        if only is not None and (psi.ndim == 2 or only not in (0, 1)):
            raise CommandError("To ask about one spin, give 0 or 1, of a wave that has spin.")
        return (... if only is None else only, *self._cells)

    def weight(self, psi: Complex, only: int | None = None) -> float:
        """The part of ψ's size that would say yes. With `only`, the other spin always says no."""
        return total(psi[self._asked(psi, only)] * self._yes)

    def answer(self, psi: Complex, found: bool, only: int | None = None) -> None:
        """Leave in ψ what the answer does."""
        cells = self._asked(psi, only)
        if found:
            kept = psi[cells] * self._yes
            psi[:] = 0
            psi[cells] = kept
        else:
            psi[cells] *= self._no
