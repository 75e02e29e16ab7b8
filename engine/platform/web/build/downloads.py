"""Pyodide and the wheels for it: pinned, fetched by the user's own npm and pip, and cached."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs

from engine.errors import EngineError
from engine.files.writing import unwritable

PYODIDE = "pyodide@314.0.8"
_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_WHEELS = Path(__file__).with_name("wheels.txt")
_TARGET = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
CACHE_VARIABLE = "QUANTUM_GAMES_CACHE"


def cache_folder() -> Path:
    usual = platformdirs.user_cache_path("quantum-games", appauthor=False)
    return Path(os.environ.get(CACHE_VARIABLE) or usual).absolute() / "web"


def fingerprint(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


def node_tool(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise EngineError(
        f"Building the site needs {name}. Install Node.js 18 or later, with npm: on Debian or "
        "Ubuntu `apt install nodejs npm`, on macOS `brew install node`, "
        "and on Windows `winget install OpenJS.NodeJS`."
    )


def run_tool(purpose: str, command: Sequence[str | Path], folder: Path) -> None:
    print(f"{purpose}…", file=sys.stderr)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = [line[:300] for line in (done.stderr or done.stdout).strip().splitlines()[-8:]]
        raise EngineError("\n".join([f"{purpose} failed:", *said]))


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """A folder of the cache. It appears whole or not at all, even with two builds at once."""
    folder = cache_folder() / name
    try:
        if not folder.is_dir():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                (draft := Path(scratch, name)).mkdir()
                fill(draft)
                draft.rename(folder)
    except OSError as error:
        if not folder.is_dir():
            raise unwritable(folder, error) from None
    return folder


def pyodide_folder() -> Path:
    """It holds `pyodide.mjs` and the rest of npm's package."""

    def fill(folder: Path) -> None:
        run_tool(f"Downloading {PYODIDE}", [node_tool("npm"), "pack", PYODIDE], folder)
        (archive,) = folder.iterdir()
        if hashlib.sha256(archive.read_bytes()).hexdigest() != _PYODIDE_SHA256:
            raise EngineError(f"npm gave a {PYODIDE} whose checksum is not the pinned one.")
        with tarfile.open(archive) as package:
            for member in package:
                if stream := package.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(stream.read())
        archive.unlink()

    return cached(PYODIDE, fill)


def wheels() -> list[Path]:
    def fill(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]
        run_tool("Downloading the libraries", [*pip, *_TARGET, "-r", _WHEELS], folder)

    return sorted(cached(f"wheels-{fingerprint(_WHEELS.read_bytes())}", fill).glob("*.whl"))
