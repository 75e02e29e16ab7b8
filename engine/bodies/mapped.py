"""A ball that bounces off the walls' distance map, for a browser, where pymunk has no engine."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from pymunk import Vec2d

from engine.ecs.field_types import Point


@dataclass
class Puck:
    """Of unit mass, and with the names of a pymunk body and its space."""

    position: Vec2d
    velocity: Vec2d
    size: tuple[int, int]
    nearest: Callable[[float, float], tuple[float, Point]]
    """From a point, the distance to the nearest wall and the direction towards that."""
    radius: float
    force: Point = (0, 0)
    damping: float = 1.0

    def step(self, time: float) -> None:
        self.position += self.velocity * time
        self.velocity = self.velocity * self.damping**time + Vec2d(*self.force) * time
        (x, y), (width, height) = self.position, self.size
        edges = ((x, (-1, 0)), (width - x, (1, 0)), (y, (0, -1)), (height - y, (0, 1)))
        for distance, way in (self.nearest(x, y), *edges):
            if distance < self.radius and (length := math.hypot(*way)):
                inwards = Vec2d(*way) / length
                self.velocity -= inwards * 2 * max(self.velocity.dot(inwards), 0)
                # Only a moving wall, or a force that presses the ball to one, gets it so deep.
                self.position -= inwards * max(self.radius / 3 - distance, 0)
