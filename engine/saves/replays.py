"""Keeping the replay of every round, and reading one back."""

import base64
import hashlib
import json
import os
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine.ecs.registry import Registry
from engine.ecs.replay import FORMAT, Replay, mods_of, record
from engine.ecs.world import World, path_or_name
from engine.errors import FileError, Problem
from engine.files.documents import Document, read_text
from engine.files.folders import Storage, data_folder
from engine.files.validation import build, check_format
from engine.files.writing import read_only, write_atomically, write_dated
from engine.notices import notify, plain
from engine.saves.replay_limits import MAX_BYTES, check_size

# For each game. Best rounds are kept apart, and for good.
RECENT_ROUNDS = 200

crashed: list[Replay] = []


def keep_replay(replay: Replay, worth_it: bool) -> None:
    """Save a round that is ending, if the player did anything in it or it ends in a crash."""
    if isinstance(sys.exception(), Exception):
        crashed.append(replay)
    if not worth_it:
        return
    folder, content = data_folder() / "replays" / replay.game / "recent", replay.to_json().encode()
    try:
        path = write_dated(folder, Path(replay.level).stem, {".json": content})
    except FileError as error:
        notify(f"{error} This round's replay is not saved.")
        return
    # Failing here only keeps a replay for longer.
    with suppress(FileError, OSError):
        _make_way_for(path, content)


def save_scripted(world: World, path: str | os.PathLike[str]) -> Path:
    """Write the replay of a round that a program played."""
    replay, file = record(world), Path(path_or_name(path, "The replay's file"))
    scripted = replace(replay, options=replay.options | {"scripted": True})
    write_atomically(file, scripted.to_json().encode())
    return file


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def untouched(path: Path) -> str | None:
    """The digest of a file that the game may have written, unless someone has protected it."""
    with suppress(OSError):
        if path.is_file() and not (path.is_symlink() or read_only(path)):
            return digest(path.read_bytes())
    return None


def _make_way_for(new: Path, content: bytes) -> None:
    """No name proves who made a file, so only what a list shows to be ours is ever deleted."""
    listing = new.parent.with_suffix(".txt")
    with Storage.current.lock(listing):
        lines = listing.read_text("utf-8", "replace").splitlines() if listing.exists() else []
        present = {path.name for path in new.parent.iterdir()}
        ours = {line[65:]: line[:64] for line in lines if line[65:] in present}
        ours[new.name] = digest(content)
        for name in list(ours)[:-RECENT_ROUNDS]:
            if ours.pop(name) == untouched(old := new.with_name(name)):
                old.unlink()
        write_atomically(listing, "".join(f"{it} {name}\n" for name, it in ours.items()).encode())


def read_json(path: Path, what: str) -> Document:
    """A file that holds replays, within their limits."""
    return parse_json(read_text(path, MAX_BYTES), str(path), what)


def parse_json(text: str, file: str, what: str) -> Document:
    check_size(text, file)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = f"is not {what}, or is damaged: {getattr(error, 'msg', 'it is not plain JSON')}."
        raise FileError(Problem(file, cause, getattr(error, "lineno", None))) from None
    if not isinstance(data, dict):
        raise FileError(Problem(file, f"is not {what}: it should be a table of keys."))
    return Document(file, "", data)


def replay_from(document: Document) -> Replay:
    check_format(document, FORMAT)
    return build(Replay, document.data, document)


def read_replay(path: Path) -> Replay:
    return replay_from(read_json(path, "a replay"))


def pictures_of(replay: Replay, file: Path) -> dict[str, bytes]:
    try:
        return {name: base64.b64decode(text) for name, text in replay.pictures.items()}
    except ValueError:
        raise FileError(Problem(str(file), "is not base64.", key="pictures")) from None


def read_replay_for(game: str, registry: Registry, path: Path) -> Replay:
    """Read a replay, and refuse one that needs another game or other mods. It loads none."""
    replay, loaded = read_replay(path), mods_of(registry)
    if replay.game != game:
        cause = f"is a replay of {replay.game[:60]!r}, not of {game}. Open it with that game."
    elif replay.mods != loaded:
        wanted, present = (
            ", ".join(f"{name} {version}" for name, version in mods.items()) or "no mods"
            for mods in (replay.mods, loaded)
        )
        cause = f"was played with {wanted}, and this game has {present}. Use --mod or --no-mods."
    else:
        return replay
    raise FileError(Problem(str(path), plain(cause)))
