"""Keeping the replay of every round, and the log of an unexpected error."""

import platform
import sys
import traceback
from pathlib import Path

from engine.core.errors import FileError
from engine.core.notices import notify
from engine.core.replay import Replay
from engine.core.storage import data_folder, dated, write_atomically

# For each game. Best rounds are kept apart, and for good.
RECENT_ROUNDS = 200

_crashed: list[Replay] = []


def keep_replay(replay: Replay, worth_it: bool) -> None:
    """Save a round that is ending, if the player did anything in it or it ends in a crash."""
    if isinstance(sys.exception(), Exception):
        _crashed.append(replay)
    if not worth_it:
        return
    folder = data_folder() / "replays" / replay.game / "recent"
    try:
        write_atomically(dated(folder, Path(replay.level).stem, ".json"), replay.to_json().encode())
        for old in sorted(folder.glob("[0-9]*-[0-9]*-*.json"))[:-RECENT_ROUNDS]:
            old.unlink(missing_ok=True)
    except (FileError, OSError) as error:
        notify(f"{error} This round's replay is not saved.")


def write_crash_report(error: BaseException) -> list[Path]:
    """Save the traceback and the rounds that were in play, and return the files."""
    log = dated(data_folder() / "logs", "error", ".log")
    lines = [f"Python {platform.python_version()} on {platform.platform()}\n", f"{sys.argv}\n\n"]
    write_atomically(
        log, "".join(lines + traceback.format_exception(error)).encode(errors="replace")
    )
    files = [log]
    for replay in _crashed:
        files.append(dated(log.parent, replay.game, ".json"))
        write_atomically(files[-1], replay.to_json().encode())
    return files
