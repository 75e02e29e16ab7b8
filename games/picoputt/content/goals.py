"""What a building puzzle's wave must reach, and must keep away from."""

from dataclasses import dataclass
from typing import Annotated

import esper
import numpy as np
from pydantic import Field as Limits

from engine import Number
from engine.bodies import Shape
from engine.wave import Absorption
from games.picoputt.model.spins import Selective
from games.picoputt.model.workshop import Fitting

Percent = Annotated[Number, Limits(ge=0, le=100)]

# It deepens over so many cells to this rate, which stops a fast wave within about ten.
_RAMP, RATE = 8.0, 1.2


@dataclass
class Catcher(Selective, Shape):
    name: Annotated[str, Limits(max_length=24)] = ""
    """Shown to the player."""
    at_most: Percent = 100.0
    """The percentage of the wave that it may take."""


@dataclass
class Goal(Catcher):
    """Takes the wave that enters it, and makes the level a building puzzle."""

    at_least: Percent = 50.0
    """The percentage that it must take."""
    dud_at_most: Percent = 100.0
    """The percentage that it may take when the bombs are duds."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.at_least > self.at_most:
            raise ValueError(f"at_least, {self.at_least:g}, is above at_most. Lower it")


@dataclass
class Bomb(Catcher):
    """Takes the wave if it is live. A run sends the wave twice: past duds, and past live ones."""


def spawn_catcher(catcher: Catcher) -> int:
    ramp = min(_RAMP, catcher.breadth / 2)
    depth = catcher.profile(lambda distance: np.clip(-distance / ramp, 0, 1) ** 2, 0)
    return esper.create_entity(catcher, Absorption(depth, RATE, only=catcher.chosen))


def bench_entities() -> frozenset[int]:
    """The active world's goals, bombs and parts."""
    return frozenset(e for kind in (Goal, Bomb, Fitting) for e, _ in esper.get_component(kind))


def catchers() -> list[tuple[int, Catcher, str]]:
    """The active world's goals and then its bombs, each with its entity and what to call it."""
    found: list[tuple[int, Catcher, str]] = []
    for kind in (Goal, Bomb):
        members = sorted(esper.get_component(kind), key=lambda each: each[0])
        for number, (entity, catcher) in enumerate(members, 1):
            usual = kind.__name__ + (f" {number}" if len(members) > 1 else "")
            found.append((entity, catcher, catcher.name or usual))
    return found
