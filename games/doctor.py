"""`python -m games doctor`: what this machine offers the games, and what it lacks."""

import importlib.metadata
import os
import platform
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from engine import BackendError
from engine.files.folders import HOME_VARIABLE, data_folder
from engine.mods.manifests import mods_folder
from engine.notices import plain
from engine.platform.desktop.speaker import audio_driver
from engine.platform.desktop.window import has_display, load_pyglet
from engine.platform.offscreen.context import current_context, renderer, require_libraries
from engine.saves.settings import settings, settings_path
from engine.wave.solvers.backends import explain_backend

_PACKAGES = ("quantum-games", "esper", "pyglet", "moderngl", "numpy", "numba", "scipy", "pymunk")


def _version(package: str) -> str:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return "not installed"


def _display() -> str:
    require_libraries("X11", "GL")
    return "found" if has_display() else "none, so the games run their demos in text"


def _graphics() -> str:
    context = current_context()
    return f"{renderer(context)}, OpenGL {context.version_code / 100:.1f}"


def _backend() -> str:
    name, reason = explain_backend(settings().backend)
    advice = ". For about 20 times the speed: pip install numba" if "numba" in reason else ""
    return f"{name}, because {reason}{advice}"


def _audio() -> str:
    advice = " With a sound card, on Debian or Ubuntu: sudo apt install libpulse0 libopenal1"
    silent = "no device, so the games are silent." + (advice if sys.platform == "linux" else "")
    return audio_driver(load_pyglet()) or silent


def _place(path: Path) -> str:
    nearest = next(each for each in (path, *path.parents) if each.exists())
    return str(path) if os.access(nearest, os.W_OK) else f"{path} (read-only: set {HOME_VARIABLE})"


def _mods() -> str:
    # It is made here, where people learn of it, so that copying a mod into it works.
    with suppress(OSError):
        mods_folder().mkdir(parents=True, exist_ok=True)
    return _place(mods_folder())


def examine() -> int:
    """Print the report. The exit status is 1 if something that the games need is missing."""
    checks: dict[str, Callable[[], str]] = {
        "python": lambda: f"{platform.python_version()} on {platform.platform()}",
        "packages": lambda: ", ".join(f"{name} {_version(name)}" for name in _PACKAGES),
        "display": _display,
        "graphics": _graphics,
        "back end": _backend,
        "audio": _audio,
        "settings": lambda: _place(settings_path()),
        "data": lambda: _place(data_folder()),
        "mods": _mods,
    }
    status = 0
    for name, check in checks.items():
        try:
            finding = check()
        except BackendError as error:
            finding, status = f"PROBLEM: {error}", 1
        print(plain(f"{name:<9} {finding}"))
    return status
