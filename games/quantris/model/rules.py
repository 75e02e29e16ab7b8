"""The singletons by which a mode switches a rule on."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from games.quantris.model.pieces import Tile
from games.quantris.model.shapes import Shape


@dataclass(frozen=True)
class Gravity:
    seconds_per_column: Callable[[int], float]


@dataclass(frozen=True)
class LockDelay:
    ticks: int = 30
    resets: int = 15


@dataclass(frozen=True)
class Levels:
    meters_each: int = 2


@dataclass
class Bag:
    left: list[Shape] = field(default_factory=list)


@dataclass
class Hold:
    tile: Tile | None = None
    used: bool = False


@dataclass(frozen=True)
class Undoable:
    """Lets moves be taken back."""


@dataclass
class Workbench:
    """The sandbox's piece, the block that the next gate goes on, and the latest shots."""

    tile: Tile
    block: int = 0
    counts: NDArray[np.int64] | None = None
