"""What the grid cannot hold of a level that is otherwise sound, for `check` and the editor."""

from collections.abc import Iterable, Iterator

import esper

from engine import despawn
from engine.files.levels import Thing
from engine.wave import Absorption, Drag, Field, GateLine, Magnetism, Pose, Solid
from engine.wave.grid import FASTEST
from engine.wave.linkage import free_ends
from engine.wave.sampling import kept_share
from engine.wave.terrain import Terrain
from games.picoputt.content.detectors import Answer
from games.picoputt.model.components import Ball

_MEASURES = {Field: "height × width", Absorption: "rate × width", Drag: "area", Magnetism: "flux"}


def spawn_all(thing: Thing) -> range:
    """Spawn a thing, and return its entities. They are numbered in order, and may be several."""
    despawn(before := esper.create_entity())
    try:
        thing.spawn()
    except Exception:
        for entity in range(before, esper.create_entity() + 1):
            despawn(entity)
        raise
    despawn(after := esper.create_entity())
    return range(before + 1, after)


def losses(thing: Thing, entities: Iterable[int], terrain: Terrain, samples: int) -> Iterator[str]:
    """Those of one thing in the active world, from about so many samples between the cells."""
    size = terrain.landscape.free.shape[::-1]
    samples = int(samples / getattr(thing.component, "effort", 1))
    if isinstance(ball := thing.component, Ball):
        if max(map(abs, ball.momentum)) > FASTEST:
            yield f"has a momentum over {FASTEST:g}. On the grid, more than π/2 is slower."
        if (there := terrain.walls.beside(ball.at)) != ball.at:
            yield f"is within a cell of a thin wall, so it starts at {list(there)}."
    for entity in filter(esper.entity_exists, entities):
        if esper.has_component(entity, Solid) and terrain.walls.may_leak(entity):
            yield "has a wall so intricate that it may leak where it is under a cell thick."
        elif esper.has_component(entity, Solid) and terrain.walls.is_lost(entity):
            yield "has a wall that takes no cell, so the wave never meets it. Make it larger."
        if esper.has_component(entity, GateLine):
            for x, y in free_ends(entity, terrain.walls.free):
                end = f"[{x:g}, {y:g}]"
                yield f"has a free end at {end}, which scatters the wave. End it in a wall."
        fields = ((esper.try_component(entity, kind), what) for kind, what in _MEASURES.items())
        profiles = [(field.profile, what) for field, what in fields if field and field.gain]
        if answer := esper.try_component(entity, Answer):
            profiles.append((answer.chance, "area"))
        for profile, what in profiles:
            pose = esper.try_component(entity, Pose) or Pose()
            if (share := kept_share(profile, pose, size, samples)) != 1:
                amount = f"about {max(share, 0):.0%}" if share < 10 else "many times"
                yield (
                    f"is too narrow for the grid, whose cells get {amount} of its {what}. "
                    "Make it wider, or put its edges on whole numbers."
                )
