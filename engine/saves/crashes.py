"""The log of an unexpected error, and clearing up after a game that was killed."""

import platform
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from engine.files.folders import Storage, data_folder
from engine.files.writing import clear_drafts, write_dated
from engine.notices import plain
from engine.saves.replays import crashed

_WRITTEN_TO = ("replays/*", "replays/*/*/", "levels", "screenshots", "exports", "logs")


def write_crash_report(error: BaseException) -> list[Path]:
    """Save the traceback and the rounds that were in play, and return the files."""
    folder = data_folder() / "logs"
    lines = [f"Python {platform.python_version()} on {platform.platform()}\n", f"{sys.argv}\n\n"]
    log = plain("".join(lines + traceback.format_exception(error)))
    return [
        write_dated(folder, "error", {".log": log.encode()}),
        *(write_dated(folder, each.game, {".json": each.to_json().encode()}) for each in crashed),
    ]


def clear_up() -> None:
    """Delete the temporary files of any save that was cut short."""
    home = data_folder()
    with suppress(OSError):
        inner = [folder for pattern in _WRITTEN_TO for folder in home.glob(pattern)]
        for folder in (Storage.current.folder(config=True), home, *inner):
            clear_drafts(folder)
