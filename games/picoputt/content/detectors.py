"""Detectors, which ask whether the ball is in a region."""

from dataclasses import dataclass
from typing import Annotated

import esper
from pydantic import Field as Limits

from engine.bodies import Shape
from engine.ecs.values import NonNegative, Number
from engine.wave.grid import Real


@dataclass
class Detector(Shape):
    """Asks whether the ball is in its region: every so many seconds, or else when fired."""

    every: Annotated[Number, Limits(ge=1 / 60)] | None = None
    softness: NonNegative = 6.0


@dataclass
class Answer:
    """What a detector last said."""

    found: bool | None = None


@dataclass
class Coverage:
    """How far each cell is inside a detector, from 0 to 1. It is painted at the first question."""

    inside: Real | None = None


def spawn_detector(detector: Detector) -> int:
    return esper.create_entity(detector, Answer(), Coverage())
