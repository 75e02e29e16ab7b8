"""Pieces as plain data: a shape with a face on each block, and where it lies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.circuit import CircuitError, Control, Gate
from engine.circuit.gates import Grid, Symbol
from engine.ecs.field_types import Shared
from games.quantris.model.shapes import Cell, Shape


@dataclass(frozen=True)
class Meter:
    """The face of a block that measures its wire."""


Face = Gate | Control | Meter


class Placement(NamedTuple):
    """Where the corner of a shape's box lies, and which of its states it is in."""

    column: int
    wire: int
    turn: int


@dataclass(frozen=True)
class Tile(Shared):
    """A piece as it is dealt."""

    shape: Shape
    faces: tuple[Face, ...]
    turn: int = 0
    """The state in which it enters."""
    favourite: int | None = None
    """The block that the control aims at when it has two to choose from. Otherwise the first."""
    pinned: int | None = None
    """The wire that it cannot leave."""

    @property
    def is_meter(self) -> bool:
        return isinstance(self.faces[0], Meter)

    def cells(self, where: Placement) -> list[Cell]:
        left, top, turn = where
        return [(left + column, top + wire) for column, wire in self.shape.turns[turn]]

    def blocks(self, where: Placement) -> dict[Cell, Face]:
        return dict(zip(self.cells(where), self.aimed[where.turn], strict=True))

    def symbols(self, where: Placement) -> dict[Cell, Symbol]:
        """What it adds to the circuit."""
        return {at: face for at, face in self.blocks(where).items() if not isinstance(face, Meter)}

    @cached_property
    def aimed(self) -> list[list[Face]]:
        """The faces in each state, with the control pointing at its neighbour in the column."""
        turns = [list(self.faces) for _ in self.shape.turns]
        for block, face in enumerate(self.faces):
            if isinstance(face, Control):
                for turn, cells in enumerate(self.shape.turns):
                    targets = self.shape.targets(block, turn)
                    target = next((each for each in targets if each == self.favourite), targets[0])
                    turns[turn][block] = Control(face.on, cells[target][1] - cells[block][1])
        return turns


def meter(size: int, pinned: int | None = None) -> Tile:
    shape = Shape("meter", (tuple((0, wire) for wire in range(size)),))
    return Tile(shape, (Meter(),) * size, pinned=pinned)


def random_tile(shape: Shape, gates: Sequence[Gate], random: np.random.Generator) -> Tile:
    faces: list[Face] = [gates[index] for index in random.integers(len(gates), size=shape.size)]
    if shape.control is not None:
        faces[shape.control] = Control(int(random.integers(2)), 1)
    return Tile(shape, tuple(faces))


def cornered(cells: Iterable[Cell]) -> list[Cell]:
    """Cells moved so that they touch column 0 and wire 0."""
    cells = list(cells)
    left, top = map(min, zip(*cells, strict=True))
    return [(column - left, wire - top) for column, wire in cells]


def _joined(cells: set[Cell]) -> bool:
    frontier = [cells.pop()]
    while frontier:
        column, wire = frontier.pop()
        beside = cells & {(column + a, wire + b) for a, b in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        cells -= beside
        frontier += beside
    return not cells


def tile_from(grid: Grid, shapes: Iterable[Shape]) -> Tile:
    """The piece that notation shows. It turns if it has a known shape that suits its control."""
    if not grid:
        raise CircuitError("a piece needs at least one gate.")
    faces = dict(zip(cornered(grid), grid.values(), strict=True))
    if not _joined(set(faces)):
        raise CircuitError("a piece's blocks must touch side to side. Split it into two pieces.")
    controls = [(cell, face) for cell, face in faces.items() if isinstance(face, Control)]
    if len(controls) > 1:
        raise CircuitError("a piece has at most one control. Split it into two pieces.")
    rigid = Shape("rigid", (tuple(faces),))
    shape, turn, cells = next(
        (shape, turn, cells)
        for shape in (*shapes, rigid)
        for turn, cells in enumerate(map(cornered, shape.turns))
        if set(cells) == set(faces)
        if all(shape.can_control(cells.index(cell)) for cell, _ in controls)
    )
    aims = (cells.index((column, wire + face.aim)) for (column, wire), face in controls)
    return Tile(shape, tuple(faces[cell] for cell in cells), turn, next(aims, None))
