"""Walls, and the ups and downs of the potential."""

import math
from dataclasses import dataclass
from typing import Annotated

import esper
import numpy as np
from pydantic import Field as Limits

from engine import NonNegative, Number, Point, Positive
from engine.bodies import Shape
from engine.wave import Field, Height, Pose, Profile, Real, cosine_well, radial, smoothstep
from games.picoputt.model.spins import Selective


@dataclass
class Wall(Shape):
    """The wave is 0 in the cells whose centres lie inside. However thin, it never leaks."""


def spawn_wall(wall: Wall) -> int:
    return esper.create_entity(wall, wall.solid())


@dataclass
class Barrier(Selective, Shape):
    """A plateau, or with a negative height a trench."""

    height: Height
    softness: NonNegative = 0.0


def spawn_barrier(barrier: Barrier) -> int:
    return esper.create_entity(
        barrier, Field(barrier.plateau(barrier.softness), barrier.height, only=barrier.chosen)
    )


@dataclass
class Well(Selective):
    """A smooth round dip, like the hole's."""

    at: Point
    radius: Positive = 51.4
    depth: Height = 0.05


def spawn_well(well: Well) -> int:
    return esper.create_entity(
        well, Pose(well.at), Field(cosine_well(well.radius), well.depth, only=well.chosen)
    )


@dataclass
class Hill(Selective):
    """A smooth round bump."""

    at: Point
    radius: Positive = 30.0
    height: Height = 0.05


def spawn_hill(hill: Hill) -> int:
    return esper.create_entity(
        hill, Pose(hill.at), Field(cosine_well(hill.radius), -hill.height, only=hill.chosen)
    )


@dataclass
class Bowl(Selective):
    """A harmonic well, with the angular frequency √(2·depth) / radius."""

    at: Point
    radius: Positive
    depth: Height


def spawn_bowl(bowl: Bowl) -> int:
    parabola = radial(bowl.radius, lambda share: share**2 - 1)
    return esper.create_entity(bowl, Pose(bowl.at), Field(parabola, bowl.depth, only=bowl.chosen))


@dataclass
class Slope(Selective):
    """A ramp across the whole course: 0 before `start`, and `height` beyond `end`."""

    start: Point
    end: Point
    height: Height

    def __post_init__(self) -> None:
        if math.dist(self.start, self.end) < 1:
            raise ValueError("start and end must be at least a cell apart")


def spawn_slope(slope: Slope) -> int:
    length = math.dist(slope.start, slope.end)
    angle = math.atan2(slope.end[1] - slope.start[1], slope.end[0] - slope.start[0])
    ramp = Profile(lambda x, _y: np.clip(x / length, 0, 1))
    return esper.create_entity(
        slope, Pose(slope.start, angle), Field(ramp, slope.height, only=slope.chosen)
    )


@dataclass
class Lens(Selective):
    """A lens-shaped dip. The wave is shorter inside, as light is in glass, so it converges."""

    at: Point
    radius: Positive
    """Half of its aperture."""
    thickness: Positive
    depth: Height
    angle: Number = 0.0
    """Of its axis, in degrees."""
    softness: Positive = 6.0


def spawn_lens(lens: Lens) -> int:
    def glass(x: Real, y: Real) -> Real:
        half = lens.thickness / 2 * (1 - (y / lens.radius) ** 2)
        # Each face is blurred by itself, which keeps the depth along the axis a true parabola.
        faces = (
            smoothstep(0.5 + (x + half) / lens.softness),
            smoothstep(0.5 + (x - half) / lens.softness),
        )
        return np.minimum(faces[1] - faces[0], 0)

    reach = (lens.thickness + lens.softness) / 2
    profile = Profile(glass, (-reach, -lens.radius, reach, lens.radius))
    pose = Pose(lens.at, math.radians(lens.angle))
    return esper.create_entity(lens, pose, Field(profile, lens.depth, only=lens.chosen))


@dataclass
class Lattice(Selective, Shape):
    """Ripples of `height`·cos(2π·u / period) over a region, with u along `angle`."""

    period: Annotated[Number, Limits(ge=2)]
    height: Height
    angle: Number = 0.0
    softness: NonNegative = 0.0


def spawn_lattice(lattice: Lattice) -> int:
    region, angle = lattice.plateau(lattice.softness), math.radians(lattice.angle)

    def ripples(x: Real, y: Real) -> Real:
        along = x * math.cos(angle) + y * math.sin(angle)
        return region.values(x, y) * np.cos(math.tau * along / lattice.period)

    return esper.create_entity(
        lattice, Field(Profile(ripples, region.bounds), lattice.height, only=lattice.chosen)
    )
