"""Falling blocks on their side, where each block is a quantum gate."""

from engine.circuit import Circuit
from games.quantris.api import Game
from games.quantris.content.modes import Mode, Unlock
from games.quantris.model import Objective, Shape, Tally
from games.quantris.model.arcade import Chained, LifeLost, Lives, Reacted, Sampled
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
from games.quantris.model.versus import ErrorsComing, ErrorsLanded, ErrorsSent

__all__ = [
    "BoardChanged", "Chained", "Circuit", "Cleared", "Dropped", "Entered", "ErrorsComing",
    "ErrorsLanded", "ErrorsSent", "Game", "Landed", "LevelReached", "LifeLost", "Lives", "Measured",
    "Mode", "Objective", "Piece", "Position", "Reacted", "Sampled", "Shape", "Steered", "Tally",
    "Unlock",
]  # fmt: skip
