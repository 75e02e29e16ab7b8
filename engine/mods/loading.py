"""Choosing a game's mods, and loading them in the order of their dependencies."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.ecs.entries import LoadedMod
from engine.ecs.registry import Mod, Registry
from engine.ecs.world import path_or_name
from engine.errors import FileError, ModError
from engine.mods.catalogue import packed
from engine.mods.manifests import Found, installed_folders, named_folder, read_mod
from engine.mods.running import Guard, run_setup
from engine.notices import notify

ModName = str | os.PathLike[str]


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


class Assembly:
    """Builds a game's registry from its own `setup` and from mods."""

    def __init__(self, game: str, setup: Callable[[Mod], None]) -> None:
        self.game, self._setup = game, setup
        self.choose((), None)

    def choose(
        self, named: Sequence[ModName], switches: Mapping[str, bool] | None, *, quiet: bool = False
    ) -> None:
        """Set this program's mods: those named, and unless `switches` is None the installed ones.

        Games in play keep the mods that they began with.
        """
        self.statuses = self._survey(named, switches)
        self._chosen = self._build(self.statuses, forgiving=True)
        self.named, self.switches = named, switches
        for status in self.statuses:
            if status.problem and not quiet:
                notify(f"{status.problem}\nThe game goes on without that mod.")

    def __call__(self, mods: Iterable[ModName] | ModName = ()) -> Registry:
        """With `mods`, exactly those, and any fault raises. Otherwise the program's choice."""
        several = isinstance(mods, Iterable) and not isinstance(mods, str | bytes)
        listed: Any = mods if several else [mods]
        if names := [path_or_name(each, "A mod") for each in listed]:
            return self._build(self._survey(names, None), forgiving=False)
        return self._chosen

    def named_files(self, folder: str) -> list[str]:
        """The levels or puzzles of the mods that were named."""
        named = tuple(f"{status.name}:" for status in self.statuses if status.named)
        return [name for name in packed(self(), folder) if name.startswith(named)]

    def first_named(self, folder: str) -> str | None:
        return next(iter(self.named_files(folder)), None)

    def _survey(
        self, named: Sequence[ModName], switches: Mapping[str, bool] | None
    ) -> list[Status]:
        if not named and switches is None:
            return []
        everyone = [_status(folder) for folder in installed_folders()]
        installed = {each.name: each.found for each in everyone if each.found}
        statuses: dict[str, Status] = {}
        for status in everyone:
            if status.found is None and switches is not None:
                statuses[status.name] = status
            elif status.found and status.found.manifest.serves(self.game):
                # Code never runs unless the user has said so.
                default = not status.found.has_code
                status.wanted = switches is not None and switches.get(status.name, default)
                statuses.setdefault(status.name, status)
        for name in named:
            status = _status(named_folder(name, installed))
            status.named = status.wanted = True
            if status.found and not status.found.manifest.serves(self.game):
                game = status.found.manifest.game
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
