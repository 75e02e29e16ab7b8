"""How much of the wave is in the cup, and what keeps that part from settling."""

import math
from dataclasses import dataclass
from enum import Enum

import numpy as np

from engine.wave import Real
from engine.wave.grid import Complex, Region
from engine.wave.observables import density, moments
from games.picoputt.model.components import WINNING_CHANCE, Hole

# With less than this in the cup, the player's trouble lies elsewhere.
_WORTH_ADVICE = 0.25
# Unless it has settled: then the ball is split, and the player may be waiting in vain.
_WORTH_NOTICE = 0.1
# The share of what is in the cup that must be in its lowest state, to count as settled.
_SETTLED = 0.8
# With less than this share in the right spin, settling is unlikely to be enough.
_WRONG_SPIN = 0.55
_TINY = 1e-9


class Trouble(Enum):
    """A label, and what would help."""

    FAST = (
        "Too fast",
        "Wait for friction to slow it, or brake it with a putt against its heading.",
    )
    OFF_CENTRE = ("Off centre", "Let it roll down to the flag, or nudge it there.")
    WIDE = ("Too wide", "Wait for friction to gather it, or gamble on a measurement.")
    NARROW = ("Too narrow", "Give it a moment to spread.")
    SWIRLING = ("Swirling", "Friction cannot stop a vortex. Putt with a small club, or measure.")
    RIPPLING = ("Rippling", "Its parts are out of step. Hold Hurry while friction calms it.")
    SPIN = ("Wrong spin", "This cup wants another spin, and friction cannot turn it.")
    TOO_LITTLE = ("Not enough", "Unless more is on its way to the cup, putt again or measure.")


@dataclass(frozen=True)
class CupReading:
    inside: float = 0.0
    """The chance of finding the ball within the rim."""
    trouble: Trouble | None = None


def read_cup(
    psi: Complex, survival: float, target: Real, hole: Hole, whole: Complex | None = None
) -> CupReading:
    """The trouble is whichever fault, if mended, would multiply P(win) the most.

    The overlap with the target is taken as it is, then with the phase made flat, and then with the
    wave also moved to the centre. What is still missing after that is down to its width.
    If `psi` is only the part with the spin that the cup wants, `whole` is all of the wave.
    """
    region = Region.around(hole.at, hole.radius, psi.shape[-2:])
    xs, ys = region.centres()
    disc = (xs - hole.at[0]) ** 2 + (ys - hole.at[1]) ** 2 <= hole.radius**2
    # One layer for each state of a spin.
    part = psi.reshape(-1, *psi.shape[-2:])[(slice(None), *region.cells)] * disc
    weights, goal = density(part), abs(target[region.cells]) * disc
    everything = weights if whole is None else density(whole[..., *region.cells]) * disc
    share, inside = float(weights.sum()), float(everything.sum()) * survival
    if inside < _WORTH_NOTICE or not goal.any():
        return CupReading(inside)
    if share * survival < _WRONG_SPIN * inside:
        return CupReading(inside, Trouble.SPIN if inside >= _WORTH_ADVICE else None)
    part, goal = part / math.sqrt(share), goal / np.linalg.norm(goal)
    now, short = _overlap(part, goal), share * survival < WINNING_CHANCE
    if now >= _SETTLED:
        return CupReading(inside, Trouble.TOO_LITTLE if short else None)
    if inside < _WORTH_ADVICE:
        return CupReading(inside)
    if short and share < now:  # Bringing in the rest gains more than settling this part.
        return CupReading(inside, Trouble.TOO_LITTLE)

    (centre, spread), (middle, ideal) = moments(xs, ys, weights), moments(xs, ys, goal**2)
    size = np.sqrt(weights / share)
    shift = (round(middle[1] - centre[1]), round(middle[0] - centre[0]))
    still, centred = _overlap(size, goal), _overlap(np.roll(size, shift, (0, 1)), goal)
    if still / now > max(centred / still, 1 / centred):
        return CupReading(inside, _motion(part, goal, xs - centre[0], ys - centre[1], now, still))
    if centred / still > 1 / centred:
        return CupReading(inside, Trouble.OFF_CENTRE)
    return CupReading(inside, Trouble.WIDE if sum(spread) > sum(ideal) else Trouble.NARROW)


def _overlap(state: Complex | Real, goal: Real) -> float:
    return float(np.sum(abs((state * goal).sum(axis=(-2, -1))) ** 2)) + _TINY


def _motion(part: Complex, goal: Real, xs: Real, ys: Real, now: float, still: float) -> Trouble:
    across, up = ((part.conj() * np.roll(part, -1, axis)).sum(axis=0) for axis in (-1, -2))
    px, py = np.angle(across.sum()), np.angle(up.sum())
    braked = _overlap(part * np.exp(-1j * px * xs) * np.exp(-1j * py * ys), goal)
    # Angular momentum about the wave's own centre, in units of ħ.
    if braked < still / 4 and abs(np.sum(xs * up.imag - ys * across.imag)) > 0.5:
        return Trouble.SWIRLING
    return Trouble.FAST if braked / now > still / braked else Trouble.RIPPLING
