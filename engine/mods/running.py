"""Running a mod's Python, and naming the file and line when it fails."""

import importlib.util
import sys
import threading
import traceback
import zlib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import esper

from engine.ecs.registry import Mod
from engine.errors import CommandError, EngineError, ModError
from engine.mods.manifests import Found
from engine.notices import notify

_PREFIX = "_quantum_mod_"
_ids: dict[Path, str] = {}
# Another thread must not find a module that is half run.
_importing = threading.RLock()


def blame(error: BaseException) -> ModError | None:
    """The error in a mod's name, if it passed through that mod's code."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    for file, line in reversed(places):
        for folder, name in _ids.copy().items():
            if Path(file).is_relative_to(folder):
                text = error.msg if isinstance(error, SyntaxError) else error
                what = text if isinstance(error, EngineError) else f"{type(error).__name__}: {text}"
                return ModError(f"Mod '{name}' failed at {file}:{line}: {what}")
    return None


def _in_its_name(found: Found, error: BaseException) -> ModError:
    file = found.folder / "mod.py"
    return blame(error) or ModError(f"Mod '{found.manifest.id}' failed in {file}: {error}")


def run_setup(found: Found, mod: Mod) -> None:
    file = found.folder / "mod.py"
    if not file.exists():
        return
    _ids[found.folder] = found.manifest.id
    try:
        with _importing:
            module = _import(file)
        if not callable(setup := getattr(module, "setup", None)):
            raise ModError("it has no function setup(mod).")
        setup(mod)
    except (Exception, SystemExit) as error:
        raise _in_its_name(found, error) from error


def _import(file: Path) -> Any:
    # Once for each state of the file, so that its classes are the same in every registry.
    name = f"{_PREFIX}{zlib.crc32(bytes(file) + file.read_bytes()):08x}"
    if name not in sys.modules:
        # As a package, so that it can import its own files with `from . import`.
        spec = importlib.util.spec_from_file_location(
            name, file, submodule_search_locations=[str(file.parent)]
        )
        assert spec is not None
        sys.modules[name] = module = importlib.util.module_from_spec(spec)
        try:
            # Not from cached bytecode, which misses an edit made within the same second.
            exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


class Guard:
    """Wraps what a mod registers. If it is `forgiving`, a failure stops it in that world."""

    def __init__(self, found: Found, forgiving: bool) -> None:
        self._found, self._forgiving = found, forgiving
        self.failure = ""
        self._stopped_in: set[str] = set()

    def __call__(
        self, function: Callable[..., Any], otherwise: Callable[..., Any] | None
    ) -> Callable[..., Any]:
        """`otherwise` stands in for the function afterwards. Without one, it always raises."""

        @wraps(function)
        def guarded(*args: Any) -> Any:
            if otherwise and esper.current_world in self._stopped_in:
                return otherwise(*args)
            try:
                return function(*args)
            except CommandError:
                raise
            except Exception as error:
                named = _in_its_name(self._found, error)
                if not (otherwise and self._forgiving):
                    raise named from error
                self.failure = str(named)
                self._stopped_in.add(esper.current_world)
                notify(f"{named}\nThis round goes on without it.")
                return otherwise(*args)

        return guarded
