"""What kernels are written with.

Kernels are compiled once and then read from the disk, so importing this does not import numba.
"""

import importlib
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from engine.wave.solvers.cpu.machine_code import Kernel

F = TypeVar("F", bound=Callable[..., Any])
Floats = NDArray[np.float32]
Pointer = Any
"""Indexed like an array, but with no wrap-around at negative indices and no reference count."""

LANES = 16
_PAGE = 1024
# x86's usual floating-point mode, but with denormals as zero. A wave's tails are full of them,
# and each would cost about 100 cycles. ARM needs nothing.
NO_DENORMALS = 0x1F80 | 0x8040


def _module(name: str) -> Any:
    return importlib.import_module(f"{__package__}.{name}")


class _Deferred:
    """Stands for a function of numba's, which is made only when numba asks about it."""

    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make

    @cached_property
    def _made(self) -> object:
        return self._make()

    @property
    def _numba_type_(self) -> object:
        return _module("compiler").type_of(self._made)

    def __getattr__(self, name: str) -> object:
        # These are how numba finds a function to inline.
        if name in ("targetoptions", "py_func"):
            return getattr(self._made, name)
        raise AttributeError(name)


def defined_in(module: str, name: str) -> Any:
    return _Deferred(lambda: getattr(_module(module), name))


kernel = Kernel


def helper(function: F) -> F:
    """Compile a function into its callers. A kernel never calls a kernel."""
    return cast(F, _Deferred(lambda: _module("compiler").jit(function, forceinline=True)))


def inlined(function: F) -> F:
    """A large `helper` with one caller, which is not compiled by itself first."""
    return cast(F, _Deferred(lambda: _module("compiler").jit(function, inline="always")))


def aligned_zeros(count: int, line: int = 0) -> Floats:
    """Zeros that start on that cache line of a page."""
    spare = np.zeros(count + _PAGE, np.float32)
    start = (line * LANES - spare.ctypes.data // 4) % _PAGE
    return spare[start : start + count]


pointer: Callable[[NDArray[Any] | Pointer, int], Pointer] = defined_in("compiler", "pointer")
# Atomic: replace an old value by a new one and say whether it was there, and read a value.
exchange: Callable[[Pointer, int, int], bool] = defined_in("compiler", "exchange")
peek: Callable[[Pointer], int] = defined_in("compiler", "peek")
# Set this thread's floating-point mode, and return the old one.
swap_mode: Callable[[int], int] = defined_in("compiler", "swap_mode")
