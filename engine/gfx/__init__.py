"""Drawing, through whatever `Device` the host provides."""

from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Box, Frame, Spot
from engine.gfx.device import Device, Size, Texture
from engine.gfx.glyphs import shorten, text_width, wrap
from engine.gfx.gpu import Gpu
from engine.gfx.shaders import Shader

__all__ = [
    "Box", "Canvas", "Device", "Frame", "Gpu", "Shader", "Size", "Spot", "Texture", "shorten",
    "text_width", "wrap",
]  # fmt: skip
