"""Which cells are joined to which."""

import numpy as np

from engine.wave.grid import Mask, Region


def room_of(start: Mask, free: Mask) -> Mask:
    """The free cells that can be reached from some others, by steps through the cells' sides."""
    if free.all():
        return free & start.any()
    # Each run of free cells along a row is one node, and is joined to those that it touches.
    first = free.copy()
    first[:, 1:] &= ~free[:, :-1]
    runs = np.cumsum(first, dtype=np.int32).reshape(free.shape)
    touching = free[1:] & free[:-1] & (first[1:] | first[:-1])
    below, above = runs[:-1][touching], runs[1:][touching]
    root = np.arange(runs[-1, -1] + 1, dtype=np.int32)
    while (apart := below != above).any():
        below, above = below[apart], above[apart]
        np.minimum.at(root, np.maximum(below, above), np.minimum(below, above))
        while ((higher := root[root]) != root).any():
            root = higher
        below, above = root[below], root[above]
    room: Mask = np.isin(root, root[runs[start & free]])[runs] & free
    return room


def extent(cells: Mask) -> Region:
    """The least region that holds every marked cell, of which there must be one."""
    xs, ys = (np.flatnonzero(cells.any(axis=axis)).tolist() for axis in (0, 1))
    return Region(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1)
