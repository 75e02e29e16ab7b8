"""The low-level help that lets LLVM vectorise the kernels and keep them fast."""

import platform
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Floats = NDArray[np.float32]
Pointer = Any
"""Indexed like an array, but with no wrap-around at negative indices and no reference count."""
Job = tuple[int, ...]
"""The address of a `job` and then its arguments. It is called with a pointer to all of these."""

_PointerType: Any = types.CPointer  # type: ignore[attr-defined]

LANES = 16
_PAGE = 1024
_X86 = platform.machine().lower() in ("x86_64", "amd64")
# Before AVX-512, shifting a vector by one lane costs more than reading it again.
CHEAP_SHIFTS = not _X86 or binding.get_host_cpu_features().get("avx512f", False)
_FLUSH_TO_ZERO = 0x8040
# Not "nnan" or "ninf": a wave that has gone wrong must still look wrong.
_OPTIONS = {
    "fastmath": {"contract", "reassoc", "arcp", "nsz"},
    "error_model": "numpy",
}


def _cached(compiler: Callable[..., Any], function: Callable[..., Any]) -> Any:
    """Compile a function, keeping the result on disk where there is a writable folder."""
    try:
        return compiler(cache=True, **_OPTIONS)(function)
    except RuntimeError:
        return compiler(**_OPTIONS)(function)


def kernel(function: F) -> F:
    """Compile a function for Python to call."""
    return cast(F, _cached(partial(numba.njit, nogil=True), function))


def job(function: Callable[[Pointer], None]) -> Any:
    """Compile a function that has an `address`, so that any thread runs the very same code."""
    return _cached(partial(numba.cfunc, types.void(_PointerType(types.int64))), function)


def helper(function: F) -> F:
    """Compile a function into its callers. Keep it in their file: the cache watches only that."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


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

    return _PointerType(array.dtype)(array, types.intp), build


def _pointer_from_address(item: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(signature.return_type))

    return intrinsic(lambda _typing, address: (_PointerType(item)(address), build))


def _run_job(_typing: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        shape = ir.FunctionType(ir.VoidType(), [args[0].type])
        builder.call(builder.inttoptr(builder.load(args[0]), shape.as_pointer()), args)
        return context.get_dummy_value()

    return types.none(row), build


def _exchange(_typing: Any, place: Any, _old: Any, _new: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.extract_value(builder.cmpxchg(*args, "seq_cst"), 1)

    return types.boolean(place, types.int64, types.int64), build


def _peek(_typing: Any, place: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load_atomic(args[0], "seq_cst", 8)

    return types.int64(place), build


def _widest_vectors(_typing: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        # llvmlite's own `add` knows no attribute with a value.
        set.add(builder.function.attributes, '"prefer-vector-width"="512"')
        return context.get_dummy_value()

    return types.none(), build


def _swap_control(builder: Any, change: Callable[[Any], Any]) -> Any:
    """Rewrite x86's floating-point control word, returning the old one. ARM needs nothing."""
    word = ir.IntType(32)
    if not _X86:
        return word(0)
    slot = cgutils.alloca_once(builder, word)
    shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t])
    store, load = (
        cgutils.get_or_insert_function(builder.module, shape, f"llvm.x86.sse.{name}mxcsr")
        for name in ("st", "ld")
    )
    address = builder.bitcast(slot, cgutils.voidptr_t)
    builder.call(store, [address])
    old = builder.load(slot)
    builder.store(change(old), slot)
    builder.call(load, [address])
    return old


def _flush_denormals(_typing: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        return _swap_control(builder, lambda old: builder.or_(old, old.type(_FLUSH_TO_ZERO)))

    return types.uint32(), build


def _restore_denormals(_typing: Any, saved: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _swap_control(builder, lambda _: args[0])

    return types.uint32(saved), build


pointer: Callable[[NDArray[Any] | Pointer, int], Pointer] = intrinsic(_pointer)
floats_at: Callable[[int], Pointer] = _pointer_from_address(types.float32)
integers_at: Callable[[int], Pointer] = _pointer_from_address(types.int64)
run_job: Callable[[Pointer], None] = intrinsic(_run_job)
# Atomic: replace an old value by a new one and say whether it was there, and read a value.
exchange: Callable[[Pointer, int, int], bool] = intrinsic(_exchange)
peek: Callable[[Pointer], int] = intrinsic(_peek)
# With AVX-512, LLVM uses half of each register unless a function and its callers say otherwise.
widest_vectors: Callable[[], None] = intrinsic(_widest_vectors)
# A wave's tails are full of denormals, and each costs an x86 processor about 100 cycles.
flush_denormals: Callable[[], int] = intrinsic(_flush_denormals)
restore_denormals: Callable[[int], int] = intrinsic(_restore_denormals)
