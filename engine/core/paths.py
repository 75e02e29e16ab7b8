"""Where the bundled data lives: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _DATA / "assets"
SHADERS = _DATA / "shaders"
EXAMPLE_MODS = _DATA / "examples" / "mods"
