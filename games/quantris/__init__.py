"""Falling blocks on their side, where each block is a quantum gate."""

from engine.circuit import Circuit
from games.quantris.events import Cleared, Landed, Measured
from games.quantris.game import Game
from games.quantris.modes import Mode, Unlock
from games.quantris.objectives import Objective
from games.quantris.shapes import Shape

__all__ = [
    "Circuit",
    "Cleared",
    "Game",
    "Landed",
    "Measured",
    "Mode",
    "Objective",
    "Shape",
    "Unlock",
]
