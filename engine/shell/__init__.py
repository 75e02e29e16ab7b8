"""The window, input, drawing and widgets that the games share."""

from engine.shell.canvas import Canvas
from engine.shell.frame import Frame
from engine.shell.layout import Box
from engine.shell.simple import run_game

__all__ = ["Box", "Canvas", "Frame", "run_game"]
