"""Shapes and classical bodies, on pymunk."""

from engine.bodies.shapes import Shape

__all__ = ["Shape"]
