"""Components that describe what the wave meets. They are data: no mod writes a kernel."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.ecs.values import Point
from engine.wave.grid import Real

Bounds = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Profile:
    """A numpy function of x and y, which are measured from the entity's `Pose`.

    It is evaluated only within `bounds` (x0, y0, x1, y1), or everywhere without them, and
    again only when the pose or the profile object changes.
    """

    values: Callable[[Real, Real], Real]
    bounds: Bounds | None = None


@dataclass
class Pose:
    """Where an entity's profiles lie. Without one, they use the course's own coordinates."""

    at: Point = (0.0, 0.0)
    angle: float = 0.0
    """Anticlockwise, in radians."""


@dataclass
class Field:
    """Adds `gain` times the profile to the potential."""

    profile: Profile
    gain: float = 1.0


class Drag(Field):
    """Sets the drag to `gain` where the profile is 1, and leaves it alone where that is 0."""


class Absorption(Field):
    """Adds `gain` times the profile to the rate at which probability is lost."""


class Solid(Field):
    """A wall. The profile is a signed distance, and cells at or below 0 hold no wave."""


def radial(radius: float, values: Callable[[Real], Real]) -> Profile:
    """A round profile, from a function of the share of the radius that is 0 at the rim."""
    return Profile(
        lambda x, y: values(np.minimum(np.hypot(x, y) / radius, 1)),
        (-radius, -radius, radius, radius),
    )


def cosine_well(radius: float) -> Profile:
    """-1 at the centre, rising smoothly to 0 at the radius."""
    return radial(radius, lambda share: -0.5 * (1 + np.cos(math.pi * share)))


def smoothstep(share: Real) -> Real:
    clipped = np.clip(share, 0, 1)
    return clipped * clipped * (3 - 2 * clipped)
