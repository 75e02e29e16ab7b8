"""Where the user's files live, and writing them so that a crash loses nothing."""

import os
import re
import secrets
import time
from pathlib import Path

from engine.errors import FileError, Problem
from engine.notices import notify


def unwritable(path: Path, error: OSError) -> FileError:
    return FileError(Problem(str(path), f"cannot be written: {error.strerror or error}."))


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file all at once. Whatever happens, it holds the old content or the new."""
    # Through a link to the file itself, so that the link survives.
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def unused(path: Path) -> Path:
    """The path, or if that is taken the same with a number added."""
    free, number = path, 1
    while free.exists():
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free


def set_aside(path: Path, reason: str) -> None:
    """Rename a damaged file, so that a new one can start and nothing is thrown away."""
    kept = unused(path.with_stem(f"{path.stem}-damaged"))
    try:
        path.rename(kept)
    except OSError as error:
        raise unwritable(path, error) from None
    notify(f"{path} is damaged ({reason.rstrip('.')}). It is kept as {kept.name}.")


def dated(folder: Path, name: str, suffix: str) -> Path:
    """A new file's path, which sorts by time."""
    return unused(folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{safe_name(name)}{suffix}")


def safe_name(text: str) -> str:
    """Text as part of a file's name on any system."""
    return re.sub(r"[^\w-]+", "-", text).strip("-")[-48:]
