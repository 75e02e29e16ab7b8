"""Minigolf with a wavefunction for a ball."""

from games.picoputt.api import Round
from games.picoputt.model.components import Ball, Hole
from games.picoputt.model.events import Detected, Measured, Putted, Won

__all__ = ["Ball", "Detected", "Hole", "Measured", "Putted", "Round", "Won"]
