"""The kernels, and numpy arrays laid out for them as vectors.h describes."""

import ctypes
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.errors import BackendError
from engine.wave.phase_drag import level_sizes
from engine.wave.solvers.wasm.build import KERNEL

Floats = NDArray[np.float32]

# An amplitude below this is 0. It is far under FAINTEST, and far enough above the denormals.
LEAST = 1e-28
_MARGIN_ROWS = 2


@cache
def kernels() -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(KERNEL))
    except OSError as error:
        raise BackendError(f"The wasm back end's kernels cannot be loaded: {error}") from None


class Grid:
    """Rows of floats, with their padding."""

    def __init__(self, height: int, width: int, fill: float = 0.0) -> None:
        self.stride = (width + 8) // 8 * 8
        self.padded: Floats = np.full((height + 2 * _MARGIN_ROWS, self.stride), fill, np.float32)
        self.cells = self.padded[_MARGIN_ROWS:-_MARGIN_ROWS, :width]
        self.address: int = self.cells.ctypes.data


class Struct:
    """A C struct whose members are all 32-bit integers or pointers. It keeps what it points to."""

    def __init__(self, *members: "int | Grid | Struct") -> None:
        self._members = members
        words = [each if isinstance(each, int) else each.address for each in members]
        self._words = np.array(words, np.uint32)
        self.address: int = self._words.ctypes.data


class Pyramid(Struct):
    """An array of pyramid.h's `Level`."""

    def __init__(self, height: int, width: int) -> None:
        members: list[int | Grid] = []
        for across, down in level_sizes(width, height):
            rows = (down, down, down // 2 + 1, down // 2 + 1, 3, down)
            gx, gy, dx, dy, lobes, values = (Grid(count, across) for count in rows)
            if not members:
                self.values = values
            members += [across, down, gx.stride, gx, gy, dx, dy, lobes, values]
        super().__init__(*members)
