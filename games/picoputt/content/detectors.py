"""Detectors, which ask whether the ball is in a region."""

from dataclasses import dataclass
from typing import Annotated

import esper
import numpy as np
from pydantic import Field as Limits

from engine import NonNegative, Number
from engine.bodies import Shape
from engine.wave import Profile
from games.picoputt.model.spins import Selective


@dataclass
class Detector(Selective, Shape):
    """Asks whether the ball is in its region: every so many seconds, or else when fired."""

    every: Annotated[Number, Limits(ge=1 / 60)] | None = None
    softness: NonNegative = 6.0


@dataclass
class Answer:
    """What a detector covers, and what it last said."""

    region: Profile
    found: bool | None = None

    @property
    def chance(self) -> Profile:
        """Of a yes, for a ball at each point."""
        region = self.region
        return Profile(lambda x, y: np.sin(np.pi / 2 * region.values(x, y)) ** 2, region.bounds)


def spawn_detector(detector: Detector) -> int:
    region = plateau = detector.plateau(detector.softness)
    if detector.slips_through(detector.softness):
        # The chance of a yes, sin²(π·s / 2), must be the share of the cell that it covers.
        region = Profile(
            lambda x, y: np.asin(np.sqrt(plateau.values(x, y).clip(0, 1))) * 2 / np.pi,
            plateau.bounds,
        )
    return esper.create_entity(detector, Answer(region))
