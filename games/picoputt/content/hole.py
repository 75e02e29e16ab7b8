"""The hole."""

import esper

from engine.bodies import Shape
from engine.wave import Drag, Field, Pose, cosine_well
from games.picoputt.model.components import Hole


def spawn_hole(hole: Hole) -> int:
    entity = esper.create_entity(hole, Pose(hole.at), Field(cosine_well(hole.radius), hole.depth))
    if hole.drag is not None:
        cup = Shape(circle=(0, 0, hole.radius)).plateau(softness=hole.radius / 2)
        esper.add_component(entity, Drag(cup, hole.drag))
    return entity
