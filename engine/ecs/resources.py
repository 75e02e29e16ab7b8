"""What the engine adds to esper's functions: singletons, and safe ways to switch and delete."""

import threading
from typing import Any, TypeVar

import esper

from engine.errors import EngineError

T = TypeVar("T")

# The first entity of every world carries its singletons.
RESOURCES = 1
SETUP_WORLD = "setup"

_esper_in_use = threading.RLock()


class MissingResourceError(EngineError, KeyError):
    __str__ = EngineError.__str__


class SwitchedTo:
    """Point esper at a world, and then back. Its state is global, so threads take turns.

    A class, as a generator would cost nearly double, and a frame enters about a hundred.
    """

    def __init__(self, world: str) -> None:
        self._world = world

    def __enter__(self) -> None:
        _esper_in_use.acquire()
        self._last = esper.current_world
        if self._last != self._world:
            esper.switch_world(self._world)

    def __exit__(self, *_: object) -> None:
        try:
            if esper.current_world != self._last:
                esper.switch_world(self._last)
        finally:
            _esper_in_use.release()


def _bearer(kind: type) -> int:
    """A class that sets `may_be_borne`, as the wave does, is also found on an ordinary entity."""
    found: Any = esper.get_component(kind) if hasattr(kind, "may_be_borne") else ()
    return min(entity for entity, _ in found) if found else RESOURCES


def find_resource(kind: type[T]) -> T | None:
    """The active world's one instance of a class, if it has one just now."""
    return esper.try_component(_bearer(kind), kind)


def resource(kind: type[T]) -> T:
    if (value := find_resource(kind)) is None:
        advice = "Give it one with add_resource, in setup or in a system of Stage.START."
        if esper.current_world == SETUP_WORLD:
            advice = "Nothing is in play during setup. Read it in a system."
        raise MissingResourceError(f"The world has no {kind.__name__}. {advice}")
    return value


def add_resource(value: object) -> None:
    """Give the active world a singleton, replacing any other of the same class."""
    esper.add_component(_bearer(type(value)), value)


def remove_resource(kind: type) -> None:
    if find_resource(kind) is not None:
        esper.remove_component(_bearer(kind), kind)


def despawn(entity: int) -> None:
    """Delete an entity at once. Unlike esper's own way, this is safe to do twice."""
    if esper.entity_exists(entity):
        esper.delete_entity(entity, immediate=True)
