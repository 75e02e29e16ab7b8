"""Levels and puzzles by name: those that ship, the mods', and the player's own."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from engine.ecs.entries import LoadedMod
from engine.ecs.registry import Registry
from engine.errors import FileError, Problem, suggest
from engine.files.folders import data_folder
from engine.mods.manifests import OWN_FILES
from engine.notices import notify, plain_line


def bundled(folder: Path) -> dict[str, Path]:
    """A folder's levels by name. A number before the name, as in `01-tee.toml`, sets the order."""
    names: dict[str, Path] = {}
    for path in sorted(folder.glob("*.toml")):
        whole = plain_line(path.stem).lower()
        names[whole if short_name(whole) in names else short_name(whole)] = path
    return dict(sorted(names.items(), key=lambda each: place_of(each[1])))


def short_name(stem: str) -> str:
    return re.sub(r"^\d+-(?=.)", "", stem.lower())


def place_of(path: Path) -> float:
    """The number that begins a file's name. Files without one come last."""
    number = re.match("[0-9]+", path.name)
    return int(number[0]) if number else math.inf


def find_level(
    name: str | os.PathLike[str], names: Mapping[str, Path] | Path, noun: str = "level"
) -> Path:
    """The file for a bundled level's name, or for a path."""
    names = bundled(names) if isinstance(names, Path) else names
    if isinstance(name, str) and plain_line(name).lower() in names:
        return names[plain_line(name).lower()]
    if os.path.exists(name):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        return Path(name)
    cause = f"is neither a file nor a bundled {noun}. {suggest(name, names)}"
    raise FileError(Problem(os.fspath(name), cause))


T = TypeVar("T")


def packed(registry: Registry, folder: str) -> dict[str, Path]:
    """The levels or puzzles of every loaded mod, and the player's own, named `mod:name`."""
    homes = {mod.name: mod.folder for mod in registry.all(LoadedMod).values()}
    return {
        f"{owner}:{name}": path
        for owner, home in {**homes, OWN_FILES: data_folder()}.items()
        for name, path in bundled(home / folder).items()
    }


def readable(names: Iterable[str], load: Callable[[str], T]) -> dict[str, T]:
    """The levels or puzzles that load, with a notice for each that does not."""
    loaded = {}
    for name in names:
        try:
            loaded[name] = load(name)
        except FileError as error:
            notify(str(error))
    return loaded
