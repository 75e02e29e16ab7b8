"""The ball, the club, the hole, and a round's singletons."""

import math
from dataclasses import dataclass, field
from typing import Annotated

import esper
from pydantic import Field as Limits

from engine import Point
from engine.bodies.classical import ClassicalBall
from engine.ecs.tick import TICKS_PER_SECOND
from engine.ecs.values import Number, Positive, Whole
from engine.wave.grid import MAX_POTENTIAL, Complex, Mask, Real
from engine.wave.terrain import MAX_DRAG

FORMAT = 1
TURNS_PER_TICK = 5
TURNS_PER_SECOND = TURNS_PER_TICK * TICKS_PER_SECOND
WINNING_CHANCE = 0.5
MAX_PUTT = 0.8
MAX_CELLS = 2048 * 2048

Side = Annotated[Whole, Limits(ge=8, le=8192)]
DragRate = Annotated[Number, Limits(ge=0, le=MAX_DRAG)]
Height = Annotated[Number, Limits(ge=-MAX_POTENTIAL, le=MAX_POTENTIAL)]


@dataclass(frozen=True)
class Course:
    """The keys at the top of a level."""

    format: int = FORMAT
    name: str = ""
    par: Positive | None = None
    size: tuple[Side, Side] = (385, 257)
    drag: DragRate = 0.002
    hint: str = ""
    explanation: str = ""

    def __post_init__(self) -> None:
        if (cells := self.size[0] * self.size[1]) > MAX_CELLS:
            raise ValueError(f"size has {cells:,} cells, and the limit is {MAX_CELLS:,}")

    @property
    def club_radii(self) -> tuple[float, float]:
        return (0.1 * min(self.size), 0.4 * max(self.size))

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.size[0] and 0 <= point[1] < self.size[1]


@dataclass
class Ball:
    """Where the wave starts."""

    at: Point
    sigma: Annotated[Number, Limits(ge=1, le=200)] = 5.452
    """The standard deviation of its density, which is also the blur of a measurement."""
    momentum: Point = (0.0, 0.0)

    def __post_init__(self) -> None:
        if max(map(abs, self.momentum)) > math.pi:
            raise ValueError("momentum must lie within ±π, the most that the grid can hold")


@dataclass
class OnTee:
    """Marks a ball whose wave has yet to be made."""


@dataclass
class Hole:
    """A well, whose lowest state is the goal."""

    at: Point
    radius: Annotated[Number, Limits(ge=2, le=400)] = 51.4
    depth: Annotated[Height, Limits(gt=0)] = 0.05
    drag: DragRate | None = None
    """The drag inside it, for a sticky cup."""


@dataclass
class HoleState:
    """The goal as a wavefunction, with the surroundings for which it was computed."""

    state: Real | None = None
    terrain: object = None
    surroundings: tuple[object, Real, Mask] | None = None


@dataclass
class Club:
    radius: float


@dataclass
class Ghost:
    ball: ClassicalBall


@dataclass
class Moving:
    """Marks a field that never rests, and so is no part of the hole state's Hamiltonian."""


def moving_entities() -> frozenset[int]:
    return frozenset(entity for entity, _ in esper.get_component(Moving))


@dataclass
class Progress:
    """How the current attempt stands."""

    score: float = 0.0
    turn: int = 0
    p_win: float = 0.0
    won: bool = False


@dataclass
class Options:
    """What lasts through a restart."""

    practice: bool = False
    measurement: str = "joint"
    ghost: bool = False
    meters: bool = False


@dataclass
class Series:
    """A row every tenth of a second, by the names in `systems.history.COLUMNS`."""

    rows: list[tuple[float, ...]] = field(default_factory=list)


@dataclass
class Snapshot:
    psi: Complex
    survival: float
    progress: Progress
    ghost: tuple[Point, Point] | None


@dataclass
class Undo:
    snapshots: list[Snapshot] = field(default_factory=list)
