"""The log of an unexpected error."""

import platform
import sys
import traceback
from pathlib import Path

from engine.files.folders import data_folder
from engine.files.writing import dated, write_atomically
from engine.saves.replays import crashed


def write_crash_report(error: BaseException) -> list[Path]:
    """Save the traceback and the rounds that were in play, and return the files."""
    log = dated(data_folder() / "logs", "error", ".log")
    lines = [f"Python {platform.python_version()} on {platform.platform()}\n", f"{sys.argv}\n\n"]
    write_atomically(
        log, "".join(lines + traceback.format_exception(error)).encode(errors="replace")
    )
    files = [log]
    for replay in crashed:
        files.append(dated(log.parent, replay.game, ".json"))
        write_atomically(files[-1], replay.to_json().encode())
    return files
