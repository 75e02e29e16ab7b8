"""Sand, ice and water."""

from dataclasses import dataclass

import esper
import numpy as np

from engine import NonNegative, Positive
from engine.bodies import Shape
from engine.wave import Absorption, Drag, DragRate, LossRate
from games.picoputt.model.spins import Selective


@dataclass
class Sand(Shape):
    """A region of more drag."""

    drag: DragRate = 0.01
    softness: NonNegative = 6.0


@dataclass
class Ice(Shape):
    """A region of less drag, or none."""

    drag: DragRate = 0.0
    softness: NonNegative = 6.0


def spawn_zone(zone: Sand | Ice) -> int:
    return esper.create_entity(zone, Drag(zone.plateau(zone.softness), zone.drag))


@dataclass
class Water(Selective, Shape):
    """Absorbs probability. It deepens gradually from its edge, as a sudden start would reflect."""

    rate: LossRate = 0.25
    """Of loss where it is deepest."""
    softness: Positive = 20.0
    """The distance from its edge to its full depth. A ball of momentum p needs 1.1 / p²."""


def spawn_water(water: Water) -> int:
    if water.slips_through():
        deepest = water.breadth / 2 / water.softness
        mean = deepest**2 / 3 if deepest < 1 else 1 - 2 / (3 * deepest)
        return esper.create_entity(
            water, Absorption(water.plateau(), water.rate * mean, only=water.chosen)
        )
    depth = water.profile(lambda distance: np.clip(-distance / water.softness, 0, 1) ** 2, 0)
    return esper.create_entity(water, Absorption(depth, water.rate, only=water.chosen))
