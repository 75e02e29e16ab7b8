"""Potentials and walls from a PNG."""

import math
from dataclasses import dataclass
from typing import Any

import esper
import numpy as np

from engine import Number, PictureFile, resource
from engine.bodies import Shape
from engine.wave import Field, Height, Pose, Profile, Real, Solid
from games.picoputt.model.components import Course
from games.picoputt.model.spins import Selective

# So many stay in the processor's cache.
_ROWS_AT_ONCE = 16


@dataclass
class Picture(Selective):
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
        if self.only and self.height is None:
            raise ValueError("is a wall, which stops both spins. Give it a height to use `only`")


def spawn_picture(picture: Picture) -> int:
    x0, y0, x1, y1 = picture.rect or (0, 0, *resource(Course).size)
    width, height = x1 - x0, y1 - y0
    bounds = (-width / 2, -height / 2, width / 2, height / 2)
    pose = Pose((x0 + width / 2, y0 + height / 2), math.radians(picture.angle))
    walls = picture.height is None
    planes = picture.file.sample(width, height, split=not walls)
    # Rounding settles the cells that are exactly half dark.
    light, opacity = np.floor(planes * 255 + 0.5) / 255 if walls else planes
    ink = (light if picture.invert else 1 - light) * opacity

    def pixels(x: Real, y: Real, shape: tuple[int, ...]) -> tuple[Real, Real]:
        return (x / width + 0.5) * shape[1], (y / height + 0.5) * shape[0]

    def values(x: Real, y: Real) -> Real:
        if np.ndim(x) == 2 and len(x) > _ROWS_AT_ONCE:
            starts = range(_ROWS_AT_ONCE, len(x), _ROWS_AT_ONCE)
            return np.vstack(list(map(values, np.split(x, starts), np.split(y, starts))))
        # Walls keep their pixels' square corners, and a potential is smooth between them.
        found = (_nearest if walls else _between)(ink, *pixels(x, y, ink.shape))
        return np.where((abs(x) <= width / 2) & (abs(y) <= height / 2), found, 0)

    if picture.height is not None:
        return esper.create_entity(
            picture, pose, Field(Profile(values, bounds), picture.height, only=picture.chosen)
        )
    shape = picture.file.light.shape
    across, up = shape[1] / width, shape[0] / height

    def within(x: Real, y: Real, reach: float) -> Any:
        lines = picture.file.fine_lines(across, up, picture.invert)
        return lines.within(*pixels(x, y, shape), reach * across, reach * up)

    dark = Profile(lambda x, y: values(x, y) - 0.5, bounds)
    wall = Solid.where(dark, within=within, fine=Profile(lambda x, y: within(x, y, 0)))
    return esper.create_entity(picture, pose, wall)


def _nearest(ink: Real, x: Real, y: Real) -> Real:
    rows, columns = ink.shape
    row, column = y.clip(0, rows - 1).astype(int), x.clip(0, columns - 1).astype(int)
    found: Real = ink.take(row * columns + column)
    return found


def _between(ink: Real, x: Real, y: Real) -> Real:
    rows, columns = ink.shape
    x, y = (x - 0.5).clip(0, columns - 1), (y - 0.5).clip(0, rows - 1)
    column, row = x.astype(int), y.astype(int)
    right, up = (x - column).astype(np.float32), (y - row).astype(np.float32)
    first = row * columns + column
    # Past the last row or column a pixel has no weight, so any will do.
    a, b, c, d = (ink.take(first + step, mode="clip") for step in (0, 1, columns, columns + 1))
    below = a + right * (b - a)
    found: Real = below + up * (c + right * (d - c) - below)
    return found
