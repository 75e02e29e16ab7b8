"""Components that describe what the wave meets. They are data: no mod writes a kernel."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field as Limits

from engine.ecs.field_types import Number, Point, Positive, Shared
from engine.errors import EngineError, ModError
from engine.mods.running import blame
from engine.wave.grid import MAX_POTENTIAL, Mask, Real, Region

Bounds = tuple[float, float, float, float]
# Whether a wall may come within so many cells of each x and y. A wrong yes only costs time.
Within = Callable[[Real, Real, float], Mask]
MAX_DRAG = 0.05
MAX_ABSORPTION = 10.0
# Distances from walls are kept out to this many cells, for drawing their edges and shadows.
WALL_HALO = 8.0

# For a kind's fields: what a potential, a drag and an absorption may be.
Height = Annotated[Number, Limits(ge=-MAX_POTENTIAL, le=MAX_POTENTIAL)]
DragRate = Annotated[Number, Limits(ge=0, le=MAX_DRAG)]
LossRate = Annotated[Positive, Limits(le=MAX_ABSORPTION)]


@dataclass(frozen=True, eq=False)
class Profile(Shared):
    """A numpy function of x and y, which are measured from the entity's `Pose`.

    It is evaluated only within `bounds` (x0, y0, x1, y1), or everywhere without them, and
    again only when the pose or the profile object changes.
    """

    values: Callable[[Real, Real], Real]
    bounds: Bounds | None = None

    def paint(self, size: Sequence[int], pose: "Pose | None" = None) -> tuple[Region, Real]:
        """The cells that it covers on a grid of this size, and its values there."""
        pose = pose or Pose()
        cos, sin = math.cos(pose.angle), math.sin(pose.angle)
        region = Region.whole((size[1], size[0]))
        if self.bounds is not None:
            corners = [(x, y) for x in self.bounds[::2] for y in self.bounds[1::2]]
            xs = [pose.at[0] + x * cos - y * sin for x, y in corners]
            ys = [pose.at[1] + x * sin + y * cos for x, y in corners]
            region = Region.covering((min(xs), min(ys), max(xs), max(ys)), (size[1], size[0]))
        return region, self.at(*region.centres(), pose)

    def at(self, x: Real, y: Real, pose: "Pose") -> Real:
        """Its values at points of the course."""
        x, y = pose.local(x, y)
        try:
            return np.broadcast_to(self.values(x, y), x.shape).astype(np.float32)
        except EngineError:
            raise
        except Exception as error:
            raise blame(error) or ModError(
                f"A profile gives no value for each cell: {error}"
            ) from error


@dataclass(frozen=True, eq=False)
class Marked(Profile):
    """The distance from some marked cells, with what is known of the wall between cells."""

    fine: Profile | None = None
    within: Within | None = None
    effort: float = 1.0


@dataclass
class Pose:
    """Where an entity's profiles lie. Without one, they use the course's own coordinates."""

    at: Point = (0.0, 0.0)
    angle: float = 0.0
    """Anticlockwise, in radians."""

    def local(self, x: Real, y: Real) -> tuple[Real, Real]:
        """Points of the course, as the entity's profiles see them."""
        cos, sin, x, y = math.cos(self.angle), math.sin(self.angle), x - self.at[0], y - self.at[1]
        return x * cos + y * sin, y * cos - x * sin


@dataclass
class Field:
    """Adds `gain` times the profile to the potential."""

    profile: Profile
    gain: float = 1.0
    only: int | None = field(default=None, kw_only=True)
    """0 or 1, for a potential or an absorption that only this spin meets."""

    def __post_init__(self) -> None:
        if not hasattr(self.profile, "paint"):
            raise ModError(
                f"A {type(self).__name__} needs a Profile, such as cosine_well(30) or "
                f"Profile(lambda x, y: …), not {self.profile!r}."
            )


class Drag(Field):
    """Sets the drag to `gain` where the profile is 1, and leaves it alone where that is 0."""


class Absorption(Field):
    """Adds `gain` times the profile to the rate at which probability is lost."""


class Magnetism(Field):
    """Adds `gain` times the profile to the magnetic field: radians a cell, out of the screen."""


@dataclass
class FluxTube:
    """A magnetic flux of `phase` radians, out of the screen, at the nearest corner of a cell."""

    at: Point
    phase: float


@dataclass
class GateLine:
    """Applies a 2 × 2 unitary to the spin of what crosses from its left to its right."""

    start: Point
    end: Point
    matrix: ArrayLike


class Solid(Field):
    """A wall. The profile is a signed distance, and cells at or below 0 hold no wave.

    Where it is too thin to cover cells, those beside it are taken, so that it never leaks.
    """

    @classmethod
    def where(
        cls,
        inside: Profile,
        *,
        within: Within | None = None,
        fine: Profile | None = None,
        effort: float = 1.0,
    ) -> Self:
        """A wall wherever a profile is above 0.

        Between the cells `fine` is asked instead, if it is given. Without `within` the search
        there is blind, and finds what is over 1/16 of a cell thick. It is cut short the sooner,
        the more `effort` a point takes.
        """
        box = inside.bounds
        halo = box and (*(a - WALL_HALO for a in box[:2]), *(b + WALL_HALO for b in box[2:]))

        def distance(x: Real, y: Real) -> Real:
            return _mask_distance(np.broadcast_arrays(inside.values(x, y), x)[0] > 0)

        return cls(Marked(distance, halo, fine or inside, within, effort))  # type: ignore[arg-type]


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


def _mask_distance(inside: Mask) -> Real:
    """A signed distance that is negative in exactly the marked cells."""
    if inside.all() or not inside.any():
        return np.where(inside, -WALL_HALO, WALL_HALO)
    smooth = np.where(inside, 0.5 - _distance_to(~inside), _distance_to(inside) - 0.5)
    # Smoothed, so that a slanting edge is not drawn as stairs.
    smooth = np.pad(smooth, 1, "edge")
    smooth = smooth[1:-1] / 2 + (smooth[2:] + smooth[:-2]) / 4
    smooth = smooth[:, 1:-1] / 2 + (smooth[:, 2:] + smooth[:, :-2]) / 4
    distance: Real = np.where(inside, np.minimum(smooth, -0.1), np.maximum(smooth, 0.1))
    return distance


def _distance_to(cells: Mask) -> Real:
    """From each cell to the nearest marked one, as far as the halo reaches."""
    reach = int(WALL_HALO) + 2
    squared = ~cells * np.uint8(reach**2)
    for view in (squared, squared.T):
        before = view.copy("K")
        for step in range(1, reach):
            np.minimum(view[step:], before[:-step] + step**2, out=view[step:])
            np.minimum(view[:-step], before[step:] + step**2, out=view[:-step])
    distance: Real = np.sqrt(squared, dtype=np.float32)
    return distance
