"""Minigolf with a wavefunction for a ball."""

from engine import Won
from games.picoputt.api import Round
from games.picoputt.lab.sweeps import sweep
from games.picoputt.lab.units import Units
from games.picoputt.model.components import Ball, Club, Course, Hole, Moving, Progress
from games.picoputt.model.events import Detected, Measured, Putted
from games.picoputt.model.workshop import Fitting, Part

__all__ = [
    "Ball",
    "Club",
    "Course",
    "Detected",
    "Fitting",
    "Hole",
    "Measured",
    "Moving",
    "Part",
    "Progress",
    "Putted",
    "Round",
    "Units",
    "Won",
    "sweep",
]  # fmt: skip
