"""Components, events and plain data."""

from games.quantris.model.components import Deal, Falling, State, Tally
from games.quantris.model.objectives import TOLERANCE, Objective, Verdict
from games.quantris.model.pieces import Face, Meter, Placement, Tile
from games.quantris.model.shapes import Cell, Shape
from games.quantris.model.stack import Board, Puzzle, Stack

__all__ = [
    "TOLERANCE", "Board", "Cell", "Deal", "Face", "Falling", "Meter", "Objective", "Placement",
    "Puzzle", "Shape", "Stack", "State", "Tally", "Tile", "Verdict",
]  # fmt: skip
