"""Falling blocks on their side, where each block is a quantum gate."""

from engine.circuit import Circuit
from games.quantris.api import Game
from games.quantris.content.modes import Mode, Unlock
from games.quantris.model.events import Cleared, Landed, Measured
from games.quantris.model.objectives import Objective
from games.quantris.model.shapes import Shape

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
