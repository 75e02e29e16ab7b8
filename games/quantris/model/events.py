"""What systems tell each other, and the view."""

from dataclasses import dataclass

from engine.circuit.gates import Cell
from games.quantris.model.objectives import Verdict
from games.quantris.model.pieces import Face, Tile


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


@dataclass(frozen=True)
class Cleared:
    blocks: dict[Cell, Face]
    lines: int
    points: int


@dataclass(frozen=True)
class Measured:
    verdict: Verdict
    column: int
    swept: dict[Cell, Face]
    points: int


@dataclass(frozen=True)
class LevelReached:
    level: int


@dataclass(frozen=True)
class BoardChanged:
    """Whatever adds, moves or removes resting blocks emits this."""
