"""Falling blocks on their side, where each block is a quantum gate."""

from engine.circuit import Circuit
from games.quantris.api import Game
from games.quantris.content.modes import Mode, Unlock
from games.quantris.model import Objective, Shape, Tally
from games.quantris.model.blocks import Piece, Position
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

__all__ = [
    "BoardChanged", "Circuit", "Cleared", "Dropped", "Entered", "Game", "Landed", "LevelReached",
    "Measured", "Mode", "Objective", "Piece", "Position", "Shape", "Steered", "Tally", "Unlock",
]  # fmt: skip
