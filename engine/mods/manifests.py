"""Finding mods and reading their `mod.toml`. Nothing here runs a mod's code."""

import importlib.metadata
import importlib.util
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field as Limits

from engine.errors import FileError, Problem, suggest
from engine.files.documents import read_document
from engine.files.folders import data_folder
from engine.files.validation import build, check_format
from engine.notices import notify

FORMAT = 2
"""It adds `brief`, and lets a mod with no code leave out `version`, `api` and `game`."""
API = 2
ENTRY_POINTS = "quantum_games.mods"
OWN_FILES = "mine"
ID_RULE = f"must start with a letter, hold only a to z, digits, - and _, and not be '{OWN_FILES}'"


def is_mod_id(text: str) -> bool:
    return re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", text) is not None and text != OWN_FILES


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: int = 1
    id: str
    name: str = ""
    version: str = ""
    api: int = 1
    game: str = ""
    brief: Annotated[str, Limits(max_length=2000)] = ""
    dependencies: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not is_mod_id(self.id):
            raise ValueError(f"id {ID_RULE}")
        if not 1 <= self.api <= API:
            raise ValueError(f"api is {self.api}, and this release offers {API}. Update the game")

    def serves(self, game: str) -> bool:
        return self.game in ("", game)


@dataclass(frozen=True)
class Found:
    folder: Path
    manifest: Manifest

    @property
    def has_code(self) -> bool:
        """Shaders count as code, since they too run on the player's machine."""
        return (self.folder / "mod.py").exists() or (self.folder / "shaders").exists()


def mods_folder() -> Path:
    return data_folder() / "mods"


def read_mod(folder: Path) -> Found:
    document = read_document(folder / "mod.toml")
    check_format(document, FORMAT)
    table = dict(document.data)
    for key in ("id", "game"):
        if isinstance(table.get(key), str):
            table[key] = table[key].lower()
    found = Found(folder.resolve(), build(Manifest, table, document))
    missing = [key for key in ("version", "api", "game") if not table.get(key)]
    if missing and found.has_code:
        cause = "is missing, and a mod with code needs it. Add it."
        raise FileError(*(document.problem((key,), cause) for key in missing))
    return found


def installed_folders() -> Iterator[Path]:
    """The folders in the user's mods folder, and those of pip-installed mods."""
    if (mods_folder() / "mod.toml").exists():
        notify(f"{mods_folder()} holds a mod's own files. Move them into a folder inside it.")
    if mods_folder().is_dir():
        yield from sorted(each.parent for each in mods_folder().glob("*/mod.toml"))
    for point in sorted(importlib.metadata.entry_points(group=ENTRY_POINTS)):
        # Only the top package is looked up, because looking deeper would import it.
        top, *inner = point.module.split(".")
        spec = importlib.util.find_spec(top)
        places = list(spec.submodule_search_locations or ()) if spec else []
        yield Path(places[0] if places else top, *inner)


def named_folder(name: str | os.PathLike[str], installed: dict[str, Found]) -> Path:
    """The folder for a path, or for an installed mod's id."""
    if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        return Path(name)
    if Path(name).name == "mod.toml":
        return Path(name).parent
    if name in installed:
        return installed[str(name)].folder
    advice = suggest(name, installed) if installed else "Name the folder that holds its mod.toml."
    raise FileError(Problem(os.fspath(name), f"is neither a folder nor an installed mod. {advice}"))
