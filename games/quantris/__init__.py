"""Quantris: falling blocks on their side, where each block is a gate and the stack a circuit."""

from engine.circuit import Circuit
from games.quantris.game import Game

__all__ = ["Circuit", "Game"]
