"""What goes into a download, beyond the imports that PyInstaller finds by itself."""

import importlib.util
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

# A mod may import any of ours, and the others load their parts by name.
_WHOLE = ("engine", "games", "esper", "pyglet", "glcontext", "joblib")
LEFT_OUT = (
    # Building the site takes pip and a checkout.
    *("games.site", "games.browser", "engine.platform.web"),
    # What the libraries would use if it were installed.
    *("IPython", "dask", "distributed", "matplotlib", "pandas", "psutil", "qiskit", "yaml"),
    *("hypothesis", "mypy", "pygments", "pytest", "rich", "setuptools", "pkg_resources"),
    *("pydantic.mypy", "pydantic.v1", "joblib.test", "joblib.testing", "pyglet.experimental"),
    *("scipy.cluster", "scipy.integrate", "scipy.interpolate", "scipy.io", "scipy.signal"),
    *("scipy.stats", "PIL._avif", "PIL.AvifImagePlugin", "PIL._imagingtk", "PIL.ImageTk"),
    # The parts of Python that are only for developers, or that bring a library of their own.
    *("antigravity", "this", "idlelib", "lib2to3", "distutils", "ensurepip", "venv", "pydoc_data"),
    *("tkinter", "turtle", "turtledemo", "curses", "readline", "dbm", "crypt", "nis"),
    *("ssl", "_ssl", "_hashlib", "msilib"),
)


def _modules_in(package: str) -> Iterator[str]:
    """By its files, since importing pyglet's would need every system's libraries."""
    spec = importlib.util.find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in folder.rglob("*.py"):
        parts = path.relative_to(folder).with_suffix("").parts
        yield ".".join((package, *parts)).removesuffix(".__init__")


def modules() -> list[str]:
    public = (name for name in sys.stdlib_module_names if not name.startswith("_"))
    found = [name for name in public if importlib.util.find_spec(name)]
    found += [name for package in _WHOLE for name in _modules_in(package)]
    unwanted = tuple(f"{name}." for name in LEFT_OUT)
    return sorted(name for name in found if not f"{name}.".startswith(unwanted))


def icon() -> Image.Image:
    """A wave packet, like the site's."""
    picture = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, 1023, 1023), 224, "#0a0e1a")
    for x in np.linspace(-1, 1, 800):
        height = np.cos(7 * x) * np.exp(-2.6 * x * x)
        pen.circle((512 + 410 * x, 580 - 350 * height), 40, "#5ce6b0")
    return picture.reduce(2)
