"""Detectors, which ask whether the ball is in a region."""

from dataclasses import dataclass
from typing import Annotated

import esper
from pydantic import Field as Limits

from engine import NonNegative, Number
from engine.bodies import Shape
from engine.wave import Profile


@dataclass
class Detector(Shape):
    """Asks whether the ball is in its region: every so many seconds, or else when fired."""

    every: Annotated[Number, Limits(ge=1 / 60)] | None = None
    softness: NonNegative = 6.0


@dataclass
class Answer:
    """What a detector covers, and what it last said."""

    region: Profile
    found: bool | None = None


def spawn_detector(detector: Detector) -> int:
    return esper.create_entity(detector, Answer(detector.plateau(detector.softness)))
