"""A register of float32 for kernels, whose loops have too many streams for LLVM to vectorise."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, models, overload, register_model

from engine.wave.solvers.cpu.intrinsics import AVX512, Pointer

WIDTH = 16 if AVX512 else 8

Lanes = Any
"""WIDTH numbers, with +, − and *."""

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_LANES = type("LanesType", (types.Type,), {})("Lanes")
register_model(type(_LANES))(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _instruction(result: Any, build: Callable[..., Any], *kinds: Any) -> Any:
    return result(*kinds), lambda _context, builder, _signature, args: build(builder, *args)


def _address(builder: Any, start: Any, index: Any) -> Any:
    return builder.bitcast(builder.gep(start, [index]), _VECTOR.as_pointer())


def _load(_typing: Any, start: Any, _index: Any) -> Any:
    def build(builder: Any, *place: Any) -> Any:
        return builder.load(_address(builder, *place), align=4)

    return _instruction(_LANES, build, start, types.intp)


def _store(_typing: Any, start: Any, _index: Any, _value: Any) -> Any:
    def build(builder: Any, first: Any, index: Any, value: Any) -> Any:
        builder.store(value, _address(builder, first, index), align=4)
        return value

    return _instruction(_LANES, build, start, types.intp, _LANES)


def _spread(_typing: Any, _value: Any) -> Any:
    def build(builder: Any, value: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))

    return _instruction(_LANES, build, types.float32)


def _where_less(_typing: Any, _low: Any, _high: Any, _value: Any) -> Any:
    def build(builder: Any, low: Any, high: Any, value: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", low, high), value, _VECTOR(None))

    return _instruction(_LANES, build, _LANES, _LANES, _LANES)


def _define(operation: Callable[[Any, Any], Any], name: str) -> None:
    def typed(_typing: Any, _a: Any, _b: Any) -> Any:
        def build(builder: Any, a: Any, b: Any) -> Any:
            return getattr(builder, name)(a, b, flags=("contract",))

        return _instruction(_LANES, build, _LANES, _LANES)

    apply = intrinsic(typed)
    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _LANES else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")

load: Callable[[Pointer, int], Lanes] = intrinsic(_load)
store: Callable[[Pointer, int, Lanes], Lanes] = intrinsic(_store)
# One number in every lane.
spread: Callable[[Any], Lanes] = intrinsic(_spread)
# The third where the first is less than the second, and 0 elsewhere.
where_less: Callable[[Lanes, Lanes, Lanes], Lanes] = intrinsic(_where_less)
