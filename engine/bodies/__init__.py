"""Shapes and classical bodies, on pymunk."""

from engine.bodies.classical import ClassicalBall
from engine.bodies.shapes import Shape

__all__ = ["ClassicalBall", "Shape"]
