"""Noting the remembered components of the active world, and putting them back."""

from collections.abc import Callable, Collection
from copy import deepcopy
from typing import Any

import esper

from engine.ecs.resources import despawn

Restore = Callable[[], object]


def _noted(value: Any) -> Callable[[], Any]:
    """What is too large or too live to copy has a `checkpoint` that returns its way back."""
    if hasattr(value, "checkpoint"):
        restore = value.checkpoint()
        return lambda: (restore(), value)[1]
    then = deepcopy(value)
    return lambda: then


def checkpoint(kinds: Collection[type]) -> Restore:
    """An entity that bears one of these classes also comes back if deleted, and goes if new."""

    def bearers() -> set[int]:
        found: Any = map(esper.get_component, kinds)
        return {entity for pairs in found for entity, _ in pairs}

    existing = set(esper.get_entities())
    whole: dict[int, tuple[Any, ...]] = {
        entity: esper.components_for_entity(entity) for entity in sorted(bearers())
    }
    noted = {
        entity: {type(part): _noted(part) for part in parts if type(part) in kinds}
        for entity, parts in whole.items()
    }

    def restore() -> None:
        for entity in bearers():
            if entity not in existing:
                despawn(entity)
            else:
                for kind in set(kinds) - set(noted.get(entity, ())):
                    esper.try_remove_component(entity, kind)
        for was, parts in noted.items():
            entity = was if esper.entity_exists(was) else esper.create_entity(*whole[was])
            for then in parts.values():
                esper.add_component(entity, then())

    return restore
