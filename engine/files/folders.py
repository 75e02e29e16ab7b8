"""Where the bundled data and the user's files live."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import ClassVar

import platformdirs

# The data lies inside the package in a wheel, and beside it in a checkout.
_PACKAGE = Path(__file__).resolve().parent.parent
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _DATA / "assets"
SHADERS = _DATA / "shaders"
EXAMPLE_MODS = _DATA / "examples" / "mods"

IS_DOWNLOAD = hasattr(sys, "_MEIPASS")  # PyInstaller's mark.
PYTHON = "quantum-games" if IS_DOWNLOAD else "python"
"""What a command that is shown to the user begins with."""

HOME_VARIABLE = "QUANTUM_GAMES_HOME"
_APP = "quantum-games"


class Storage:
    """The user's folders. A host that shares them with other programs adds a real lock."""

    def folder(self, config: bool) -> Path:
        if home := os.environ.get(HOME_VARIABLE):
            return Path(home).expanduser()
        usual = platformdirs.user_config_path if config else platformdirs.user_data_path
        return usual(_APP, appauthor=False)

    def lock(self, path: Path) -> AbstractContextManager[object]:
        return nullcontext()

    current: ClassVar["Storage"]


Storage.current = Storage()


def data_folder() -> Path:
    return Storage.current.folder(config=False)
