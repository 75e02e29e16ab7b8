"""Potentials and walls from a PNG."""

import math
from dataclasses import dataclass

import esper
import numpy as np
from PIL import Image

from engine import resource
from engine.bodies.shapes import Rect, check_rect, mask_distance
from engine.ecs.values import Number
from engine.files.pictures import PictureFile
from engine.wave import Field, Pose, Profile
from engine.wave.fields import Solid
from engine.wave.grid import Real
from engine.wave.terrain import WALL_HALO
from games.picoputt.model.components import Course, Height


@dataclass
class Picture:
    """A PNG whose dark parts are walls, or with a height a potential."""

    file: PictureFile
    """In the level's folder. Transparent parts count for nothing."""
    rect: Rect | None = None
    """x0, y0, x1, y1 to stretch it over. Without one it covers the course."""
    height: Height | None = None
    """The potential where it is black. Without one, all that is over half dark is wall."""
    invert: bool = False
    """Take the light parts instead."""
    angle: Number = 0.0
    """About its centre, in degrees."""

    def __post_init__(self) -> None:
        check_rect(self.rect)

    def ink(self, width: float, height: float) -> Real:
        """From 0 to 1, with y up, and averaged down to at most one value a cell."""
        image = self.file.image
        size = (min(image.width, math.ceil(width)), min(image.height, math.ceil(height)))
        light, opacity = np.array(image.resize(size, Image.Resampling.BOX), np.float32).T / 255
        ink: Real = ((light if self.invert else 1 - light) * opacity).T[::-1]
        return ink


def spawn_picture(picture: Picture) -> int:
    from scipy.ndimage import map_coordinates

    x0, y0, x1, y1 = picture.rect or (0, 0, *resource(Course).size)
    width, height = x1 - x0, y1 - y0
    ink = picture.ink(width, height)

    def values(x: Real, y: Real) -> Real:
        pixels = [(y / height + 0.5) * ink.shape[0] - 0.5, (x / width + 0.5) * ink.shape[1] - 0.5]
        # Walls keep their pixels' square corners, and a potential is smooth between them.
        found = map_coordinates(ink, pixels, order=int(picture.height is not None), mode="nearest")
        return np.where((abs(x) <= width / 2) & (abs(y) <= height / 2), found, 0)

    across, up = width / 2 + WALL_HALO, height / 2 + WALL_HALO
    bounds = (-across, -up, across, up)
    pose = Pose((x0 + width / 2, y0 + height / 2), math.radians(picture.angle))
    if picture.height is not None:
        return esper.create_entity(picture, pose, Field(Profile(values, bounds), picture.height))
    walls = Profile(lambda x, y: mask_distance(values(x, y) > 0.5), bounds)
    return esper.create_entity(picture, pose, Solid(walls))
