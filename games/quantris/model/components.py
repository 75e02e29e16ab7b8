"""What the world holds. A block is an entity with a `Position` and one face: a `Gate`, a
`Control` or a `Meter`. The rest are singletons, and a mode switches a rule on by adding one.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.circuit.gates import Amplitudes
from games.quantris.model.objectives import Objective
from games.quantris.model.pieces import Placement, Tile
from games.quantris.model.shapes import Cell, Shape
from games.quantris.model.stack import Stack

T = TypeVar("T")

# Slow work that pauses every millisecond or so, so that it can be spread over frames.
Work = Generator[None, None, T]

LINE_POINTS = (0, 100, 300, 500, 800)
BLOCK_POINTS = 10


def finish(work: Work[T], after_slice: Callable[[], object] = lambda: None) -> T:
    while True:
        try:
            next(work)
            after_slice()
        except StopIteration as stop:
            result: T = stop.value
            return result


@dataclass
class Position:
    column: int
    wire: int

    @property
    def cell(self) -> Cell:
        return (self.column, self.wire)


@dataclass(frozen=True)
class Piece:
    """All that sets a falling block apart from a resting one."""

    index: int


@dataclass
class Transform:
    """Where a block is drawn, in cells, as it glides after its position."""

    column: float
    wire: float


@dataclass(frozen=True)
class Hidden:
    """Marks a block beyond the right edge."""


@dataclass
class ControlWire:
    """Where the line from a control ends, in cells from the control."""

    columns: float
    wires: float


@dataclass
class Falling:
    """The piece in play. Times are in ticks."""

    tile: Tile
    where: Placement
    deepest: int
    waited: float = 0
    grounded: int = 0
    resets: int = 0
    lifts: int = 0
    landed: bool = False


@dataclass
class Handling:
    """The keys' auto-repeat. Times are in ticks."""

    delay: int = 10
    interval: int = 2
    held: list[str] = field(default_factory=list)
    """The directions that are down. The latest repeats."""
    due: int = 0
    no_drop_until: int = 0


@dataclass
class Deal:
    """The pieces still to come, the meter last, and what it will ask."""

    queue: list[Tile]
    objective: Objective | None = None
    preview: int = 3
    last: bool = False


@dataclass
class Dealing:
    """A deal that is still being checked."""

    work: Work[Deal]


@dataclass
class Tally:
    lines: int = 0
    meters: int = 0
    level: int = 1


@dataclass(frozen=True, eq=False)
class State:
    """The resting blocks and their statevector, as of the last change to the board."""

    stack: Stack
    vector: Amplitudes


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


@dataclass(frozen=True)
class Puzzle:
    path: Path
    source: str
    name: str
    stack: Stack
    tiles: tuple[Tile, ...]
    """The queue, and then the meter."""
    objective: Objective
    task: str
    hint: str
    explanation: str
    solution: tuple[str, ...]
