"""A register of float32 for kernels.

Left to vectorise a loop itself, LLVM gives up if there are many streams, and otherwise adds tests
and a scalar tail that cost as much as a short row does.
"""

from collections.abc import Callable
from typing import Any

from engine.wave.solvers.cpu.intrinsics import Pointer, defined_in
from engine.wave.solvers.cpu.machine_code import AVX512

WIDTH = 16 if AVX512 else 8

Lanes = Any
"""WIDTH numbers, with +, −, * and /. A plain number stands for itself in every lane."""


def _function(name: str) -> Callable[..., Lanes]:
    function: Callable[..., Lanes] = defined_in("lane_code", name)
    return function


load: Callable[[Pointer, int], Lanes] = _function("load")
store, store_half = _function("store"), _function("store_half")

spread, total = _function("spread"), _function("total")
size_of, rounded, with_sign = _function("size_of"), _function("rounded"), _function("with_sign")
# A number, and the WIDTH − 1 that follow it.
counting = _function("counting")
# The third where the first is less than the second, and the fourth elsewhere.
if_less = _function("if_less")

# Given two registers that lie side by side: the second's left neighbours, and the first's right.
lefts, rights = _function("lefts"), _function("rights")
# These fill the lower half, and `interleaved` puts two such halves together again.
evens, odds, interleaved = _function("evens"), _function("odds"), _function("interleaved")
