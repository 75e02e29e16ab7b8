"""Choosing a back end. Each is imported only when chosen, as the imports are slow or may fail."""

import importlib
import warnings
from collections.abc import Callable
from functools import partial

from engine.core.errors import BackendError, suggest
from engine.wave.grid import Landscape
from engine.wave.reference import NumpySolver
from engine.wave.solver import Solver

OpenSolver = Callable[[Landscape], Solver]


def _gl() -> OpenSolver:
    from engine.shell.context import COMPUTE_VERSION, current_context, renderer
    from engine.wave.gl.solver import GlSolver

    context = current_context()
    if context.version_code < COMPUTE_VERSION:
        raise BackendError(
            f"The gl back end needs OpenGL 4.3, and {renderer(context)} offers "
            f"{context.version_code / 100:.1f}. Use the cpu back end (--backend cpu)."
        )
    return partial(GlSolver, context=context)


def _cpu() -> OpenSolver:
    try:
        importlib.import_module("numba")
    except (ImportError, OSError) as error:
        raise BackendError(
            f"The cpu back end needs numba, which cannot be loaded ({error}). "
            "Install it with 'pip install numba', or use --backend numpy."
        ) from None
    from engine.wave.cpu.solver import CpuSolver, compile_kernels

    compile_kernels()
    return CpuSolver


_LOADERS: dict[str, Callable[[], OpenSolver]] = {
    "gl": _gl,
    "cpu": _cpu,
    "numpy": lambda: NumpySolver,
}
BACKENDS = ("auto", *_LOADERS)


def has_fast_gpu() -> bool:
    from engine.shell.context import COMPUTE_VERSION, current_context, is_software

    try:
        context = current_context()
    except BackendError:
        return False
    return context.version_code >= COMPUTE_VERSION and not is_software(context)


def choose_backend(name: str) -> str:
    """The back end that a name stands for on this machine. It compiles nothing."""
    if name not in BACKENDS:
        raise BackendError(f"There is no back end {name!r}. {suggest(name, BACKENDS)}")
    if name != "auto":
        return name
    if has_fast_gpu():
        return "gl"
    try:
        importlib.import_module("numba")
    except (ImportError, OSError) as error:
        warnings.warn(
            f"numba cannot be loaded ({error}), so the slower numpy back end is used.", stacklevel=2
        )
        return "numpy"
    return "cpu"


def load_backend(name: str) -> OpenSolver:
    """A function that opens solvers. Loading `cpu` takes seconds until its cache is written."""
    return _LOADERS[choose_backend(name)]()
