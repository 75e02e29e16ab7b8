"""Shapes, and the Super Rotation System turned a quarter so that "down" is left."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import ModError
from engine.ecs.field_types import Shared

# A column, then a wire.
Cell = tuple[int, int]
# For each clockwise turn from state 0 on, the shifts to try after staying put. They are written
# as upright SRS gives them, (x, y): its x is our wire, and its y our column.
Kicks = Sequence[Sequence[tuple[int, int]]]

KICKS: Kicks = (
    ((-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((1, 0), (1, -1), (0, 2), (1, 2)),
    ((1, 0), (1, 1), (0, -2), (1, -2)),
    ((-1, 0), (-1, -1), (0, 2), (-1, 2)),
)


@dataclass(frozen=True, eq=False)
class Shape(Shared):
    """`turns` lists the blocks' cells in each state, clockwise. A block keeps its index."""

    name: str
    turns: tuple[tuple[Cell, ...], ...]
    control: int | None = None
    """The block that is dealt as a control."""
    kicks: Kicks = ()

    def __post_init__(self) -> None:
        if len({len(set(cells)) for cells in self.turns}) != 1 or not self.turns[0]:
            raise ModError(f"The shape '{self.name}' needs the same blocks in every turn.")
        if self.kicks and len(self.kicks) != len(self.turns):
            raise ModError(f"The shape '{self.name}' needs one row of kicks for each turn.")
        if self.control is not None and not self.can_control(self.control):
            raise ModError(
                f"The control of the shape '{self.name}' needs a neighbour in its own column "
                "in every turn."
            )

    @classmethod
    def of(cls, name: str, *cells: Cell, control: int | None = None) -> "Shape":
        """Blocks at (x, y), which turn within the smallest square about them and kick as T does."""
        side = 1 + max((max(cell) for cell in cells), default=0)
        return cls(name, turning(side, *cells), control, KICKS)

    @property
    def size(self) -> int:
        return len(self.turns[0])

    def targets(self, block: int, turn: int) -> list[int]:
        """The blocks directly above and below one."""
        cells = self.turns[turn]
        column, wire = cells[block]
        return [i for i, cell in enumerate(cells) if cell[0] == column and abs(cell[1] - wire) == 1]

    def can_control(self, block: int) -> bool:
        turns = range(len(self.turns))
        return block in range(self.size) and all(self.targets(block, turn) for turn in turns)

    def shifts(self, turn: int, way: int) -> list[Cell]:
        """The shifts to try on turning from a state: 1 is clockwise, and -1 anticlockwise."""
        row = self.kicks[turn if way > 0 else turn - 1] if self.kicks else ()
        return [(0, 0), *((way * y, way * x) for x, y in row)]


def turning(box: int, *cells: Cell) -> tuple[tuple[Cell, ...], ...]:
    """The four states of blocks that turn within a square of `box` cells."""
    turns = [cells]
    for _ in range(3):
        turns.append(tuple((box - 1 - wire, column) for column, wire in turns[-1]))
    return tuple(turns)
