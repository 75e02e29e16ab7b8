"""Potentials and walls from a PNG."""

import math
from dataclasses import dataclass

import esper
import numpy as np

from engine import Number, PictureFile, resource
from engine.bodies import Shape
from engine.wave import Field, Height, Pose, Profile, Real, Solid
from games.picoputt.model.components import Course


@dataclass
class Picture:
    """A PNG whose dark parts are walls, or with a height a potential."""

    file: PictureFile
    """In the level's folder. Transparent parts count for nothing."""
    rect: tuple[Number, Number, Number, Number] | None = None
    """x0, y0, x1, y1 to stretch it over. Without one it covers the course."""
    height: Height | None = None
    """The potential where it is black. Without one, all that is over half dark is wall."""
    invert: bool = False
    """Take the light parts instead."""
    angle: Number = 0.0
    """About its centre, in degrees."""

    def __post_init__(self) -> None:
        self.rect = self.rect and Shape(rect=self.rect).rect


def spawn_picture(picture: Picture) -> int:
    from scipy.ndimage import map_coordinates

    x0, y0, x1, y1 = picture.rect or (0, 0, *resource(Course).size)
    width, height = x1 - x0, y1 - y0
    light, opacity = picture.file.sample(width, height)
    ink = (light if picture.invert else 1 - light) * opacity

    def values(x: Real, y: Real) -> Real:
        pixels = [(y / height + 0.5) * ink.shape[0] - 0.5, (x / width + 0.5) * ink.shape[1] - 0.5]
        # Walls keep their pixels' square corners, and a potential is smooth between them.
        found = map_coordinates(ink, pixels, order=int(picture.height is not None), mode="nearest")
        return np.where((abs(x) <= width / 2) & (abs(y) <= height / 2), found, 0)

    bounds = (-width / 2, -height / 2, width / 2, height / 2)
    pose = Pose((x0 + width / 2, y0 + height / 2), math.radians(picture.angle))
    if picture.height is not None:
        return esper.create_entity(picture, pose, Field(Profile(values, bounds), picture.height))
    dark = Profile(lambda x, y: values(x, y) - 0.5, bounds)
    return esper.create_entity(picture, pose, Solid.where(dark))
