"""The registry of everything that a game is made of, and the `Mod` handle that fills it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy, deepcopy
from dataclasses import is_dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

import esper

from engine.ecs.entries import Action, Kind, Layer, LoadedMod, Named, Remembered, Stage, System
from engine.ecs.resources import RESOURCES, SETUP_WORLD, SwitchedTo
from engine.ecs.score import Score
from engine.errors import CommandError, ModError, suggest
from engine.notices import notify

if TYPE_CHECKING:
    from engine.ecs.tick import Tick


_USE_START = "Make them in a system of Stage.START."


Entry = TypeVar("Entry", bound=Named)
Component = TypeVar("Component")
Wrap = Callable[[Callable[..., Any], Callable[..., Any] | None], Callable[..., Any]]
"""Given a mod's function and what may stand in if it fails, returns the function to call."""


def _nothing(*_: object) -> None:
    pass


class Registry:
    """Named entries, grouped by their class. Built once by `setup` functions, then frozen."""

    def __init__(self, **setups: Callable[[Mod], None]) -> None:
        self._entries: dict[type, dict[str, Any]] = {}
        self._owners: dict[tuple[type, str], str] = {}
        self._rivals: list[tuple[str, Named]] = []
        """Entries whose names an earlier mod had taken, with their owners."""
        self._yielding: list[Named] = []
        """Entries that give their names up to a mod."""
        self._frozen = True
        for name, setup in setups.items():
            with self.opened(name, lambda function, _: function) as mod:
                setup(mod)

    @contextmanager
    def opened(self, name: str, wrap: Wrap) -> Iterator[Mod]:
        """Let one mod register. If it fails, all that it did is undone."""
        before = {group: dict(entries) for group, entries in self._entries.items()}
        self._frozen = False
        try:
            with SwitchedTo(SETUP_WORLD):
                esper.clear_database()
                esper.create_entity()
                yield Mod(name, self, wrap)
                if len([*esper.get_entities()]) > 1:
                    notify(f"Mod '{name}' makes entities in setup, which are lost. {_USE_START}")
                values: tuple[object, ...] = esper.components_for_entity(RESOURCES)
            for value in values:
                kept = Remembered(str(id(type(value))), type(value), deepcopy(value))
                self.insert(name, kept, replace=True)
        except BaseException:
            self._entries = before
            self._rivals = [each for each in self._rivals if each[0] != name]
            raise
        finally:
            self._frozen = True

    def all(self, group: type[Entry]) -> Mapping[str, Entry]:
        """Every entry of one class by name, in the order of registration."""
        return MappingProxyType(self._entries.get(group, {}))

    def get(self, group: type[Entry], name: str) -> Entry:
        entries = self.all(group)
        if not isinstance(name, str) or name not in entries:
            noun = group.__name__.lower()
            raise CommandError(f"There is no {noun} {name!r}. {suggest(name, entries)}")
        return entries[name]

    @property
    def remembered(self) -> set[type]:
        return {Score, *(each.kind for each in self.all(Remembered).values())}

    def systems(self, stage: Stage) -> list[System]:
        """In the order in which they run. One that names another runs next to it."""
        members = [each for each in self.all(System).values() if each.stage == stage]

        def around(system: System) -> Iterator[System]:
            for each in members:
                if each.before == system.name:
                    yield from around(each)
            yield system
            for each in members:
                if each.after == system.name:
                    yield from around(each)

        return [each for top in members if not (top.before or top.after) for each in around(top)]

    def seen_from(self, file: str, text: str) -> Registry:
        """As a level or puzzle sees it: of two mods' entries of one name, a mod's gets its own."""
        if not self._rivals:
            return self
        path, mods = Path(os.path.realpath(file)), self.all(LoadedMod).items()
        # In a replay, a puzzle's file is its name, as in `mod:name`.
        homes = [id for id, it in mods if it.folder in path.parents or file.startswith(f"{id}:")]
        view = copy(self)
        view._entries = {group: dict(entries) for group, entries in self._entries.items()}
        view._rivals = []
        for owner, entry in self._rivals:
            first = self._owners[type(entry), entry.name]
            if owner in homes:
                view._entries[type(entry)][entry.name] = entry
            elif not homes and re.search(rf"\b{re.escape(entry.name)}\b", text, re.IGNORECASE):
                notify(f"'{first}' and '{owner}' both add '{entry.name}'. {file} uses the first's.")
        return view

    def insert(
        self, owner: str, entry: Named, *, replace: bool = False, yields: bool = False
    ) -> None:
        what = f"the {type(entry).__name__.lower()} '{entry.name}'"
        if self._frozen:
            raise ModError(f"Mod '{owner}' adds {what} too late. Register it inside setup(mod).")
        entries = self._entries.setdefault(type(entry), {})
        if yields:
            self._yielding.append(entry)
        if any(entries.get(entry.name) is each for each in self._yielding):
            del entries[entry.name]
        if entry.name in entries and not replace:
            first, old = self._owners[type(entry), entry.name], entries[entry.name]
            # Strangers cannot know each other's names, but everyone can know the game's.
            if first == owner or first not in self.all(LoadedMod) or hasattr(entry, "exclusive"):
                cause = f"Mod '{owner}' adds {what}, which exists in '{first}'."
                raise ModError(f"{cause} Give it another name.")
            if not isinstance(entry, Action):
                self._rivals.append((owner, entry))
                return
            keys = tuple(dict.fromkeys(old.keys + entry.keys))
            entry = Action(entry.name, keys, old.label or entry.label)
        if entry.name not in entries:
            self._owners[type(entry), entry.name] = owner
        entries[entry.name] = entry


class Mod:
    """What `setup(mod)` receives. Setup only registers; nothing is in play yet."""

    def __init__(self, name: str, registry: Registry, wrap: Wrap) -> None:
        self.name = name
        self._registry, self._wrap = registry, wrap

    def _own(self, name: str) -> str:
        """A mod's systems and layers bear its id, so that no later name can clash with them."""
        return f"{self.name}:{name}" if self.name in self._registry.all(LoadedMod) else name

    def add(self, entry: Named, *, yields: bool = False) -> None:
        """Register any named entry that the game looks for, such as a gate or an objective.

        With `yields`, a later mod's entry of the same name takes its place.
        """
        self._registry.insert(self.name, entry, yields=yields)

    def kind(
        self,
        name: str,
        component: type[Component],
        spawn: Callable[[Component], int],
        *,
        single: bool = False,
        yields: bool = False,
    ) -> None:
        """Let levels hold `[[name]]` tables, or with `single` at most one `[name]`."""
        if not is_dataclass(component):
            raise ModError(f"Mod '{self.name}': the kind '{name}' must be a @dataclass.")
        self.add(Kind(name.lower(), component, self._wrap(spawn, None), single), yields=yields)

    def action(
        self,
        name: str,
        *,
        key: str | Sequence[str] = (),
        label: str = "",
        needs: type | None = None,
        yields: bool = False,
    ) -> None:
        """Declare a command, with the key or keys that send it and its line in the help."""
        keys = [key] if isinstance(key, str) else key
        self.add(Action(name, tuple(each.upper() for each in keys), label, needs), yields=yields)

    def system(
        self,
        stage: Stage,
        run: Callable[[Tick], None],
        *,
        name: str = "",
        before: str = "",
        after: str = "",
    ) -> None:
        """Run a function on every tick: last in its stage, or next to the system named."""
        if not isinstance(stage, Stage):
            raise ModError(f"A system's stage must be such as Stage.INPUT, not {stage!r}.")
        if before and after:
            raise ModError("A system runs next to one other. Give it only before= or after=.")
        before, after = (each and self._neighbour(each, stage) for each in (before, after))
        own = self._own(name or run.__name__)
        self.add(System(own, stage, self._wrap(run, _nothing), before, after))

    def _neighbour(self, name: str, stage: Stage) -> str:
        own = self._own(name)
        other = self._registry.get(System, own if own in self._registry.all(System) else name)
        if other.stage != stage:
            raise ModError(f"'{name}' runs in Stage.{other.stage.name}. Use that stage.")
        return other.name

    def remember(self, *kinds: type) -> None:
        """Have undo put back every component or resource of these classes."""
        for kind in kinds:
            if not isinstance(kind, type):
                raise ModError(f"Only a class can be remembered, not {kind!r}.")
            if kind not in self._registry.remembered:
                self.add(Remembered(str(id(kind)), kind))

    def replace_system(self, name: str, run: Callable[[Tick], None]) -> None:
        """Put a function in the place of a system that is already registered."""
        old = self._registry.get(System, name)
        new = replace(old, run=self._wrap(run, old.run))
        self._registry.insert(self.name, new, replace=True)

    def disable_system(self, name: str) -> None:
        self.replace_system(name, _nothing)

    def layer(self, draw: Callable[[Any, Any], None], *, name: str = "") -> None:
        """Call `draw(canvas, frame)` on every frame. It may read the world but not change it."""

        def flushed(canvas: Any, frame: Any) -> None:
            # By itself, so that what it draws wrongly fails in its name and spoils nothing else.
            canvas.flush()
            draw(canvas, frame)
            canvas.flush()

        self.add(Layer(self._own(name or draw.__name__), self._wrap(flushed, _nothing)))
