"""The archives that the page downloads and unpacks into Python's file system.

A pack is gzip, which browsers undo themselves, so a host need not compress anything. It holds a
line of JSON that lists each file's path and length, and then their bytes.
"""

import gzip
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from engine.files.writing import write_atomically
from engine.platform.web.build import downloads
from engine.platform.web.build.bytecode import WITH_DOCSTRINGS, WITHOUT_DOCSTRINGS, compile_all

Files = dict[str, bytes]

APP = "/app"
_LIBRARIES = "/lib/python3.14/site-packages"
_NOT_NEEDED = re.compile(
    r"(^|/)(tests|testing|examples|_examples|f2py|_pyinstaller|include)/|^pydantic/(v1/|mypy)|\.data/"
    r"|\.dist-info/|^pymunk/(?!vec2d)"
)
# Tools for a terminal, for servers and for mail.
_NOT_FOR_A_PAGE = re.compile(
    r"(_pyrepl|bdb|cProfile|doctest|ftplib|http|imaplib|mailbox|multiprocessing|optparse|pdb"
    r"|pickletools|poplib|profile|pstats|pydoc|smtplib|socketserver|trace|unittest|wsgiref|xmlrpc)\b"
)
# The editor shows the notes under the fields of kinds, which only the source holds.
_SOURCE_KEPT = re.compile(r"/games/picoputt/(content|model)/|/engine/bodies/")
# The rest of pymunk needs cffi, which has no wheel for the browser.
_PYMUNK = {"pymunk/__init__.py": b"from .vec2d import Vec2d\n"}
_LICENCE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING)", re.IGNORECASE)


def pack(files: Mapping[str, bytes]) -> bytes:
    index = json.dumps([(path, len(content)) for path, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), 6, mtime=0)


def _members(archive: Path) -> Files:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist() if name[-1] != "/"}


def _sources(files: Files) -> Files:
    return {path: text for path, text in files.items() if path.endswith(".py")}


def _sourceless(files: Files, optimisation: int) -> Files:
    compiled = compile_all(_sources(files), optimisation)
    kept = {path: content for path, content in files.items() if path not in compiled}
    return kept | {f"{path}c": code for path, code in compiled.items()}


def _remembered(name: str, make: Callable[[], Files]) -> bytes:
    names = ("packs.py", "bytecode.py", "compile.mjs", "downloads.py", "wheels.txt")
    recipe = [Path(__file__).with_name(each).read_bytes() for each in names]
    folder = downloads.cached(
        f"{name}-{downloads.fingerprint(*recipe)}",
        lambda folder: write_atomically(folder / "pack", pack(make())),
    )
    return (folder / "pack").read_bytes()


def python_pack() -> bytes:
    def make() -> Files:
        folder, library = downloads.pyodide_folder(), io.BytesIO()
        members = _members(folder / "python_stdlib.zip")
        members = {path: it for path, it in members.items() if not _NOT_FOR_A_PAGE.match(path)}
        # Pyodide's own modules read their docstrings.
        own = {path: members.pop(path) for path in list(members) if "pyodide/" in path}
        files = _sourceless(own, WITH_DOCSTRINGS) | _sourceless(members, WITHOUT_DOCSTRINGS)
        with zipfile.ZipFile(library, "w") as archive:
            for path, content in files.items():
                archive.writestr(zipfile.ZipInfo(path), content)
        names = ("pyodide.asm.wasm", "pyodide.asm.mjs")
        return {name: (folder / name).read_bytes() for name in names} | {"lib": library.getvalue()}

    return _remembered("python", make)


def libraries_pack() -> bytes:
    def make() -> Files:
        members = {
            path: content
            for wheel in downloads.wheels()
            for path, content in _members(wheel).items()
            if path.endswith((".py", ".so")) and not _NOT_NEEDED.search(path)
        }
        placed = {f"{_LIBRARIES}/{path}": content for path, content in (members | _PYMUNK).items()}
        return _sourceless(placed, WITHOUT_DOCSTRINGS)

    return _remembered("libraries", make)


def library_licences() -> Iterator[tuple[str, bytes]]:
    for wheel in downloads.wheels():
        yield from (each for each in _members(wheel).items() if _LICENCE.search(each[0]))


def files_in(folder: Path, place: str) -> Files:
    """All but hidden files and caches, by their paths under `place`."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*"))}
    return {
        f"{place}/{inner.as_posix()}": path.read_bytes()
        for inner, path in found.items()
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in inner.parts)
    }


def with_bytecode(files: Files) -> Files:
    result = _sourceless(files, WITH_DOCSTRINGS)
    for path in map(PurePosixPath, filter(_SOURCE_KEPT.search, _sources(files))):
        result[f"{path.parent}/__pycache__/{path.stem}.cpython-314.pyc"] = result.pop(f"{path}c")
        result[str(path)] = files[str(path)]
    return result
