"""What systems tell each other and the view."""

from dataclasses import dataclass

from engine.wave.measurement import Outcome
from engine.wave.solvers.protocol import Putt


@dataclass(frozen=True)
class Restarted:
    pass


@dataclass(frozen=True)
class Undone:
    pass


@dataclass(frozen=True)
class Putted:
    putt: Putt


@dataclass(frozen=True)
class Measured:
    outcome: Outcome


@dataclass(frozen=True)
class Detected:
    detector: int
    found: bool
    chance: float
    """Of a yes, just before the question."""


@dataclass(frozen=True)
class Won:
    score: float
