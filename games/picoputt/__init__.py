"""Minigolf with a wavefunction for a ball."""

from engine import Won
from games.picoputt.api import Round
from games.picoputt.lab.sweeps import sweep
from games.picoputt.lab.units import Units
from games.picoputt.model.bench import Part, Piece
from games.picoputt.model.components import Ball, Club, Course, Hole, Moving, Progress
from games.picoputt.model.events import Detected, Measured, Putted

__all__ = [
    "Ball", "Club", "Course", "Detected", "Hole", "Measured", "Moving", "Part", "Piece",
    "Progress", "Putted", "Round", "Units", "Won", "sweep",
]  # fmt: skip
