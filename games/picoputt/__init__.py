"""Minigolf with a wavefunction for a ball."""

from games.picoputt.components import Ball, Hole
from games.picoputt.events import Detected, Measured, Putted, Won
from games.picoputt.round import Round

__all__ = ["Ball", "Detected", "Hole", "Measured", "Putted", "Round", "Won"]
