"""Arrays of vec4 on the GPU, which shaders read as images and write as storage buffers.

Mesa's software renderer is five times slower at writing an image and at reading a buffer.
"""

import ctypes
import sys
from functools import cache
from typing import Any

import moderngl
import numpy as np

from engine.wave.grid import Complex, Real

# The invocations of a workgroup, as in shaders/wave/blocks.glsl.
GROUP = (16, 4)
_LANES = GROUP[0] * GROUP[1]
# The blocks that one invocation of a step takes, as there too.
RUN = 4

_TEXTURE_BUFFER, _RGBA32F, _READ_ONLY = 0x8C2A, 0x8814, 0x88B8


@cache
def _gl(_context: moderngl.Context, name: str) -> Any:
    """A function that moderngl lacks, having no buffer textures. A context may have its own."""
    if sys.platform == "win32":
        library = ctypes.WinDLL("opengl32")
        # A WINFUNCTYPE would refuse any argument. On 64 bits the two call in the same way.
        library.wglGetProcAddress.restype = ctypes.CFUNCTYPE(None)
        # The driver has the functions that came after OpenGL 1.1, and the library has the rest.
        return library.wglGetProcAddress(name.encode()) or library[name]
    # libGL passes each call to the current context, whether GLX or EGL made it.
    return ctypes.CDLL("libGL.so.1")[name]


class Vectors:
    def __init__(self, context: moderngl.Context, count: int, content: bytes = b"") -> None:
        self._context = context
        self._buffer = context.buffer(content or bytes(16 * count))
        self._texture = ctypes.c_uint()
        _gl(context, "glGenTextures")(1, ctypes.byref(self._texture))
        _gl(context, "glBindTexture")(_TEXTURE_BUFFER, self._texture)
        _gl(context, "glTexBuffer")(_TEXTURE_BUFFER, _RGBA32F, self._buffer.glo)

    def bind_to_image(self, unit: int) -> None:
        """Bind the image, and the storage buffer under the same number."""
        _gl(self._context, "glBindImageTexture")(unit, self._texture, 0, 0, 0, _READ_ONLY, _RGBA32F)
        self._buffer.bind_to_storage_buffer(unit)

    def release(self) -> None:
        _gl(self._context, "glDeleteTextures")(1, ctypes.byref(self._texture))
        self._buffer.release()


class Blocks(Vectors):
    """A grid as blocks of 2 × 2 cells, row after row, inside a border."""

    def __init__(self, context: moderngl.Context, size: tuple[int, int]) -> None:
        across, down = ((side + 1) // 2 for side in size)
        self._size, self._pitch = size, across + 2
        self.groups = -(-self._pitch * down // _LANES)
        """So many workgroups visit every block. The last runs on into a deeper border."""
        self._rows = down + 3 + (RUN * _LANES + 1) // self._pitch
        super().__init__(context, self._pitch * self._rows)

    def write(self, cells: Real | float, border: float = 0.0) -> None:
        padded = np.full((2 * self._rows, 2 * self._pitch), border, np.float32)
        padded[2 : 2 + self._size[1], 2 : 2 + self._size[0]] = cells
        # As pairs of cells, so that numpy shuffles half as many items.
        pairs = padded.view(np.int64).reshape(self._rows, 2, self._pitch)
        self._buffer.write(pairs.transpose(0, 2, 1).copy())

    def read(self) -> Real:
        blocks = np.frombuffer(self._buffer.read(), np.float32).reshape(self._rows, -1, 2, 2)
        padded = blocks.transpose(0, 2, 1, 3).reshape(2 * self._rows, -1)
        return padded[2 : 2 + self._size[1], 2 : 2 + self._size[0]]


class Spinors(Vectors):
    """A grid with two complex numbers in each cell, row after row, inside a border of zeros."""

    def __init__(self, context: moderngl.Context, size: tuple[int, int]) -> None:
        self._shape = (size[1] + 2, size[0] + 2, 2)
        super().__init__(context, self._shape[0] * self._shape[1])

    def write(self, cells: Complex | Real) -> None:
        """From [spin, y, x], or from [y, x] with the second left at 0."""
        padded = np.zeros(self._shape, np.complex64)
        padded[1:-1, 1:-1].transpose(2, 0, 1)[: cells.ndim - 1] = cells
        self._buffer.write(padded)

    def read(self) -> Complex:
        padded = np.frombuffer(self._buffer.read(), np.complex64).reshape(self._shape)
        return padded[1:-1, 1:-1].transpose(2, 0, 1)
