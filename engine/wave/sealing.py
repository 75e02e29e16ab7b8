"""Making walls watertight, however thin they are.

The wave passes along the links between neighbouring cells. A wall can cross a link and cover
neither end, and two of its cells can meet at a corner, which the stencil reaches across.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from engine.wave.fields import Marked, Pose, Profile
from engine.wave.grid import Mask, Real, Region
from engine.wave.rooms import extent

# Rows of the axis, the row and the column of a link's first cell, and the end that is nearer the
# wall: 0 or 1. A link along axis 0 runs to the cell above, and along 1 to that on the right.
Cuts = NDArray[np.intp]
NO_CUTS: Cuts = np.zeros((4, 0), np.intp)

# Of points on the course: whether each is in the wall, and whether the wall may be so near it.
_Probe = Callable[[Real, Real, float], tuple[Mask, Mask]]

# A wall that comes this close to a link crosses it.
_TOUCHING = 1e-8
_HALVINGS = 24
# A link that runs along a wall's very edge stays in doubt for ever.
_MOST_PIECES = 256
_MOST_PROBES = 8_000_000
_BLOCK = 8


def find_cuts(profile: Profile, pose: Pose, region: Region, distance: Real) -> Cuts:
    """The links that one wall crosses between two cells that it leaves free."""
    free = distance > 0
    links = [free[1:] & free[:-1], free[:, 1:] & free[:, :-1]]
    if not isinstance(profile, Marked):
        links[0] &= distance[1:] + distance[:-1] < 1
        links[1] &= distance[:, 1:] + distance[:, :-1] < 1

        def probe(x: Real, y: Real, reach: float) -> tuple[Mask, Mask]:
            found = profile.at(x, y, pose)
            return found <= _TOUCHING, found <= reach

    else:
        inside, finest = profile.fine, 1 / 64

        def probe(x: Real, y: Real, reach: float) -> tuple[Mask, Mask]:
            assert inside is not None
            found = inside.at(x, y, pose) > 0
            if profile.within is None:
                return found, np.full(found.shape, reach > finest)
            return found, np.broadcast_to(profile.within(*pose.local(x, y), reach), found.shape)

        if profile.within:
            x, y = region.centres()
            x, y = x[:, ::_BLOCK] + _BLOCK / 2, y[::_BLOCK] + _BLOCK / 2
            near = probe(x, y, 0.71 * _BLOCK)[1].repeat(_BLOCK, 0).repeat(_BLOCK, 1)
            links = [each & near[: len(each), : each.shape[1]] for each in links]
    found = [NO_CUTS]
    for axis, candidates in enumerate(links):
        if candidates.any():
            rows, columns = np.nonzero(candidates)
            rows, columns = rows + region.y0, columns + region.x0
            which, ends = _search(probe, columns + 0.5, rows + 0.5, axis)
            found.append(np.array([np.full(len(which), axis), rows[which], columns[which], ends]))
    return np.hstack(found)


def _search(probe: _Probe, x: Real, y: Real, axis: int) -> tuple[Cuts, Cuts]:
    """Halve the links from these points until each piece is in the wall or clear of it."""
    link, share = np.arange(len(x)), np.full(len(x), 0.5)
    hits, probes = np.zeros((2, len(x)), bool), 0
    for halving in range(1, _HALVINGS):
        reach, probes = 0.5**halving, probes + len(link)
        places = (x[link] + share * axis)[None], (y[link] + share * (1 - axis))[None]
        inside, doubt = (each[0] for each in probe(*places, reach))
        hits[0, link[inside & (share <= 0.5)]] = hits[1, link[inside & (share >= 0.5)]] = True
        doubt = doubt & ~(hits[0, link] | hits[1, link]) & (np.bincount(link)[link] < _MOST_PIECES)
        link, share = link[doubt].repeat(2), (share[doubt, None] + [-reach / 2, reach / 2]).ravel()
        if not len(link) or (halving > 2 and probes + len(link) > _MOST_PROBES):
            break
    ends, which = np.nonzero(hits)
    return which, ends


def sealed(distance: Real, cuts: Cuts) -> Mask:
    """The free cells that are left once every leak has been stopped.

    A link that only clips a wall's corner is no leak, as there is a way round beside it.
    """
    free = distance > 0
    if cuts.size:
        axis, row, column, end = cuts[:, _leaks(free, cuts)]
        free[row + end * (1 - axis), column + end * axis] = False
    near = Region.whole(free.shape)
    while (shut := _pinched(free[near.cells], distance[near.cells])).any():
        free[near.cells] &= ~shut
        x0, y0, x1, y1 = extent(shut)
        near = Region(near.x0 + x0, near.y0 + y0, near.x0 + x1, near.y0 + y1).grown(1, free.shape)
    return free


def _leaks(free: Mask, cuts: Cuts) -> Mask:
    padded = np.pad(free, 2)
    pitch, cells = padded.shape[1], padded.ravel()
    axis, start = cuts[0], (cuts[1] + 2) * pitch + cuts[2] + 2
    along, aside = np.where(axis, 1, pitch), np.where(axis, pitch, 1)
    real = cells[start] & cells[start + along]
    marked = np.zeros((2, len(cells)), bool)

    def squares(links: Mask) -> list[Mask]:
        """For each side, whether one of these links is in the square of cells on that side."""
        marked[:] = False
        marked[axis[links], start[links]] = True
        return [
            marked[axis, start + step] | marked[1 - axis, low] | marked[1 - axis, low + along]
            for step, low in ((aside, start), (-aside, start - aside))
        ]

    leaks = real.copy()
    for step, blocked in zip((aside, -aside), squares(real), strict=True):
        leaks &= blocked | ~(cells[start + step] & cells[start + step + along])
    # The last link of a thin wall has a way round, but the wall must keep its length.
    result: Mask = real & (leaks | np.logical_or(*squares(leaks)))
    return result


def _pinched(free: Mask, distance: Real) -> Mask:
    """Of two free cells that meet at a corner between two walls, the nearer to a wall, or both."""
    shut = np.zeros_like(free)
    low, high = slice(-1), slice(1, None)
    for left, right in ((low, high), (high, low)):
        a, b = (low, left), (high, right)
        if (pinch := free[a] & free[b] & ~(free[low, right] | free[high, left])).any():
            further = distance[a] - distance[b]
            shut[a] |= pinch & (further < 1e-3)
            shut[b] |= pinch & (further > -1e-3)
    return shut
