"""Best scores, scorecards and puzzle progress, in SQLite."""

import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from engine.ecs.registry import Registry
from engine.ecs.replay import Replay, mods_of
from engine.errors import FileError, Problem
from engine.files.folders import data_folder
from engine.files.writing import safe_name, set_aside, write_atomically
from engine.notices import notify

T = TypeVar("T")

FORMAT = 1
_WAIT_SECONDS = 10
_DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
_TABLE = """
    CREATE TABLE best (
        game TEXT NOT NULL,
        level TEXT NOT NULL,
        score REAL NOT NULL,
        achieved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        PRIMARY KEY (game, level)
    )
"""


def scores_path() -> Path:
    return data_folder() / "scores.sqlite"


def score_name(level: str, registry: Registry) -> str:
    """A mod's code can change the rules, so scores with it are kept apart."""
    return "+".join([level, *sorted(mods_of(registry))])


def best_replay_path(game: str, level: str) -> Path:
    name = safe_name(level)
    # Two levels whose names differ only in punctuation must not share a file.
    suffix = "" if name == level else f"-{zlib.crc32(level.encode(errors='replace')):08x}"
    return data_folder() / "replays" / game / "best" / f"{name}{suffix}.json"


def best_scores(game: str) -> dict[str, float]:
    """By level. It is empty, with a notice, if the file cannot be read."""
    if not scores_path().is_file():
        return {}
    query = "SELECT level, score FROM best WHERE game = ?"
    return _transact(lambda db: dict(db.execute(query, (game,))), "Scores are not shown.") or {}


def record_score(level: str, replay: Replay, *, lowest: bool = False) -> bool:
    """Keep a round's score and replay if it beats the best so far, and say whether it did."""

    def improve(db: sqlite3.Connection) -> bool:
        changed = db.execute(
            "INSERT INTO best (game, level, score) VALUES (?, ?, ?) ON CONFLICT (game, level) "
            "DO UPDATE SET score = excluded.score, achieved = CURRENT_TIMESTAMP "
            f"WHERE excluded.score {'<' if lowest else '>'} score",
            (replay.game, level, replay.score),
        ).rowcount
        # Inside the transaction, so that of two games at once the better one writes last.
        if changed:
            write_atomically(best_replay_path(replay.game, level), replay.to_json().encode())
        return bool(changed)

    return bool(_transact(improve, "This score is not saved."))


def _transact(work: Callable[[sqlite3.Connection], T], consequence: str) -> T | None:
    path = scores_path()
    try:
        try:
            return _attempt(path, work)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGED:
                raise
            set_aside(path, str(error))
            return _attempt(path, work)
    except FileError as error:
        notify(f"{error} {consequence}")
    except (sqlite3.Error, OSError) as error:
        notify(f"{path}: cannot be used: {getattr(error, 'strerror', error)}. {consequence}")
    return None


def _attempt(path: Path, work: Callable[[sqlite3.Connection], T]) -> T:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, _WAIT_SECONDS, isolation_level=None)) as db:
        if _version(db, path) == 0:
            db.execute("BEGIN IMMEDIATE")
            # Another game may have got there while this one waited.
            if _version(db, path) == 0:
                db.execute(_TABLE)
                db.execute(f"PRAGMA user_version = {FORMAT}")
            db.execute("COMMIT")
        db.execute("BEGIN")
        result = work(db)
        db.execute("COMMIT")
        return result


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        cause = "is from a newer release, and is left as it is. Update the game."
        raise FileError(Problem(str(path), cause))
    return version
