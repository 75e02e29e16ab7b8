"""The singletons that every mode has."""

from dataclasses import dataclass, field

from engine.circuit.gates import Amplitudes
from games.quantris.model.objectives import Objective
from games.quantris.model.pieces import Placement, Tile
from games.quantris.model.slow_work import Work
from games.quantris.model.stack import Stack

LINE_POINTS = (0, 100, 300, 500, 800)
BLOCK_POINTS = 10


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
