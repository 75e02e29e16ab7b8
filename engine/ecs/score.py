"""How a round stands, and the events that mark its course. Every game has these."""

import math
import numbers
from dataclasses import dataclass
from typing import Any

from engine.audio.sounds import FAILURE, WIN


@dataclass(slots=True)
class Score:
    points: float = 0
    won: bool = False
    lost: bool = False
    reason: str = ""
    """Why it was won or lost, where that needs saying."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "points":
            if not (isinstance(value, numbers.Real) and math.isfinite(value)):
                raise ValueError(f"A score must be a finite number, not {value!r}.")
            # Not one of numpy's, which JSON cannot hold.
            value = int(value) if isinstance(value, numbers.Integral) else float(value)
        object.__setattr__(self, name, value)

    @property
    def over(self) -> bool:
        return self.won or self.lost


@dataclass(frozen=True)
class Started:
    """A round has begun, or begun again."""


@dataclass(frozen=True)
class Undone:
    """The world has gone back to its last checkpoint."""


@dataclass(frozen=True)
class Won:
    score: float
    reason: str = ""
    sound = WIN


@dataclass(frozen=True)
class Lost:
    score: float
    reason: str = ""
    sound = FAILURE
