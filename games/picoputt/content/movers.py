"""Moving obstacles."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Annotated

import esper
import numpy as np
import pymunk
from pydantic import Field as Limits

from engine import Number, Point, Positive, Whole
from engine.bodies import Shape
from engine.wave import Field, Height, Pose, Profile, Real
from games.picoputt.model.components import TURNS_PER_SECOND, Moving
from games.picoputt.model.spins import Selective

# A barrier that jumps further than this in one update shakes probability loose.
MAX_SHIFT = 0.25
MAX_SPEED = MAX_SHIFT * TURNS_PER_SECOND

Softness = Annotated[Number, Limits(ge=2)]


@dataclass
class Mover:
    """Shapes, and where they are after so many seconds."""

    shapes: list[Shape]
    path: Callable[[float], tuple[Point, float]]


def _check_speed(stretch: float, period: float) -> None:
    if stretch > MAX_SPEED * abs(period):
        least = math.ceil(10 * stretch / MAX_SPEED) / 10
        raise ValueError(
            f"moves too fast for the wave to follow. Give it a period of {least} or more"
        )


def _blades(plateaus: list[Profile], reach: float, x: Real, y: Real) -> Real:
    """The first blade lies along x, and is 0 further than `reach` from that axis."""
    if (count := len(plateaus)) > 2:
        # Blades are alike, so turn each point back to the first.
        sector, r = math.tau / count, np.sqrt(x * x + y * y)
        angle = np.atan2(y, x)
        angle -= sector * np.rint(angle / sector)
        x, y, plateaus = r * np.cos(angle), r * np.sin(angle), plateaus[:1]
    # Most of the box round a slanting blade is empty.
    values, near = np.zeros_like(x), abs(y) < reach
    x, y = x[near], y[near]
    values[near] = reduce(np.maximum, (each.values(x, y) for each in plateaus))
    return values


def _spawn_mover(
    kind: "Windmill | Slider", shapes: list[Shape], path: Callable[[float], tuple[Point, float]]
) -> int:
    plateaus = [shape.plateau(kind.softness) for shape in shapes]
    boxes = np.array([each.bounds for each in plateaus])

    def values(x: Real, y: Real) -> Real:
        # In single precision, since a fast mover is repainted every turn.
        x, y = x.astype(np.float32), y.astype(np.float32)
        if isinstance(kind, Windmill):
            return _blades(plateaus, (kind.thickness + kind.softness) / 2 + 1, x, y)
        return plateaus[0].values(x, y)

    bounds = (boxes[:, 0].min(), boxes[:, 1].min(), boxes[:, 2].max(), boxes[:, 3].max())
    profile = Profile(values, bounds)
    mover, moving = Mover(shapes, path), Moving(kind.stretch / abs(kind.period))
    return esper.create_entity(
        kind, mover, moving, Pose(*path(0)), Field(profile, kind.height, only=kind.chosen)
    )


@dataclass
class Windmill(Selective):
    """Blades that turn about a point, as a soft barrier."""

    at: Point
    radius: Positive
    period: Number
    """Seconds for a revolution: anticlockwise, or clockwise if negative."""
    blades: Annotated[Whole, Limits(ge=1, le=12)] = 2
    angle: Number = 0.0
    """Of the first blade at the start, in degrees."""
    thickness: Positive = 6.0
    height: Height = 1.0
    softness: Softness = 4.0

    def __post_init__(self) -> None:
        if self.period == 0:
            raise ValueError("period must not be 0")
        _check_speed(self.stretch, self.period)

    @property
    def stretch(self) -> float:
        """How far its fastest point would go in a period."""
        return math.tau * (self.radius + self.thickness / 2)


def spawn_windmill(mill: Windmill) -> int:
    tips = (
        pymunk.Vec2d.from_polar(mill.radius, math.tau * i / mill.blades) for i in range(mill.blades)
    )
    blades = [Shape(segment=(0, 0, *tip), thickness=mill.thickness) for tip in tips]

    def path(seconds: float) -> tuple[Point, float]:
        return mill.at, math.radians(mill.angle) + math.tau * seconds / mill.period

    return _spawn_mover(mill, blades, path)


@dataclass
class Slider(Selective, Shape):
    """A soft barrier that slides by `travel` and back again, easing at both ends."""

    travel: Point
    period: Positive
    """Seconds there and back."""
    height: Height = 1.0
    softness: Softness = 4.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.outside:
            raise ValueError("cannot be the outside of a shape")
        _check_speed(self.stretch, self.period)

    @property
    def stretch(self) -> float:
        """How far it would go in a period at its top speed."""
        return math.pi * math.hypot(*self.travel)


def spawn_gate(gate: Slider) -> int:
    def path(seconds: float) -> tuple[Point, float]:
        share = (1 - math.cos(math.tau * seconds / gate.period)) / 2
        return (gate.travel[0] * share, gate.travel[1] * share), 0.0

    return _spawn_mover(gate, [gate], path)


def moving_entities() -> frozenset[int]:
    return frozenset(entity for entity, _ in esper.get_component(Moving))
