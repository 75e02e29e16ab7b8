"""Best scores, scorecards and puzzle progress, in SQLite.

The replay behind a score is written first and has the last word, so the two agree whenever a
game is killed, and scores that were lost come back.
"""

import sqlite3
import zlib
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from engine.ecs.registry import Registry
from engine.ecs.replay import Replay, mods_of
from engine.errors import FileError, Problem
from engine.files.folders import data_folder
from engine.files.writing import safe_name, set_aside, write_atomically
from engine.notices import notify, plain
from engine.saves.replays import digest, read_replay, untouched

T = TypeVar("T")

FORMAT = 1
PUZZLE = "puzzle/"
"""Before a solved puzzle's name, to make its score's."""
_WAIT_SECONDS = 10
# The queries never change, so a plain error means that a table or its text is not as it was.
_DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)
_REBUILT = "The scores are rebuilt from the best replays."
_TABLE = """
    CREATE TABLE best (
        game TEXT NOT NULL,
        level TEXT NOT NULL,
        score REAL NOT NULL,
        achieved TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        PRIMARY KEY (game, level)
    )
"""
# The digests of the best replays that the game wrote. Releases that lack the table ignore it.
_WRITTEN = "CREATE TABLE IF NOT EXISTS written (digest TEXT PRIMARY KEY)"


def scores_path() -> Path:
    return data_folder() / "scores.sqlite"


def score_name(level: str, registry: Registry) -> str:
    """A mod's code can change the rules, so scores with it are kept apart."""
    return _with_mods(level, mods_of(registry))


def _with_mods(level: str, mods: Iterable[str]) -> str:
    return "+".join([plain(level), *sorted(mods)])


def best_replay_path(game: str, level: str) -> Path:
    name = safe_name(level)
    # Two levels whose names differ only in punctuation or case must not share a file.
    suffix = (
        ""
        if name == level == level.lower()
        else f"-{zlib.crc32(level.encode(errors='replace')):08x}"
    )
    return data_folder() / "replays" / game / "best" / f"{name}{suffix}.json"


def best_scores(game: str) -> dict[str, float]:
    """By level. Where the file cannot be read, there is a notice and the best replays tell."""
    proven, rows = _proven(game), None
    if proven or scores_path().is_file():
        rows = _transact(lambda db: _rows(db, game), "Only scores with a replay are shown.")
    if rows is not None and not proven.items() <= rows.items():
        _transact(lambda db: _catch_up(db, game), "The best replays still hold the scores.")
    return (rows or {}) | proven


def record_score(level: str, replay: Replay, *, lowest: bool = False) -> bool:
    """Keep a round's score and replay if it beats the best so far, and say whether it did."""
    level = plain(level)
    path, content = best_replay_path(replay.game, level), replay.to_json().encode()

    def beats(db: sqlite3.Connection) -> bool:
        best = _catch_up(db, replay.game).get(level)
        return best is None or (replay.score < best if lowest else replay.score > best)

    def improve(db: sqlite3.Connection) -> bool:
        if not beats(db):
            return False
        # Noted beforehand, so that after a kill the file is still known as the game's own.
        db.execute(_WRITTEN)
        db.execute("INSERT OR IGNORE INTO written VALUES (?)", (digest(content),))
        db.commit()
        if not beats(db):
            return False
        ours = db.execute("DELETE FROM written WHERE digest = ?", (untouched(path),)).rowcount
        if path.exists() and not ours:
            set_aside(path, "earlier")
        # Inside the transaction, so that of two games at once the better one writes last.
        write_atomically(path, content)
        _put(db, replay.game, level, replay.score)
        return True

    return bool(_transact(improve, "This score is not saved."))


def _rows(db: sqlite3.Connection, game: str) -> dict[str, float]:
    sound = "typeof(level) = 'text' AND typeof(score) = 'real'"
    return dict(db.execute(f"SELECT level, score FROM best WHERE game = ? AND {sound}", (game,)))


def _put(db: sqlite3.Connection, game: str, level: str, score: float) -> None:
    db.execute("REPLACE INTO best (game, level, score) VALUES (?, ?, ?)", (game, level, score))


def _catch_up(db: sqlite3.Connection, game: str) -> dict[str, float]:
    """Begin a transaction that keeps other games out, and make the scores match the replays."""
    db.execute("BEGIN IMMEDIATE")
    rows, proven = _rows(db, game), _proven(game)
    for level, score in proven.items() - rows.items():
        _put(db, game, level, score)
    return rows | proven


def _proven(game: str) -> dict[str, float]:
    scores: dict[str, float] = {}
    with suppress(OSError):
        for path in (data_folder() / "replays" / game / "best").glob("*.json"):
            with suppress(OSError):
                status = path.stat()
                scores |= _score_in(path, status.st_ino, status.st_size, status.st_mtime_ns)
    return scores


@lru_cache(maxsize=1024)
def _score_in(path: Path, *_version: int) -> dict[str, float]:
    """Nothing, unless the file is a sound replay under the very name that the game gives it."""
    try:
        replay = read_replay(path)
    except FileError:
        return {}
    return dict.fromkeys(names_proved(replay, path), replay.score)


def names_proved(replay: Replay, path: Path) -> list[str]:
    """The scores for which this is the best replay's place."""
    names = (_with_mods(replay.level, replay.mods), PUZZLE + plain(replay.level))
    return [name for name in names if best_replay_path(replay.game, name) == path]


def _transact(work: Callable[[sqlite3.Connection], T], consequence: str) -> T | None:
    path = scores_path()
    try:
        try:
            return _attempt(path, work)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF not in _DAMAGED:
                raise
            kept = set_aside(path, "damaged")
            notify(f"{path} is damaged ({error}). It is kept as {kept.name}. {_REBUILT}")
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
        result = work(db)
        db.commit()
        return result


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        cause = "is from a newer release, and is left as it is. Update the game."
        raise FileError(Problem(str(path), cause))
    return version
