"""A world's singletons, and a safe way to delete an entity."""

from typing import TypeVar

import esper

T = TypeVar("T")

# The first entity of every world carries its singletons.
RESOURCES = 1


def resource(kind: type[T]) -> T:
    """The active world's one instance of a class."""
    return esper.component_for_entity(RESOURCES, kind)


def add_resource(value: object) -> None:
    """Give the active world a singleton, replacing any other of the same class."""
    esper.add_component(RESOURCES, value)


def despawn(entity: int) -> None:
    """Delete an entity at once. Unlike esper's own way, this is safe to do twice."""
    if esper.entity_exists(entity):
        esper.delete_entity(entity, immediate=True)
