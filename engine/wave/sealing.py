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
_FINEST, _FINEST_BLIND = 1e-7, 1 / 32
# A link that runs along a wall's very edge stays in doubt for ever.
_MOST_PIECES = 256
_BLOCK = 8


def find_cuts(
    profile: Profile, pose: Pose, region: Region, distance: Real, probes: float
) -> tuple[Cuts, bool]:
    """The links that one wall crosses between two cells that it leaves free, and whether so
    many probes were enough to find them all."""
    free, finest = distance > 0, _FINEST
    links = [free[1:] & free[:-1], free[:, 1:] & free[:, :-1]]
    if isinstance(profile, Marked):
        inside, within, probes = profile.fine or profile, profile.within, probes / profile.effort

        def probe(x: Real, y: Real, reach: float) -> tuple[Mask, Mask]:
            found = inside.at(x, y, pose) > 0
            return found, np.broadcast_to(
                not within or within(*pose.local(x, y), reach), found.shape
            )

        x, y = (axis + _BLOCK / 2 for axis in region.centres())
        near = probe(x[:, ::_BLOCK], y[::_BLOCK], 0.71 * _BLOCK)[1]
        near = near.repeat(_BLOCK, 0).repeat(_BLOCK, 1)
        links = [each & near[: len(each), : each.shape[1]] for each in links]
        finest = _FINEST if within else _FINEST_BLIND
    else:
        links[0] &= distance[1:] + distance[:-1] < 1
        links[1] &= distance[:, 1:] + distance[:, :-1] < 1
        probes *= 4

        def probe(x: Real, y: Real, reach: float) -> tuple[Mask, Mask]:
            found = profile.at(x, y, pose)
            return found <= _TOUCHING, found <= reach

    if not (count := sum(map(np.count_nonzero, links))) or count > probes:
        return NO_CUTS, not count
    axis = np.repeat((0, 1), list(map(np.count_nonzero, links)))
    rows, columns = np.hstack([np.nonzero(each) for each in links])
    rows, columns = rows + region.y0, columns + region.x0
    hits, whole = _search(probe, columns + 0.5, rows + 0.5, axis, finest, probes)
    ends, which = np.nonzero(hits)
    return np.array([axis[which], rows[which], columns[which], ends]), whole


def _search(
    probe: _Probe, x: Real, y: Real, axis: Cuts, finest: float, probes: float
) -> tuple[Mask, bool]:
    """Divide the links from these points until each piece is in the wall or clear of it, and
    say of each link's two halves whether a wall was met there."""
    link, share, reach = np.arange(len(x)), np.full(len(x), 0.5), 0.5
    hits = np.zeros((2, len(x)), bool)
    while len(link) and (probes := probes - len(link)) >= 0:
        along = share * axis[link]
        inside, doubt = probe((x[link] + along)[None], (y[link] + share - along)[None], reach)
        hits[0, link[inside[0] & (share <= 0.5)]] = hits[1, link[inside[0] & (share >= 0.5)]] = True
        doubt = (
            doubt[0] & ~(hits[0] | hits[1] | (np.bincount(link, None, len(x)) > _MOST_PIECES))[link]
        )
        # With few pieces the time goes on the calls, so fewer rounds are quicker.
        parts = 8 if doubt.sum() < 300 and reach >= 8 * finest else 2
        reach /= parts
        if reach < finest:
            return hits, True
        link = link[doubt].repeat(parts)
        share = (share[doubt, None] + reach * np.arange(1 - parts, parts, 2)).ravel()
    return hits, not len(link)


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
