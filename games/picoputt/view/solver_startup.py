"""Choosing the window's back end, and having it compiled."""

from collections.abc import Callable

from engine import BackendError
from engine.notices import notify
from engine.saves.settings import settings
from engine.ui import Scene
from engine.wave.solvers.backends import choose_backend, compile_beside


def start_solver(asked: str | None, first: Callable[[], Scene]) -> Scene:
    """Open a scene that needs the solver, without waiting for a compiler. OpenGL must be ready."""
    compile_beside(asked or settings().backend)
    return first()


def preferred_backend(asked: str | None) -> str:
    """The back end from the command line, or else from the settings if this machine has it."""
    if asked:
        return choose_backend(asked)
    try:
        return choose_backend(settings().backend)
    except BackendError as error:
        notify(f"{error} The setting is passed over.")
        return choose_backend("auto")
