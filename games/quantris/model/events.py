"""What systems tell each other, and the view."""

from dataclasses import dataclass

from engine import Sound
from engine.audio.sounds import CLEAR, DROP, FOUR_LINES, MEASURE
from games.quantris.model.objectives import Verdict
from games.quantris.model.pieces import Face, Tile
from games.quantris.model.shapes import Cell


@dataclass(frozen=True)
class Entered:
    tile: Tile


@dataclass(frozen=True)
class Steered:
    """The player moved or turned the piece."""

    action: str


@dataclass(frozen=True)
class Dropped:
    cells: list[Cell]
    distance: int


@dataclass(frozen=True)
class Landed:
    tile: Tile
    cells: dict[int, Cell]
    """By entity, before any line clears."""
    sound = DROP


@dataclass(frozen=True)
class Cleared:
    blocks: dict[Cell, Face]
    lines: int
    points: int

    @property
    def sound(self) -> Sound:
        return FOUR_LINES if self.lines >= 4 else CLEAR


@dataclass(frozen=True)
class Measured:
    verdict: Verdict
    column: int
    swept: dict[Cell, Face]
    points: int
    sound = MEASURE


@dataclass(frozen=True)
class LevelReached:
    level: int


@dataclass(frozen=True)
class BoardChanged:
    """Whatever adds, moves or removes resting blocks emits this."""
