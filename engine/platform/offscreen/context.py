"""The process's one OpenGL context: the window's if there is one, or else a hidden one.

So a program that wants a window must open it before it uses the `gl` back end.
"""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import moderngl

from engine.errors import BackendError
from engine.platform.offscreen.renderer_threads import native_threads, spread

COMPUTE_VERSION = 430
DRAWING_VERSION = 330

_PACKAGES = {"GL": "libgl1", "EGL": "libegl1", "X11": "libx11-6"}
_SOFTWARE = ("llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render")

_current: moderngl.Context | None = None
_owner: threading.Thread | None = None
_process = 0
_starting = threading.RLock()


def require_libraries(*names: str) -> None:
    """Name a missing Linux library before some import fails obscurely for lack of it."""
    if sys.platform != "linux":
        return
    for name in names:
        try:
            ctypes.CDLL(f"lib{name}.so.{6 if name == 'X11' else 1}")
        except OSError:
            raise BackendError(
                f"The system library lib{name} is missing. On Debian or Ubuntu: "
                f"sudo apt install {_PACKAGES[name]} libgl1-mesa-dri"
            ) from None


def use_context(context: moderngl.Context | None) -> None:
    global _current, _owner, _process
    _current, _owner, _process = context, threading.current_thread(), os.getpid()


@contextmanager
def starting_driver() -> Iterator[None]:
    """Wrap the making of a context, up to `use_context`, to see which threads are the driver's."""
    before = native_threads()
    yield
    if is_software(current_context()):
        spread(native_threads() - before)


def current_context() -> moderngl.Context:
    with _starting:
        if _current is None:
            with starting_driver():
                use_context(_hidden_context())
    # The driver's threads are not copied, so a call would wait for them for ever.
    if _process != os.getpid():
        raise BackendError(
            "OpenGL does not survive a fork. Use the cpu back end, or spawn the processes."
        )
    if _owner is not threading.current_thread():
        raise BackendError(
            "OpenGL belongs to the thread that first used it. In others, use the cpu back end."
        )
    assert _current is not None
    return _current


def _hidden_context() -> moderngl.Context:
    require_libraries("GL", "EGL")
    settings = {"backend": "egl"} if sys.platform == "linux" else {}
    for version in (COMPUTE_VERSION, DRAWING_VERSION):
        try:
            return moderngl.create_context(version, standalone=True, **settings)  # type: ignore[arg-type]
        except Exception as error:  # glcontext raises nothing more specific.
            reason = error
    raise no_opengl(reason, "libegl-mesa0")


def no_opengl(reason: object, package: str) -> BackendError:
    remedy = {
        "linux": f"; on Debian or Ubuntu: sudo apt install libgl1-mesa-dri {package}",
        "win32": " from its maker's site. A virtual machine needs 3D acceleration turned on.",
    }.get(sys.platform, ".")
    cause = str(reason).strip().partition("\n")[0]
    return BackendError(
        f"OpenGL 3.3 is not available ({cause}). Update the graphics driver{remedy}"
    )


def renderer(context: moderngl.Context) -> str:
    return str(context.info["GL_RENDERER"])


def is_software(context: moderngl.Context) -> bool:
    return any(name in renderer(context).lower() for name in _SOFTWARE)
