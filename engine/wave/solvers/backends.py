"""Choosing a back end. Each is imported only when chosen, as the imports are slow or may fail."""

import importlib.util
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from engine.errors import BackendError, suggest
from engine.wave.grid import Landscape
from engine.wave.solvers.numpy import open_numpy
from engine.wave.solvers.protocol import Solver
from engine.wave.solvers.selfcheck import self_check

if TYPE_CHECKING:
    from engine.wave.solvers.first_start import Compilation

OpenSolver = Callable[[Landscape], Solver]
Size = tuple[int, ...]

_IN_BROWSER = sys.platform == "emscripten"
_compilation: "Compilation | None" = None


def _gl() -> OpenSolver:
    from engine.platform.offscreen.context import COMPUTE_VERSION, current_context, renderer

    context = current_context()
    if context.version_code < COMPUTE_VERSION:
        raise BackendError(
            f"The gl back end needs OpenGL 4.3, and {renderer(context)} offers "
            f"{context.version_code / 100:.1f}. Use the cpu back end (--backend cpu)."
        )
    return _opener(context)


@cache
def _opener(context: Any) -> OpenSolver:
    # One for each context, so that its self-check is remembered.
    from engine.wave.solvers.gl.limits import shortfall
    from engine.wave.solvers.gl.linked_solver import LinkedGlSolver
    from engine.wave.solvers.gl.solver import GlSolver

    linked = partial(LinkedGlSolver, context=context)

    def open_gl(landscape: Landscape) -> Solver:
        if not landscape.links:
            return GlSolver(landscape, context)
        size = landscape.free.shape[::-1]
        if cause := shortfall(context, size, True) or self_check(linked, True):
            message = f"The gl back end cannot run spin or a field, so the processor does: {cause}"
            warnings.warn(message, stacklevel=2)
            return _LOADERS[_without_gpu()[0]]()(landscape)
        return linked(landscape)

    return open_gl


def _compiled(linked: bool = False) -> bool:
    from engine.wave.solvers.cpu.machine_code import is_compiled

    return is_compiled(linked)


def compile_beside(name: str) -> None:
    """If this name means `cpu` and kernels are missing, have another process compile them."""
    global _compilation
    if _IN_BROWSER or _compilation or not (name == "cpu" or (name == "auto" and _gpu_shortfall())):
        return
    # What keeps this from working is reported when the back end is chosen.
    with suppress(ImportError, OSError):
        if importlib.util.find_spec("numba") and not (_compiled() and _compiled(linked=True)):
            from engine.wave.solvers.first_start import Compilation

            _compilation = Compilation()


def awaits_compiler(linked: bool = False) -> bool:
    """Whether letting time pass on `cpu` would now have to wait for that process."""
    return bool(_compilation and _compilation.awaited(linked))


def _numba_fault() -> str:
    """Why numba cannot be loaded. Once it has compiled the kernels, it need not be."""
    try:
        if not (importlib.util.find_spec("numba") and (awaits_compiler() or _compiled())):
            importlib.import_module("numba")
    except (ImportError, OSError) as error:
        return str(error)
    return ""


def _cpu() -> OpenSolver:
    if error := _numba_fault():
        raise BackendError(
            f"The cpu back end needs numba, which cannot be loaded ({error}). "
            "Install it with 'pip install numba', or use --backend numpy."
        )
    from engine.wave.solvers.cpu.solver import compile_kernels, open_cpu

    if _compilation:
        return _open_early
    compile_kernels()
    return open_cpu


def _open_early(landscape: Landscape) -> Solver:
    from engine.wave.solvers.cpu.solver import open_cpu
    from engine.wave.solvers.first_start import StandIn

    waiting = partial(awaits_compiler, bool(landscape.links))
    if waiting():
        return StandIn(landscape, waiting, _open_early)
    # The other process may have failed.
    return open_cpu(landscape) if _without_gpu()[0] == "cpu" else open_numpy(landscape)


def _wasm() -> OpenSolver:
    from engine.wave.solvers.wasm.solver import open_wasm

    return open_wasm


_LOADERS: dict[str, Callable[[], OpenSolver]] = {
    "gl": _gl,
    "cpu": _cpu,
    "wasm": _wasm,
    "numpy": lambda: open_numpy,
}
BACKENDS = ("auto", *_LOADERS)


def _without_gpu() -> tuple[str, str]:
    if error := _numba_fault():
        message = f"numba cannot be loaded ({error}), so the slower numpy back end is used."
        warnings.warn(message, stacklevel=2)
        return "numpy", "numba is missing"
    return "cpu", ""


def _gpu_shortfall() -> str:
    from engine.platform.offscreen.context import COMPUTE_VERSION, current_context, is_software

    if threading.current_thread() is not threading.main_thread():
        return "OpenGL is kept for the main thread"
    try:
        context = current_context()
    except BackendError:
        return "there is no OpenGL"
    if context.version_code < COMPUTE_VERSION:
        return "OpenGL is older than 4.3"
    return "OpenGL is drawn in software" if is_software(context) else ""


def explain_backend(name: str) -> tuple[str, str]:
    """The back end that a name stands for on this machine, and why. It does not compile `cpu`."""
    if name not in BACKENDS:
        raise BackendError(f"There is no back end {name!r}. {suggest(name, BACKENDS)}")
    if _IN_BROWSER and name != "numpy":
        # Settings and replays come from the desktop too, and name its back ends.
        return "wasm", "this is a browser"
    if name == "wasm":
        raise BackendError("The wasm back end runs only in a browser. Use --backend auto.")
    if name in ("cpu", "numpy"):
        return name, "it was asked for"
    shortfall = _gpu_shortfall() if name == "auto" else ""
    if not shortfall:
        if not (shortfall := self_check(_gl())):
            return "gl", "the GPU has OpenGL 4.3" if name == "auto" else "it was asked for"
        message = f"The gl back end does not work here, so the processor is used: {shortfall}"
        warnings.warn(message, stacklevel=2)
    backend, more = _without_gpu()
    return backend, ", and ".join(filter(None, (shortfall, more)))


def choose_backend(name: str, size: Size = ()) -> str:
    """The back end to use, for a grid of this width and height if they are known."""
    if (backend := explain_backend(name)[0]) == "gl" and size:
        from engine.platform.offscreen.context import current_context
        from engine.wave.solvers.gl.limits import shortfall

        if cause := shortfall(current_context(), size):
            message = (
                f"The grid is too large for the gl back end, so the processor is used: {cause}"
            )
            warnings.warn(message, stacklevel=2)
            return _without_gpu()[0]
    return backend


def load_backend(name: str, size: Size = ()) -> OpenSolver:
    """A function that opens solvers. Loading `cpu` takes seconds until its cache is written."""
    return _LOADERS[choose_backend(name, size)]()
