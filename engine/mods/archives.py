"""A pack sent as one .zip file. Only data ever comes out of it."""

import io
import re
import tempfile
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path, PurePosixPath

from engine.errors import FileError, Problem
from engine.files.documents import read_bytes
from engine.files.writing import set_aside, unwritable, write_atomically
from engine.mods.manifests import installed_folders, mods_folder, read_mod
from engine.notices import notify, plain_line

MAX_BYTES = 50_000_000
MAX_FILES = 2_000
_DATA = (".toml", ".png", ".json")
# Hidden files, the folder that macOS adds, and whatever would lead out of the pack.
_PASSED_OVER = re.compile(r"(^|/)(\.[^/]|__MACOSX/)|^/|:")


def read_archive(path: Path) -> bytes:
    return read_bytes(path, MAX_BYTES)


def unpack(name: str, content: bytes, folder: Path) -> dict[PurePosixPath, bytes]:
    """Write a pack's files into a new folder, and return them."""
    files = _files(name, content)
    _write(files, folder)
    return files


def install(name: str, content: bytes) -> Path:
    """Put a pack among the mods, and return its folder. One that it replaces is kept aside."""
    with tempfile.TemporaryDirectory() as trial:
        files = unpack(name, content, Path(trial))
        try:
            identity = read_mod(Path(trial)).manifest.id
        except FileError as error:
            problems = (replace(each, file=f"{name}/mod.toml") for each in error.problems)
            raise FileError(*problems) from None
    for folder in list(installed_folders()):
        if folder.parent == mods_folder() and _identity(folder) == identity:
            if _data_in(folder) == files:
                return folder
            _retire(folder)
    if (folder := mods_folder() / identity).exists():
        _retire(folder)
    _write(files, folder)
    return folder


def _identity(folder: Path) -> str | None:
    try:
        return read_mod(folder).manifest.id
    except FileError:
        return None


def _data_in(folder: Path) -> dict[PurePosixPath, bytes]:
    paths = (path for path in folder.rglob("*") if path.suffix.lower() in _DATA and path.is_file())
    return {PurePosixPath(path.relative_to(folder).as_posix()): path.read_bytes() for path in paths}


def _retire(folder: Path) -> None:
    shelf = mods_folder().with_name("replaced-mods")
    try:
        shelf.mkdir(exist_ok=True)
    except OSError as error:
        raise unwritable(shelf, error) from None
    kept = set_aside(folder, "earlier", shelf)
    notify(f"The pack that was installed under this name is kept in {plain_line(kept)}.")


def _write(files: dict[PurePosixPath, bytes], folder: Path) -> None:
    others = {folder / path: each for path, each in files.items()}
    write_atomically(folder / "mod.toml", others.pop(folder / "mod.toml"), also=others)


def _files(name: str, content: bytes) -> dict[PurePosixPath, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = _members(name, archive.infolist())
            return {path: archive.read(member) for path, member in members.items()}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        cause = f"is not a .zip file that can be read: {plain_line(error)[:200]}."
        raise FileError(Problem(name, cause)) from None


def _members(name: str, listed: list[zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
    if len(listed) > MAX_FILES or sum(each.file_size for each in listed) > MAX_BYTES:
        cause = f"unpacks to more than the limit of {MAX_FILES:,} files or {MAX_BYTES:,} bytes."
        raise FileError(Problem(name, cause))
    # Windows PowerShell writes its own slashes.
    texts = {each.filename.replace("\\", "/"): each for each in listed if not each.is_dir()}
    paths = {PurePosixPath(text): it for text, it in texts.items() if not _PASSED_OVER.search(text)}
    roots = [path.parent for path in paths if path.name == "mod.toml"]
    if len(roots) != 1:
        cause = f"holds {len(roots) or 'no'} mod.toml files, and a pack has one."
        raise FileError(Problem(name, cause))
    inside = {p.relative_to(roots[0]): it for p, it in paths.items() if p.is_relative_to(roots[0])}
    if any(path.parts[0].lower() in ("mod.py", "shaders") for path in inside):
        cause = "holds code, so it is not opened. If you trust it, unzip it and use --mod."
        raise FileError(Problem(name, cause))
    return {path: member for path, member in inside.items() if path.suffix.lower() in _DATA}
