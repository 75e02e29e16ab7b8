"""The ball, the club, the hole, and a round's singletons."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from pydantic import Field as Limits

from engine import TICKS_PER_SECOND, Number, Point, Positive, Whole
from engine.wave import DragRate, Height, Particle
from games.picoputt.model.spins import Spin

FORMAT = 2
TURNS_PER_TICK = 5
TURNS_PER_SECOND = TURNS_PER_TICK * TICKS_PER_SECOND
WINNING_CHANCE = 0.5
MAX_PUTT = 0.8
MAX_CELLS = 2048 * 2048

Side = Annotated[Whole, Limits(ge=8, le=8192)]


@dataclass(frozen=True)
class Course:
    """The keys at the top of a level."""

    format: int = 1
    """The version of this format. `hints`, `best` and `effect` need 2."""
    name: str = ""
    """Shown to the player. Without one it is the file's name."""
    par: Positive | None = None
    """The score to beat."""
    size: tuple[Side, Side] = (385, 257)
    """The grid's width and height in cells, each from 8 to 8192."""
    drag: DragRate = 0.002
    """The rate at which momentum decays."""
    hint: str = ""
    """Shown unasked, before the first stroke: the task, and no spoiler."""
    explanation: str = ""
    """Shown after a win."""
    hints: Annotated[tuple[str, ...], Limits(max_length=9)] = ()
    """Shown one at a time when the player asks: a nudge first, and the answer last."""
    best: Annotated[Number, Limits(ge=0)] | None = None
    """The best known score, which earns the third medal."""
    effect: str = ""
    """The heading under which a win puts the explanation in the notebook."""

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
    spin: Spin | None = field(default=None, kw_only=True)
    """The state of a qubit that it carries. Without one it has none."""

    def __post_init__(self) -> None:
        if max(map(abs, self.momentum)) > math.pi:
            raise ValueError("momentum must lie within ±π, the most that the grid can hold")


@dataclass
class Hole:
    """A well, whose lowest state is the goal."""

    at: Point
    radius: Annotated[Number, Limits(ge=2, le=400)] = 51.4
    depth: Annotated[Height, Limits(gt=0)] = 0.05
    drag: DragRate | None = None
    """The drag inside it, for a sticky cup."""
    spin: Spin | None = field(default=None, kw_only=True)
    """Only this spin counts towards P(win)."""


@dataclass
class Club:
    radius: float


@dataclass
class Moving:
    """Marks a field that never rests. It is no part of the hole's state, and draws itself."""

    speed: float = 0.0
    """Of its fastest point, in cells a second. If that is high, passes are cut to single turns."""


@dataclass
class Blueprint:
    """What a round is laid out from, each time that it starts."""

    spawners: list[Callable[[], int]]
    wave: Particle

    def close(self) -> None:
        self.wave.close()


@dataclass
class Progress:
    """How the current attempt stands."""

    turn: int = 0
    p_win: float = 0.0


@dataclass
class Options:
    """What lasts through a restart."""

    practice: bool = False
    measurement: str = "joint"
    ghost: bool = False
    meters: bool = False


@dataclass
class Series:
    """A row every tenth of a second, by the names in `systems.time_series.COLUMNS`."""

    rows: list[tuple[float, ...]] = field(default_factory=list)

    def checkpoint(self) -> Callable[[], None]:
        return partial(self.rows.__delitem__, slice(len(self.rows), None))
