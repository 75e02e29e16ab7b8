"""The instructions behind `lanes`, for the compiler."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from engine.wave.solvers.cpu.intrinsics import Pointer
from engine.wave.solvers.cpu.lanes import WIDTH, Lanes

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_LanesType = type("LanesType", (types.Type,), {})
_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _shuffle(builder: Any, a: Any, b: Any, picks: Sequence[int]) -> Any:
    """The lanes of `a` and then of `b` are numbered from 0."""
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(picks))(list(picks)))


def _as_lanes(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _LANES:
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_VECTOR(None), number, ir.IntType(32)(0))
    return _shuffle(builder, first, first, [0] * WIDTH)


def _on_lanes(build: Callable[..., Any]) -> Callable[..., Any]:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        given = zip(signature.args, args, strict=True)
        return build(builder, *(_as_lanes(context, builder, *each) for each in given))

    return lower


def _function(count: int, build: Callable[..., Any], result: Any = _LANES) -> Callable[..., Lanes]:
    """A function of so many Lanes, for kernels only."""

    def name(*_args: Lanes) -> Lanes:
        raise NotImplementedError

    typers = {1: lambda a: result, 2: lambda a, b: result, 4: lambda a, b, c, d: result}
    type_callable(name)(lambda _context: typers[count])
    lower_builtin(name, *[types.Any] * count)(_on_lanes(build))
    return name


def _operator(operation: Callable[[Any, Any], Any], name: str) -> None:
    lower = _on_lanes(lambda builder, a, b: getattr(builder, name)(a, b, flags=("contract",)))
    type_callable(operation)(lambda _context: lambda a, b: _LANES if _LANES in (a, b) else None)
    for kinds in ((_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)):
        lower_builtin(operation, *kinds)(lower)


def _call(builder: Any, name: str, *args: Any) -> Any:
    shape = ir.FunctionType(args[0].type, [each.type for each in args])
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.v{WIDTH}f32")
    return builder.call(function, args, fastmath=("reassoc",))


def _picking(count: int, picks: Sequence[int]) -> Callable[..., Lanes]:
    return _function(count, lambda builder, *args: _shuffle(builder, args[0], args[-1], picks))


def _address(builder: Any, start: Any, index: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(start, [index]), vector.as_pointer())


def _load(_typing: Any, start: Any, _index: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_address(builder, args[0], args[1], _VECTOR), align=4)

    return _LANES(start, types.intp), build


def _storing(count: int) -> Callable[[Pointer, int, Lanes], None]:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        value = _shuffle(builder, args[2], args[2], range(count))
        builder.store(value, _address(builder, args[0], args[1], value.type), align=4)

    def store(_typing: Any, start: Any, _index: Any, _value: Any) -> Any:
        return types.void(start, types.intp, _LANES), build

    typed: Callable[[Pointer, int, Lanes], None] = intrinsic(store)
    return typed


_operator(operator.add, "fadd")
_operator(operator.sub, "fsub")
_operator(operator.mul, "fmul")
_operator(operator.truediv, "fdiv")

load: Callable[[Pointer, int], Lanes] = intrinsic(_load)
store, store_half = _storing(WIDTH), _storing(WIDTH // 2)

spread = _function(1, lambda _builder, value: value)
counting = _function(1, lambda builder, first: builder.fadd(first, _VECTOR(list(range(WIDTH)))))
size_of = _function(1, lambda builder, value: _call(builder, "fabs", value))
rounded = _function(1, lambda builder, value: _call(builder, "rint", value))
with_sign = _function(2, lambda builder, value, sign: _call(builder, "copysign", value, sign))
if_less = _function(4, lambda to, a, b, *either: to.select(to.fcmp_ordered("<", a, b), *either))
total = _function(
    1, lambda to, value: _call(to, "vector.reduce.fadd", ir.FloatType()(0), value), types.float32
)

lefts, rights = _picking(2, range(WIDTH - 1, 2 * WIDTH - 1)), _picking(2, range(1, WIDTH + 1))
evens, odds = _picking(1, range(0, 2 * WIDTH, 2)), _picking(1, range(1, 2 * WIDTH, 2))
interleaved = _picking(2, [lane // 2 + lane % 2 * WIDTH for lane in range(WIDTH)])
