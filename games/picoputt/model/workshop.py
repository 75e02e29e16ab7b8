"""The Workshop's data: parts, the bag, what lies on the bench, and how a run stands."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Literal, NamedTuple, Self, TypeVar

import numpy as np
from pydantic import Field as Limits

from engine import Number, Point, Sound, Whole
from engine.wave import Real
from engine.wave.grid import Complex
from games.picoputt.model.spins import Selective

PLACE, MOVE, TURN, REMOVE, RUN = "place part", "move part", "turn part", "remove part", "run wave"
COMMANDS = (PLACE, MOVE, TURN, REMOVE, RUN)

Extent = Annotated[Number, Limits(ge=1, le=999)]
Table = TypeVar("Table", bound="Cut")


@dataclass
class Workshop:
    """The rules of a building puzzle, where they are not the usual ones."""

    pegs: Annotated[Whole, Limits(ge=1, le=256)] = 8
    """The cells from peg to peg. A part's centre lies on one."""
    notch: Annotated[Whole, Limits(ge=1, le=180)] = 15
    """The degrees by which a part turns. It divides 180."""
    seconds: Annotated[Number, Limits(ge=0.1, le=60)] = 4.0
    """How long the wave has to arrive."""

    def __post_init__(self) -> None:
        if 180 % self.notch:
            raise ValueError("notch must divide 180, as 5, 15, 45 and 90 do")


@dataclass(kw_only=True)
class Cut(Selective):
    """Which part, and of what size and setting."""

    part: Annotated[str, Limits(examples=["mirror"])]
    """The name of a part, such as `"mirror"`."""
    length: Extent = 80.0
    """Of its long side."""
    thickness: Extent | None = None
    """Across it. Each part has a usual one."""
    setting: Number | None = None
    """Its strength, in the part's own unit. Each part has a usual one."""
    gate: Annotated[str, Limits(max_length=200)] | None = None
    """For a ribbon: any one-wire gate. The usual one is H."""

    def __post_init__(self) -> None:
        self.part = " ".join(self.part.lower().split())


@dataclass(kw_only=True)
class Stock(Cut):
    """Parts of one sort that the player may place."""

    count: Annotated[Whole, Limits(ge=1, le=20)] = 1
    """How many there are."""
    name: Annotated[str, Limits(max_length=40)] = ""
    """For the player and for commands. Without one it is the part's."""

    def __post_init__(self) -> None:
        super().__post_init__()
        usual = f"{self.gate or ''} {self.part}" + (f" for {self.only}" if self.only else "")
        self.name = " ".join(self.name.split() or usual.split())

    def piece(self, at: Point, angle: float) -> "Fitting":
        cut = {key.name: getattr(self, key.name) for key in fields(Cut)}
        return Fitting(at=at, angle=angle, **cut)


@dataclass(kw_only=True)
class Fitting(Cut):
    """A part that is bolted down."""

    at: Point
    angle: Number = 90.0
    """Of its long side, in degrees."""

    def point(self, along: float, across: float = 0.0) -> Point:
        """A point of the course, from the piece's centre. Across is to the left of along."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return (self.at[0] + along * cos - across * sin, self.at[1] + along * sin + across * cos)

    @property
    def ends(self) -> tuple[float, float, float, float]:
        """Its long axis, as a shape's `segment`."""
        return (*self.point(-self.length / 2), *self.point(self.length / 2))


@dataclass(frozen=True)
class Part:
    """Something that a bag can hold. Register it with `mod.add`."""

    name: str
    about: str
    """One line for the player, in which `{setting}` and `{thickness}` are filled in."""
    spawn: Callable[[Fitting], int]
    """Makes one entity for a piece, whose thickness and setting are never None here."""
    thickness: float = 4.0
    setting: float = 0.0
    settings: tuple[float, float] | None = None
    """The least and the greatest setting, if it has one."""
    colour: tuple[float, float, float, float] = (0.85, 0.66, 0.36, 1.0)
    takes: Literal["only", "gate"] | None = field(default=None, kw_only=True)
    """Which of these keys `spawn` reads. A level may give it no other."""
    length: float | None = field(default=None, kw_only=True)
    """For a part that comes in one length."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", " ".join(self.name.lower().split()))

    def completed(self, cut: Table) -> Table:
        thickness = self.thickness if cut.thickness is None else cut.thickness
        setting = self.setting if cut.setting is None else cut.setting
        return replace(cut, length=self.length or cut.length, thickness=thickness, setting=setting)

    def describe(self, cut: Cut) -> str:
        cut, text = self.completed(cut), self.about
        for key in ("setting", "thickness"):
            text = text.replace(f"{{{key}}}", f"{getattr(cut, key):g}")
        return text + (f" It acts on spin {cut.only} alone." if cut.only else "")


@dataclass(frozen=True)
class Parts:
    """Every part by name. It is a resource, since a kind's `spawn` has no `Tick` to ask."""

    named: dict[str, Part]


@dataclass(frozen=True)
class Placed:
    """Marks a piece that came from the bag."""

    name: str


class History(NamedTuple):
    """One way in which the detectors may have answered, waiting for its turn."""

    psi: Complex
    weight: float
    turn: int
    answers: dict[int, bool]


@dataclass
class Sending:
    """One sending of the wave, summed over all its histories."""

    dud: bool = False
    exposure: Real = field(default_factory=lambda: np.zeros((), np.float32))
    """The probability in each cell, added up over the ticks. It is indexed like ψ."""
    shares: dict[int, float] = field(default_factory=dict)
    """What each goal and bomb has taken, by entity."""
    late: float = 0.0
    """What was still on its way when the time ran out."""
    answers: dict[int, bool] = field(default_factory=dict)
    """What the detectors have said in the history that is playing."""
    waiting: list[History] = field(default_factory=list)
    inside: dict[int, float] = field(default_factory=dict)
    """The probability in each detector a tick ago."""


@dataclass
class Bench:
    """The resource that makes a level a building puzzle. Each change or run makes a new one."""

    rules: Workshop
    trials: list[Sending] = field(default_factory=list)
    """So far. With bombs, the first has duds and the second live ones."""
    over: bool = False

    def afresh(self) -> Self:
        return type(self)(self.rules)


@dataclass(frozen=True)
class Built:
    """A piece has been placed, moved, turned or taken away."""

    at: Point
    sound = Sound.chime(19, seconds=0.12)


@dataclass(frozen=True)
class Missed:
    """A run has ended without a win."""

    reason: str
    sound = Sound.chime(3, -2, seconds=0.35)
