"""Hand-ins: a student's name and best attempts at a pack, as one JSON file. They are only data."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import FailFast
from pydantic import Field as Limits

from engine.ecs.replay import Replay
from engine.errors import FileError
from engine.files.documents import Document, read_text
from engine.files.folders import data_folder
from engine.files.validation import build, check_format
from engine.files.writing import safe_name
from engine.mods.packs import LEVELS, Pack, Task
from engine.saves.replays import read_json, read_replay, replay_from

FORMAT = 1
LONGEST_NAME = 100
HELP = ("hint", "bot_move")
"""The commands by which a game notes that it helped."""


@dataclass(frozen=True)
class Attempt:
    replay: Replay
    earlier_help: tuple[str, ...] = ()
    """Those of `HELP` that were sent in earlier rounds at the same task."""


@dataclass(frozen=True)
class HandIn:
    student: str
    pack: str
    attempts: tuple[Attempt, ...]
    damaged: tuple[str, ...] = ()
    """What is wrong with each attempt that could not be read."""

    @property
    def file_name(self) -> str:
        return f"{self.pack}-{safe_name(self.student) or 'hand-in'}.json"

    def to_json(self) -> str:
        head = json.dumps({"format": FORMAT, "student": self.student, "pack": self.pack})
        attempts = ",\n".join(
            f'{{"earlier_help": {json.dumps(it.earlier_help)}, "replay": {it.replay.to_json()}}}'
            for it in self.attempts
        )
        return f'{head[:-1]}, "attempts": [\n{attempts}\n]}}\n'


@dataclass(frozen=True, kw_only=True)
class _Entry:
    earlier_help: Annotated[tuple[str, ...], Limits(max_length=len(HELP))] = ()
    replay: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class _File:
    format: int = FORMAT
    student: Annotated[str, Limits(max_length=LONGEST_NAME)]
    pack: Annotated[str, Limits(max_length=40)]
    attempts: Annotated[tuple[_Entry, ...], Limits(max_length=200), FailFast()]


def read_hand_in(path: Path) -> HandIn:
    """A bare replay is read as a hand-in with no name."""
    document = read_json(path, "a hand-in")
    if "commands" in document.data:
        return HandIn("", "", (Attempt(replay_from(document)),))
    check_format(document, FORMAT)
    file, attempts, damaged = build(_File, document.data, document), [], []
    for number, entry in enumerate(file.attempts, 1):
        try:
            replay = replay_from(Document(f"attempt {number}", "", entry.replay))
            attempts.append(Attempt(replay, entry.earlier_help))
        except FileError as error:
            damaged.append(str(error.problems[0]))
    return HandIn(" ".join(file.student.split()), file.pack, tuple(attempts), tuple(damaged))


def gather(pack: Pack, student: str) -> HandIn:
    attempts = tuple(filter(None, map(best_attempt, pack.tasks)))
    return HandIn(" ".join(student.split()), pack.manifest.id, attempts)


def help_in(replays: Iterable[Replay]) -> tuple[str, ...]:
    actions = {cue.action for replay in replays for cue in replay.commands}
    return tuple(action for action in HELP if action in actions)


def best_attempt(task: Task) -> Attempt | None:
    """Of the kept rounds: a win, on the task as it now stands, outside practice, by its score."""
    rounds, source = _rounds(task), ""
    with suppress(FileError):
        source = read_text(task.path)

    def merit(index: int) -> tuple[float, ...]:
        replay = rounds[index]
        fair = not (replay.options.get("practice") or replay.mods)
        score = -replay.score if task.shelf == LEVELS else replay.score
        # Among equals the first is best, since it had the least help before it.
        return bool(replay.won), replay.source == source, fair, score * bool(replay.won), -index

    best = max(range(len(rounds)), key=merit, default=None)
    return None if best is None else Attempt(rounds[best], help_in(rounds[:best]))


def _rounds(task: Task) -> list[Replay]:
    """Oldest first."""
    # Both kinds of file name hold the end of this, which spares reading the others.
    part = safe_name(Path(task.name).stem)[-20:].rstrip("_")
    dated = []
    for path in (data_folder() / "replays").glob(f"*/*/*{part}*.json"):
        with suppress(OSError, FileError):
            status = path.stat()
            if (replay := _read(path, status.st_mtime_ns, status.st_size)).level == task.name:
                dated.append((status.st_mtime_ns, path, replay))
    return [replay for *_, replay in sorted(dated)]


@lru_cache(maxsize=512)
def _read(path: Path, *_version: int) -> Replay:
    return read_replay(path)
