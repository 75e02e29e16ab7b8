"""Writing the user's files, so that a crash, a full disk or a second game loses nothing."""

import errno
import itertools
import os
import re
import secrets
import stat
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from engine.errors import FileError, Problem

_DRAFT = ".quantum-games-"
# On Windows a virus scanner or an indexer holds a new file for a moment. These are seconds.
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)
# Windows takes these for devices, in any folder and with any suffix.
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(?=\.|$)", re.IGNORECASE)


class NameTakenError(FileError):
    """A file that was to be new exists already."""


class ReadOnlyError(FileError):
    """The file is protected, though another name in its folder may do."""


def unwritable(path: Path, error: OSError | ValueError) -> FileError:
    reason = getattr(error, "strerror", None) or error
    return FileError(Problem(str(path), f"cannot be written: {reason}."))


def write_atomically(
    path: Path, content: bytes, *, replace: bool = True, also: Mapping[Path, bytes] | None = None
) -> None:
    """Whatever happens, the file holds its old content or the new.

    Without `replace` its name must be free. The files in `also` belong with it, and none of
    them changes before all are on the disk.
    """
    files = {path: content, **(also or {})}
    drafts: dict[Path, Path] = {}
    try:
        targets = {}
        for path in files:
            targets[path] = _replaceable(path) if replace else _free(path)
        for path, target in targets.items():
            drafts[path] = target.with_name(f"{_DRAFT}{secrets.token_hex(6)}.tmp")
            _fill(drafts[path], files[path])
        for path, target in targets.items():
            while not _publish(drafts[path], target, replace):
                _fill(drafts[path], files[path])
    except (OSError, ValueError) as error:
        if isinstance(error, FileExistsError) and os.path.lexists(path) and not replace:
            raise _taken(path) from None
        raise unwritable(path, error) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError, ValueError):
                draft.unlink()
    clear_drafts(target.parent)


def read_only(path: Path) -> bool:
    # An administrator has access to everything, but the mark still says what the owner wants.
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def _replaceable(path: Path) -> Path:
    # Through a link to the file itself, so that the link survives.
    target = Path(os.path.realpath(path))
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(target.stat().st_mode):
            raise FileError(Problem(str(path), "cannot be written: it is a folder or a device."))
        if read_only(target):
            cause = "is read-only. Choose another name, or make it writable."
            raise ReadOnlyError(Problem(str(path), cause))
    return target


def _free(path: Path) -> Path:
    if path.name.casefold() in _names(path.parent):
        raise _taken(path)
    return path


def _taken(path: Path) -> NameTakenError:
    return NameTakenError(Problem(str(path), "exists already. Choose another name."))


def _fill(draft: Path, content: bytes) -> None:
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _publish(draft: Path, target: Path, replace: bool) -> bool:
    """False if another game has cleared the draft away."""
    try:
        if not replace:
            _create(draft, target)
            return True
        if target.exists():
            with suppress(PermissionError):  # Memory sticks keep no permissions.
                draft.chmod(target.stat().st_mode)
        _rename(draft, target)
    except FileNotFoundError:
        if draft.exists():
            raise
        return False
    return True


def _create(source: Path, target: Path) -> None:
    """Like a rename, but it raises if the name is taken, and `source` may stay."""
    try:
        os.link(source, target)
    except (OSError, AttributeError) as error:
        if getattr(error, "errno", None) in (errno.EEXIST, errno.ENOENT):
            raise
        # Memory sticks and browsers have no links, so an empty file claims the name.
        target.touch(exist_ok=False)
        try:
            _rename(source, target)
        except OSError:
            target.unlink()
            raise


def _rename(source: Path, target: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def clear_drafts(folder: Path) -> None:
    """Delete what killed games left half written. A living one just writes its draft again."""
    for name in _names(folder):
        if re.fullmatch(rf"{re.escape(_DRAFT)}[0-9a-f]{{12}}\.tmp", name):
            with suppress(OSError):
                (folder / name).unlink()


def _names(folder: Path) -> set[str]:
    """Without their case, which Windows and macOS ignore, so that a folder can move there."""
    try:
        return {name.casefold() for name in os.listdir(folder)}  # noqa: PTH208 (it is quicker)
    except (OSError, ValueError):
        return set()


def _numbered(stem: str) -> Iterator[str]:
    return itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))


def unused(path: Path) -> Path:
    """The path, or if that is taken on any system the same with a number added."""
    taken = _names(path.parent)
    stems = _numbered(_DEVICE.sub(r"\1_", path.stem, 1) if _DEVICE.match(path.stem) else path.stem)
    return next(it for it in map(path.with_stem, stems) if it.name.casefold() not in taken)


def write_dated(folder: Path, name: str, contents: Mapping[str, bytes]) -> Path:
    """Write new files whose names sort by time and differ in their endings. Returns the first."""
    stems = _numbered(f"{time.strftime('%Y%m%d-%H%M%S')}-{safe_name(name)}")
    while True:
        stem = next(stems)
        (path, content), *rest = ((folder / f"{stem}{end}", it) for end, it in contents.items())
        with suppress(NameTakenError):
            write_atomically(path, content, replace=False, also=dict(rest))
            return path


def set_aside(path: Path, label: str, folder: Path | None = None) -> Path:
    """Rename a file to NAME-label, so that a new one can start and nothing is thrown away."""
    kept = unused((folder or path.parent) / f"{path.stem}-{label}{path.suffix}")
    try:
        _rename(path, kept)
    except OSError as error:
        raise unwritable(path, error) from None
    return kept


def safe_name(text: str) -> str:
    """Text as a file's name, or part of one, on any system."""
    name = re.sub(r"[^\w-]+", "-", text).strip("-")[-48:]
    return f"{name}_" if _DEVICE.match(name) else name
