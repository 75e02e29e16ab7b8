"""What a profile loses by being read at the cells' centres alone."""

import math
from collections.abc import Sequence

import numpy as np

from engine.errors import ModError
from engine.wave.fields import Pose, Profile
from engine.wave.grid import Mask, Real

_TOLERANCE = 0.1
_MOST_SAMPLES = 128
_GOLDEN = (math.sqrt(5) - 1) / 2


def kept_share(profile: Profile, pose: Pose, size: Sequence[int], samples: int) -> float:
    """The cells' sum as a share of the true integral, of the whole or else of its narrow parts.

    It is 1 unless about so many samples between the centres show that it is a tenth off.
    """
    region, values = profile.paint(size, pose)
    if region.empty:
        return 1.0
    count = min(max(samples // values.size, 1), _MOST_SAMPLES)
    random, (x, y) = np.random.default_rng(0), region.centres()
    steps = np.arange(count)[:, None, None]
    x = x + (steps + random.random(values.shape)) / count - 0.5
    y = y + (steps * _GOLDEN + random.random(values.shape)) % 1 - 0.5
    try:
        with np.errstate(all="ignore"):
            found = profile.at(x.reshape(-1, x.shape[2]), y.reshape(-1, x.shape[2]), pose)
    except ModError:  # It is a table of the cells' values, with nothing between them.
        return 1.0
    found = np.where(np.isfinite(found := found.reshape(x.shape)), found, values)
    if (share := _share(abs(values), abs(found))) != 1:
        return share
    # Beyond its bounds it is 0, but the grid may end first.
    beyond = [(region.y0, size[1] - region.y1), (region.x0, size[0] - region.x1)]
    margins = np.minimum(beyond, 3).tolist()
    values, found = np.pad(values, margins), np.pad(found, [(0, 0), *margins])
    # Any edge may be a little out, and so may the tip of a sharp corner.
    blur = 0.06 * sum(float(abs(np.diff(values, axis=axis)).sum()) for axis in (0, 1))
    # A narrow ridge or trench may be a small part of the whole. It stands out from the ground,
    # which is what is left once all that is under three cells wide has been planed off.
    for sign in (1, -1):
        ground = _about(_about(sign * values, np.minimum), np.maximum)
        tops = np.maximum(
            sign * values - ground, (sign * found).max(0) - _about(ground, np.maximum)
        )
        narrow = _about(tops > _TOLERANCE * abs(found).max(), np.maximum)
        share = _share((sign * values - ground)[narrow], (sign * found - ground)[:, narrow], blur)
        if share != 1:
            return share
    return 1.0


def _share(values: Real, samples: Real, slack: float = 1e-9) -> float:
    kept, true = float(values.sum(dtype=float)), float(samples.sum(dtype=float)) / len(samples)
    noise = math.sqrt(np.sum((samples - values) ** 2, dtype=float)) / len(samples)
    if abs(kept - true) <= max(_TOLERANCE * true, 2.5 * noise * (kept > 0), slack):
        return 1.0
    return kept / true if true > 0 else math.inf


def _about(values: Real | Mask, choose: np.ufunc) -> np.ndarray:
    """The least or the greatest of each 3 × 3 cells."""
    near = np.pad(values, 1, "edge")
    near = choose(choose(near[2:], near[:-2]), near[1:-1])
    chosen: np.ndarray = choose(choose(near[:, 2:], near[:, :-2]), near[:, 1:-1])
    return chosen
