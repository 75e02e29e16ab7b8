"""Choosing a game's mods, and loading them in the order of their dependencies."""

import json
import multiprocessing
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from engine.ecs.registry import LoadedMod, Mod, Registry
from engine.errors import FileError, ModError
from engine.files.folders import data_folder
from engine.files.levels import bundled
from engine.mods.manifests import OWN_FILES, Found, installed_folders, named_folder, read_mod
from engine.mods.running import Guard, run_setup
from engine.notices import notify
from engine.saves.settings import settings

T = TypeVar("T")
ModName = str | os.PathLike[str]

# The command line's choice, kept where worker processes inherit it.
_CHOICE = "_QUANTUM_GAMES_MODS"


@dataclass
class Status:
    """How one mod stands."""

    name: str
    found: Found | None = None
    named: bool = False
    wanted: bool = False
    error: str = ""
    guard: Guard | None = None

    @property
    def problem(self) -> str:
        return self.error or (self.guard.failure if self.guard else "")


def choose_mods(named: Iterable[ModName], others: bool = True) -> None:
    """Set this program's mods: those named, and with `others` those that the settings allow."""
    switches = settings().mods if others else None
    os.environ[_CHOICE] = json.dumps([[os.fspath(name) for name in named], switches])


def follow_settings() -> None:
    """Take up a mod's new switch. Games in play keep the mods that they began with."""
    named, switches = json.loads(os.environ.get(_CHOICE, "[[], {}]"))
    choose_mods(named, others=switches is not None)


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


class Assembly:
    """Builds a game's registry from its own `setup` and from mods."""

    def __init__(self, game: str, setup: Callable[[Mod], None]) -> None:
        self.game, self._setup = game, setup
        self._chosen: tuple[str, Registry, list[Status]] | None = None

    def __call__(self, mods: Iterable[ModName] | ModName = ()) -> Registry:
        """With `mods`, exactly those, and any fault raises. Otherwise the program's choice."""
        if names := [mods] if isinstance(mods, str | os.PathLike) else list(mods):
            return self._build(self._survey(names, None), forgiving=False)
        return self._current()[1]

    @property
    def statuses(self) -> list[Status]:
        return self._current()[2]

    def first_named(self, folder: str) -> str | None:
        """The first level or puzzle of the mods that were named, which is likely the one wanted."""
        named = tuple(f"{status.name}:" for status in self.statuses if status.named)
        return next((name for name in packed(self(), folder) if name.startswith(named)), None)

    def _current(self) -> tuple[str, Registry, list[Status]]:
        choice = os.environ.get(_CHOICE, "[[], null]")
        if self._chosen is None or self._chosen[0] != choice:
            statuses = self._survey(*json.loads(choice))
            self._chosen = (choice, self._build(statuses, forgiving=True), statuses)
            for status in statuses:
                if status.problem and multiprocessing.parent_process() is None:
                    notify(f"{status.problem}\nThe game goes on without that mod.")
        return self._chosen

    def _survey(self, named: list[ModName], switches: dict[str, bool] | None) -> list[Status]:
        if not named and switches is None:
            return []
        everyone = [_status(folder) for folder in installed_folders()]
        installed = {each.name: each.found for each in everyone if each.found}
        statuses: dict[str, Status] = {}
        for status in everyone:
            if status.found is None and switches is not None:
                statuses[status.name] = status
            elif status.found and status.found.manifest.game == self.game:
                # Code never runs unless the user has said so.
                default = not status.found.has_code
                status.wanted = switches is not None and switches.get(status.name, default)
                statuses.setdefault(status.name, status)
        for name in named:
            status = _status(named_folder(name, installed))
            status.named = status.wanted = True
            if status.found and (game := status.found.manifest.game) != self.game:
                status.error = f"Mod '{status.name}' is for the game {game!r}, not {self.game}."
            statuses[status.name] = status
        return list(statuses.values())

    def _build(self, statuses: list[Status], forgiving: bool) -> Registry:
        registry = Registry(**{self.game: self._setup})
        wanted = {status.name: status for status in statuses if status.wanted}

        def load(status: Status, chain: tuple[str, ...]) -> None:
            if status.found and not (status.guard or status.error):
                try:
                    for name in status.found.manifest.dependencies:
                        require(name.lower(), status, (*chain, status.name))
                    status.guard = _register(status.found, registry, forgiving)
                except ModError as error:
                    if not forgiving:
                        raise
                    status.error = str(error)
            if status.error and not forgiving:
                raise ModError(status.error)

        def require(name: str, status: Status, chain: tuple[str, ...]) -> None:
            needs = f"Mod '{status.name}' needs the mod '{name}'"
            if name in chain:
                raise ModError(f"{needs}, in a circle: {' → '.join((*chain, name))}.")
            if name not in wanted:
                raise ModError(f"{needs}. Install and enable that, or name it with --mod.")
            load(wanted[name], chain)
            if wanted[name].error:
                raise ModError(f"{needs}, which did not load.")

        for status in wanted.values():
            load(status, ())
        return registry


def _status(folder: Path) -> Status:
    try:
        found = read_mod(folder)
    except FileError as error:
        return Status(folder.name, error=str(error))
    return Status(found.manifest.id, found)


def _register(found: Found, registry: Registry, forgiving: bool) -> Guard:
    guard, manifest = Guard(found, forgiving), found.manifest
    with registry.opened(manifest.id, guard) as mod:
        mod.add(LoadedMod(manifest.id, manifest.version, found.folder, found.has_code))
        run_setup(found, mod)
    return guard
