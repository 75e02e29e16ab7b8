"""Choosing the window's back end, and waiting for it to be ready."""

from collections.abc import Callable

from engine import BackendError
from engine.notices import notify
from engine.saves.settings import settings
from engine.ui import Scene
from engine.ui.loading_screen import Loading
from engine.wave.solvers.backends import choose_backend, load_backend

_COMPILING = "Preparing the solver. The first run compiles it, which takes a few seconds."


def start_solver(asked: str | None, first: Callable[[], Scene]) -> Scene:
    """Lead up to a scene that needs the solver. OpenGL must be ready."""
    if preferred_backend(asked) != "cpu":
        return first()
    return Loading(_COMPILING, lambda: load_backend("cpu"), lambda _: first())


def preferred_backend(asked: str | None) -> str:
    """The back end from the command line, or else from the settings if this machine has it."""
    if asked:
        return choose_backend(asked)
    try:
        return choose_backend(settings().backend)
    except BackendError as error:
        notify(f"{error} The setting is passed over.")
        return choose_backend("auto")
