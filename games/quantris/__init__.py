"""Falling blocks on their side, where each block is a quantum gate."""

from engine.circuit import Circuit
from games.quantris.api import Game
from games.quantris.content.modes import Mode, Unlock
from games.quantris.model.components import Piece, Position, Tally
from games.quantris.model.events import (
    BoardChanged,
    Cleared,
    Dropped,
    Entered,
    Landed,
    LevelReached,
    Measured,
    Steered,
)
from games.quantris.model.objectives import Objective
from games.quantris.model.shapes import Shape

__all__ = [
    "BoardChanged", "Circuit", "Cleared", "Dropped", "Entered", "Game", "Landed", "LevelReached",
    "Measured", "Mode", "Objective", "Piece", "Position", "Shape", "Steered", "Tally", "Unlock",
]  # fmt: skip
