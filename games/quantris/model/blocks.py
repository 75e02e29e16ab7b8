"""A block is an entity with a `Position` and one face: a `Gate`, a `Control` or a `Meter`."""

from dataclasses import dataclass

from games.quantris.model.shapes import Cell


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
