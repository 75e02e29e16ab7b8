"""A mod seen as an assignment: a brief, and its levels and puzzles in one order."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine.ecs.entries import LoadedMod
from engine.ecs.registry import Registry
from engine.errors import FileError, Problem
from engine.mods.catalogue import bundled, place_of
from engine.mods.manifests import Manifest, installed_folders, named_folder, read_mod
from engine.notices import notify

LEVELS, PUZZLES = "levels", "puzzles"


@dataclass(frozen=True)
class Task:
    name: str
    """As the games know it: `pack:name`."""
    path: Path

    @property
    def shelf(self) -> str:
        return self.path.parent.name

    @property
    def short(self) -> str:
        return self.name.partition(":")[2]


@dataclass(frozen=True)
class Pack:
    folder: Path
    manifest: Manifest
    tasks: tuple[Task, ...]

    @property
    def title(self) -> str:
        return " ".join(self.manifest.name.split()) or self.manifest.id


def pack_folder(name: Path) -> Path:
    """The folder for a path, or for an installed pack's id."""
    installed = {}
    for folder in installed_folders():
        with suppress(FileError):
            found = read_mod(folder)
            installed[found.manifest.id] = found
    return named_folder(str(name), installed)


def read_pack(folder: Path) -> Pack:
    found = read_mod(folder)
    levels, puzzles = (bundled(found.folder / shelf) for shelf in (LEVELS, PUZZLES))
    for name in levels.keys() & puzzles.keys():
        cause = f"has the same name as the level {levels[name].name}. Rename one of them."
        raise FileError(Problem(str(puzzles[name]), cause))
    if not (levels or puzzles):
        cause = f"has no tasks. Put .toml files in its folder {LEVELS} or {PUZZLES}."
        raise FileError(Problem(str(folder), cause))
    files = sorted((levels | puzzles).items(), key=lambda each: place_of(each[1]))
    tasks = tuple(Task(f"{found.manifest.id}:{name}", path) for name, path in files)
    return Pack(found.folder, found.manifest, tasks)


def assignments(*registries: Registry) -> list[Pack]:
    """The loaded packs that have a brief."""
    folders = {mod.folder: None for each in registries for mod in each.all(LoadedMod).values()}
    packs = []
    for folder in folders:
        try:
            packs += [read_pack(folder)] if read_mod(folder).manifest.brief else []
        except FileError as error:
            notify(str(error))
    return packs
