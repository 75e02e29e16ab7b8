"""The window, input, drawing and widgets that the games share."""

from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Box, Frame
from engine.ui.plain_game import run_game

__all__ = ["Box", "Canvas", "Frame", "run_game"]
