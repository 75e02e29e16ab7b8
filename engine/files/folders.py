"""Where the bundled data lives: inside the package in a wheel, beside it in a checkout."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _DATA / "assets"
SHADERS = _DATA / "shaders"
EXAMPLE_MODS = _DATA / "examples" / "mods"

HOME_VARIABLE = "QUANTUM_GAMES_HOME"
_APP = "quantum-games"


def _moved() -> Path | None:
    return Path(home).expanduser() if (home := os.environ.get(HOME_VARIABLE)) else None


def config_folder() -> Path:
    return _moved() or platformdirs.user_config_path(_APP, appauthor=False)


def data_folder() -> Path:
    return _moved() or platformdirs.user_data_path(_APP, appauthor=False)
