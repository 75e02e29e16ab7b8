"""The low-level help that lets LLVM vectorise the kernels and keep them fast."""

import platform
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from engine.wave import grid, hamiltonian

F = TypeVar("F", bound=Callable[..., Any])
Floats = NDArray[np.float32]
Pointer = Any
"""Indexed like an array, but with no wrap-around at negative indices and no reference count."""

LANES = 16
_PAGE = 1024
_X86 = platform.machine().lower() in ("x86_64", "amd64")
_FEATURES: Any = binding.get_host_cpu_features() if _X86 else {}
AVX512 = _FEATURES.get("avx512f", False)
# Before AVX-512, shifting a vector by one lane costs more than reading it again.
CHEAP_SHIFTS = AVX512 or not _X86
# x86's usual floating-point mode, but with denormals as zero. A wave's tails are full of them,
# and each would cost about 100 cycles. ARM needs nothing.
NO_DENORMALS = 0x1F80 | 0x8040
# Not "nnan" or "ninf": a wave that has gone wrong must still look wrong.
_OPTIONS: Any = {"fastmath": {"contract", "reassoc", "arcp", "nsz"}, "error_model": "numpy"}
# No kernel allocates, and counting references to a turn's arrays would make the threads contend.
_OPTIONS["_nrt"] = False
_SOURCES = [*sorted(Path(__file__).parent.glob("*.py")), grid.__file__, hamiltonian.__file__]
_CHECKSUM = zlib.crc32(b"".join(Path(str(source)).read_bytes() for source in _SOURCES))

# On Intel's processors, LLVM uses half of each register unless it is told otherwise.
if AVX512 and numba.config.ENABLE_AVX and numba.config.CPU_FEATURES is None:
    numba.config.CPU_FEATURES = _FEATURES.flatten() + ",-prefer-256-bit"


def kernel(function: F) -> F:
    """Compile a function for Python to call, and keep it on disk if there is a writable folder."""
    # numba files it by name, and would not notice a change in any source but its own.
    function.__qualname__ += f"_{_CHECKSUM:x}"
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(F, numba.njit(nogil=True, **_OPTIONS)(function))


def helper(function: F) -> F:
    """Compile a function into its callers. A kernel never calls a kernel, as numba would run one
    copy of that when it is fresh and another from its cache, and the two round differently.
    """
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """A large `helper` with one caller, which is not compiled by itself first."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def aligned_zeros(count: int, line: int = 0) -> Floats:
    """Zeros that start on that cache line of a page."""
    spare = np.zeros(count + _PAGE, np.float32)
    start = (line * LANES - spare.ctypes.data // 4) % _PAGE
    return spare[start : start + count]


def _pointer(_typing: Any, array: Any, offset: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        start = args[0]
        if isinstance(array, types.Array):
            start = context.make_array(array)(context, builder, start).data
        return builder.gep(start, [args[1]])

    return types.CPointer(array.dtype)(array, types.intp), build  # type: ignore[attr-defined]


def _exchange(_typing: Any, place: Any, _old: Any, _new: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.extract_value(builder.cmpxchg(*args, "seq_cst"), 1)

    return types.boolean(place, types.int64, types.int64), build


def _peek(_typing: Any, place: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load_atomic(args[0], "seq_cst", 8)

    return types.int64(place), build


def _swap_mode(_typing: Any, _mode: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        old, new = (cgutils.alloca_once_value(builder, args[0]) for _ in range(2))
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t])
        for name, slot in (("stmxcsr", old), ("ldmxcsr", new)) if _X86 else ():
            function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.x86.sse.{name}")
            builder.call(function, [builder.bitcast(slot, cgutils.voidptr_t)])
        return builder.load(old)

    return types.uint32(types.uint32), build


pointer: Callable[[NDArray[Any] | Pointer, int], Pointer] = intrinsic(_pointer)
# Atomic: replace an old value by a new one and say whether it was there, and read a value.
exchange: Callable[[Pointer, int, int], bool] = intrinsic(_exchange)
peek: Callable[[Pointer], int] = intrinsic(_peek)
# Set this thread's floating-point mode, and return the old one.
swap_mode: Callable[[int], int] = intrinsic(_swap_mode)
