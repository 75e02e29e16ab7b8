"""Keeping the replay of every round, and the log of an unexpected error."""

import json
import sys
from pathlib import Path

from engine.ecs.registry import Registry
from engine.ecs.replay import FORMAT, Replay, mods_of
from engine.errors import FileError, Problem
from engine.files.documents import Document, read_text
from engine.files.folders import data_folder
from engine.files.validation import build, check_format
from engine.files.writing import dated, write_atomically
from engine.notices import notify, plain

# For each game. Best rounds are kept apart, and for good.
RECENT_ROUNDS = 200

crashed: list[Replay] = []


def keep_replay(replay: Replay, worth_it: bool) -> None:
    """Save a round that is ending, if the player did anything in it or it ends in a crash."""
    if isinstance(sys.exception(), Exception):
        crashed.append(replay)
    if not worth_it:
        return
    folder = data_folder() / "replays" / replay.game / "recent"
    try:
        write_atomically(dated(folder, Path(replay.level).stem, ".json"), replay.to_json().encode())
        for old in sorted(folder.glob("[0-9]*-[0-9]*-*.json"))[:-RECENT_ROUNDS]:
            old.unlink(missing_ok=True)
    except (FileError, OSError) as error:
        notify(f"{error} This round's replay is not saved.")


_MAX_BYTES = 50_000_000


def read_replay(path: Path) -> Replay:
    try:
        data = json.loads(read_text(path, _MAX_BYTES))
    except (ValueError, RecursionError) as error:
        cause = f"is not a replay, or is damaged: {getattr(error, 'msg', 'it is not plain JSON')}."
        raise FileError(Problem(str(path), cause, getattr(error, "lineno", None))) from None
    document = Document(str(path), "", data if isinstance(data, dict) else {})
    check_format(document, FORMAT)
    return build(Replay, data, document)


def read_replay_for(game: str, registry: Registry, path: Path) -> Replay:
    """Read a replay, and refuse one that needs another game or other mods. It loads none."""
    replay, loaded = read_replay(path), mods_of(registry)
    if replay.game != game:
        cause = f"is a replay of {replay.game!r}, not of {game}. Open it with that game."
    elif replay.mods != loaded:
        wanted, present = (
            ", ".join(f"{name} {version}" for name, version in mods.items()) or "no mods"
            for mods in (replay.mods, loaded)
        )
        cause = f"was played with {wanted}, and this game has {present}. Use --mod or --no-mods."
    else:
        return replay
    raise FileError(Problem(str(path), plain(cause)))
