"""What a registry holds, apart from each game's own classes of entry."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from engine.ecs.tick import Tick


class Stage(IntEnum):
    """The parts of a tick, in order. Within one, systems run in the order of registration."""

    START = 0
    """Once, when a round begins or begins again."""
    INPUT = 1
    PREPARE = 2
    SIMULATE = 3
    RULES = 4
    PRESENT = 5


class Named(Protocol):
    @property
    def name(self) -> str: ...


@dataclass(frozen=True)
class Kind:
    """A table that levels may hold: its dataclass, and how that becomes an entity."""

    name: str
    component: type[Any]
    spawn: Callable[[Any], int]
    single: bool = False


@dataclass(frozen=True)
class Action:
    """Something that a player can do. Keys bear pyglet's names, such as `F` or `SPACE`."""

    name: str
    keys: tuple[str, ...] = ()
    label: str = ""
    needs: type | None = None
    """A resource without which the action is not on offer."""


@dataclass(frozen=True)
class System:
    name: str
    stage: Stage
    run: Callable[[Tick], None]
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Layer:
    """Drawing over the game: a function of the canvas and the frame, with the world active."""

    name: str
    draw: Callable[[Any, Any], None]


@dataclass(frozen=True)
class Remembered:
    """A class that undo and restart respect, and the resource that each round starts with."""

    name: str
    kind: type
    initial: object = None


@dataclass(frozen=True)
class LoadedMod:
    name: str
    version: str
    folder: Path
    has_code: bool
