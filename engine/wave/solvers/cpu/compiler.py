"""Compiling a kernel to machine code. Only this and `lane_code` import numba, which is slow."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from engine.errors import BackendError
from engine.wave.solvers.cpu.machine_code import AVX512, ENTRY, FEATURES, X86, target_machine

# Not "nnan" or "ninf": a wave that has gone wrong must still look wrong.
_OPTIONS: Any = {"fastmath": {"contract", "reassoc", "arcp", "nsz"}, "error_model": "numpy"}
# No kernel allocates, and nothing of numba's is there when one runs.
_OPTIONS |= {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

if AVX512 and numba.config.CPU_FEATURES is None:
    numba.config.CPU_FEATURES = FEATURES


def jit(function: Callable[..., Any], **options: object) -> Any:
    return numba.njit(**_OPTIONS, **options)(function)


def type_of(function: object) -> Any:
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(function)


def object_code(function: Callable[..., Any], args: tuple[Any, ...], kinds: list[str]) -> bytes:
    """An object file for arguments like these, which must come to parameters of these kinds."""
    compiled, signature = jit(function), tuple(map(numba.typeof, args))
    compiled.compile(signature)
    module = binding.parse_assembly(compiled.inspect_llvm(signature))
    entry = module.get_function(compiled.overloads[signature].fndesc.llvm_func_name)
    entry.name = ENTRY
    # Either fault would end the process with no message.
    found = ["ptr" if each.type.is_pointer else str(each.type) for each in entry.arguments]
    wanted = [each.name for each in module.functions if each.is_declaration]
    if found[2:] != kinds or any(name.startswith(("numba", "NRT", "Py")) for name in wanted):
        raise BackendError(
            f"numba {numba.__version__} has compiled {function.__name__} in a form that cannot be "
            "called. Install an older numba, or use --backend numpy."
        )
    return bytes(target_machine().emit_object(module))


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
        for name, slot in (("stmxcsr", old), ("ldmxcsr", new)) if X86 else ():
            function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.x86.sse.{name}")
            builder.call(function, [builder.bitcast(slot, cgutils.voidptr_t)])
        return builder.load(old)

    return types.uint32(types.uint32), build


pointer = intrinsic(_pointer)
exchange = intrinsic(_exchange)
peek = intrinsic(_peek)
swap_mode = intrinsic(_swap_mode)
