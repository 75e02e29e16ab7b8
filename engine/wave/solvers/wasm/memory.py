"""The kernels, and numpy's memory laid out for them."""

import ctypes
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.errors import BackendError
from engine.wave.solvers.wasm.build import KERNEL

_MARGIN_ROWS = 2


@cache
def kernels() -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(KERNEL))
    except OSError as error:
        raise BackendError(f"The wasm back end's kernels cannot be loaded: {error}") from None


def stride_of(width: int) -> int:
    return (width + 8) // 8 * 8


def grid(*shape: int, fill: float = 0.0) -> NDArray[np.float32]:
    """An array [..., y, x] that is a view into one padded as vectors.h describes."""
    *layers, height, width = shape
    padded = np.full((*layers, height + 2 * _MARGIN_ROWS, stride_of(width)), fill, np.float32)
    return padded[..., _MARGIN_ROWS:-_MARGIN_ROWS, :width]


class Struct:
    """A C struct of 32-bit integers and pointers, which ctypes passes by its address.

    It keeps alive what it points to. Arrays never move, even when WebAssembly's memory grows.
    """

    def __init__(self, *members: "int | NDArray[Any] | Struct") -> None:
        self._members = members
        self._words = np.array([_word(member) for member in members], np.uint32)
        self._as_parameter_ = _word(self._words)


def _word(member: int | NDArray[Any] | Struct) -> int:
    if isinstance(member, np.ndarray):
        return member.ctypes.data
    return member._as_parameter_ if isinstance(member, Struct) else member
