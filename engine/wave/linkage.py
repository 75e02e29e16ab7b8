"""Turning the world's magnetic fields, flux tubes and gate lines into links."""

import math
from collections.abc import Iterator, Sequence

import esper
import numpy as np

from engine.errors import ModError
from engine.wave.fields import FluxTube, GateLine, Pose
from engine.wave.grid import Complex, Mask, Real
from engine.wave.links import NO_GATES, Gates, Indices

Tube = tuple[float, float, float]
"""x, y and its phase."""
Line = tuple[tuple[float, ...], tuple[complex, ...]]
"""x0, y0, x1, y1, and the entries of its matrix."""

# The cells' centres are taken to lie here, so that no line passes exactly through one.
_CENTRE = (0.5 + math.sqrt(2) * 1e-6, 0.5 + math.pi * 1e-6)
# Lines that coincide are set this far apart, in the order in which they were made.
_APART = 1e-11


def placed(entity: int, *points: Sequence[float]) -> Iterator[float]:
    pose = esper.try_component(entity, Pose) or Pose()
    cos, sin = math.cos(pose.angle), math.sin(pose.angle)
    for x, y in points:
        yield from (pose.at[0] + x * cos - y * sin, pose.at[1] + x * sin + y * cos)


def tubes() -> list[Tube]:
    """Those of the active world."""
    found = []
    for entity, tube in sorted(esper.get_component(FluxTube)):
        x, y = placed(entity, tube.at)
        if not math.isfinite(x + y + tube.phase):
            raise ModError("A FluxTube or its Pose holds NaN or infinity.")
        found.append((x, y, tube.phase))
    return found


def lines() -> list[Line]:
    """Those of the active world."""
    return [
        (tuple(placed(entity, line.start, line.end)), tuple(np.ravel(line.matrix).tolist()))
        for entity, line in sorted(esper.get_component(GateLine))
    ]


def free_ends(entity: int, free: Mask) -> Iterator[tuple[float, float]]:
    """The ends of a gate line that the wave can go round, and that no other line takes up."""
    line = esper.component_for_entity(entity, GateLine)
    ends = [end for each, _ in lines() for end in (each[:2], each[2:])]
    for point in (line.start, line.end):
        x, y = placed(entity, point)
        column, row = math.floor(x + 0.5), math.floor(y + 0.5)
        square = free[max(row - 1, 0) : max(row + 1, 0), max(column - 1, 0) : max(column + 1, 0)]
        if square.sum() == 4 and ends.count((x, y)) == 1:
            yield x, y


def phases(field: Real | None, tubes: Sequence[Tube], shape: tuple[int, ...]) -> Real:
    """For the links that lead up: all the flux that lies to the left of each."""
    height, width = shape
    flux = np.zeros((height - 1, width))
    if field is not None:
        rows = field[1:].astype(float) + field[:-1]
        flux[:, 1:] = (rows[:, 1:] + rows[:, :-1]) / 4
    for x, y, phase in tubes:
        column, row = math.floor(x + 0.5), math.floor(y + 0.5)
        if 0 < column < width and 0 < row < height:
            flux[row - 1, column] += phase
    return np.cumsum(flux, axis=1)


def gates(lines: Sequence[Line], shape: tuple[int, ...]) -> tuple[Gates, Gates]:
    for ends, entries in lines:
        matrix = np.reshape(entries, (2, 2)) if len(entries) == 4 else np.zeros((2, 2))
        if not (np.isfinite(ends).all() and np.allclose(matrix @ matrix.conj().T, np.eye(2))):
            raise ModError("A GateLine needs finite ends and a unitary 2 × 2 matrix.")
    return _gates_along(0, lines, shape), _gates_along(1, lines, shape)


def _crossings(axis: int, line: Line, shape: tuple[int, ...]) -> tuple[Indices, Real, int]:
    """The rows, or columns, that a line crosses, where along each, and whether from its left."""
    ends = np.reshape(line[0], (2, 2)) - _CENTRE
    (u0, v0), (u1, v1) = ends[:, ::-1] if axis else ends
    rows = np.arange(max(math.ceil(min(v0, v1)), 0), min(math.ceil(max(v0, v1)), shape[axis]))
    places = u0 + (rows - v0) * (u1 - u0) / (v1 - v0 or 1)
    inside = (places > 0) & (places < shape[1 - axis] - 1)
    return rows[inside], places[inside], 1 if (v1 > v0) != axis else -1


def _gates_along(axis: int, lines: Sequence[Line], shape: tuple[int, ...]) -> Gates:
    keys, places, matrices = [], [], []
    for order, line in enumerate(lines):
        across, along, sign = _crossings(axis, line, shape)
        row, column = (along.astype(int), across) if axis else (across, along.astype(int))
        matrix = np.array(line[1], complex).reshape(2, 2)
        keys.append(row * shape[1] + column)
        places.append(along + sign * order * _APART)
        matrices.append(np.tile(matrix if sign > 0 else matrix.conj().T, (len(row), 1, 1)))
    if not sum(map(len, keys)):
        return NO_GATES
    met = np.lexsort((np.concatenate(places), np.concatenate(keys)))
    cells, first, which = np.unique(np.concatenate(keys)[met], True, True)
    each, rank = np.concatenate(matrices)[met], np.arange(len(met)) - first[which]
    product: Complex = each[first]
    for count in range(1, rank.max() + 1):
        later = rank == count
        product[which[later]] = each[later] @ product[which[later]]
    return Gates(cells // shape[1], cells % shape[1], product)
