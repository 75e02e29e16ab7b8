"""What systems tell each other and the view."""

from dataclasses import dataclass

from engine.audio.sounds import MEASURE, PUTT
from engine.wave import Outcome, Putt


@dataclass(frozen=True)
class Putted:
    putt: Putt
    sound = PUTT


@dataclass(frozen=True)
class Measured:
    outcome: Outcome
    sound = MEASURE


@dataclass(frozen=True)
class Detected:
    detector: int
    found: bool
    chance: float
    """Of a yes, just before the question."""
