"""The built-in parts. Each is cut for the momentum of the level's ball.

A piece's x runs along its long side, and y across it.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import esper
import numpy as np

from engine import CommandError, resource
from engine.wave import Absorption, Field, Pose, Profile, Real, smoothstep
from games.picoputt.content.relief import Lens, spawn_lens
from games.picoputt.model.components import Ball
from games.picoputt.model.workshop import Fitting, Part, Parts

# The momenta for which parts can be cut. Past π/2 the grid's waves get slower, not faster.
MOMENTA = (0.1, 1.4)
# Two mirrors may cross, and stay within what the solver can take.
_MIRROR_HEIGHT = 1.9
# A half-mirror is a Gaussian ridge. A narrower one would depend on how it lies among the cells.
_RIDGE = 0.55
# By how much a lens raises the wave's momentum.
_GLASS = 0.45


@dataclass
class Sensor:
    """A which-way detector, which asks once whether the ball is in its region."""

    region: Profile
    only: int | None = None


def spawn_piece(piece: Fitting) -> int:
    if (part := resource(Parts).named.get(piece.part)) is None:
        raise CommandError(f"There is no part {piece.part!r}.")
    entity = part.spawn(piece := part.completed(piece))
    esper.add_component(entity, piece)
    return entity


def _momentum() -> float:
    sizes = [math.hypot(*ball.momentum) for _, ball in esper.get_component(Ball)]
    return min(max([*sizes, MOMENTA[0]]), MOMENTA[1]) if any(sizes) else 1.0


def _cut(piece: Fitting) -> tuple[float, float]:
    return (piece.thickness or 1.0, piece.setting or 0.0)


def _strip(
    piece: Fitting, reach: float, across: Callable[[Real], Real], fade: float = 2
) -> Profile:
    """A function of y within `reach` of the long axis, whose ends fade over so many cells."""
    half = piece.length / 2
    return Profile(
        lambda x, y: across(y) * smoothstep(0.5 + (half - abs(x)) / fade),
        (-half - fade / 2, -reach, half + fade / 2, reach),
    )


def _slab(piece: Fitting, edge: float) -> Profile:
    half = _cut(piece)[0] / 2
    return _strip(piece, half + edge / 2, lambda y: smoothstep(0.5 + (half - abs(y)) / edge), edge)


def _lay(piece: Fitting, component: Field) -> int:
    component.only = piece.chosen
    return esper.create_entity(Pose(piece.at, math.radians(piece.angle)), component)


def _mirror(piece: Fitting) -> int:
    # Not a wall, whose stairs would act as a grating at most angles.
    return _lay(piece, Field(_slab(piece, 2), _MIRROR_HEIGHT))


def _ridge(y: Real) -> Real:
    return np.exp(-0.5 * (y / _RIDGE) ** 2)


@lru_cache(maxsize=64)
def _ridge_height(reflected: float, p: float) -> float:
    """That which reflects this share of a plane wave that meets it at 45°.

    It solves the Lippmann–Schwinger equation on the grid's diagonals. Across them the wave has
    the momentum k, and the stencil's corners add a second solution, which decays.
    """
    k, sites = p / 2, np.arange(-3, 4)
    roots = (complex(k), math.pi + 1j * math.acosh(3 * math.cos(k)))
    speeds = [np.sin(root) * (math.cos(k) + np.cos(root)) for root in roots]
    apart = abs(sites[:, None] - sites)
    green = sum(np.exp(1j * root * apart) / (1j * v) for root, v in zip(roots, speeds, strict=True))
    heights, incoming = np.linspace(0, 3.9, 200), np.exp(1j * k * sites)
    ridges = heights[:, None] * _ridge(sites / math.sqrt(2))
    psi = np.linalg.solve(np.eye(len(sites)) - green * ridges[:, None], incoming[:, None])[..., 0]
    shares = abs(np.sum(incoming * ridges * psi, axis=1) / speeds[0]) ** 2
    return float(np.interp(reflected, shares, heights))


def _half_mirror(piece: Fitting) -> int:
    height = _ridge_height(_cut(piece)[1] / 100, _momentum())
    return _lay(piece, Field(_strip(piece, 4 * _RIDGE, _ridge), height))


def _dip(k: Real | float) -> Real:
    """The potential in which the ball has this momentum along an axis of the grid."""
    depth: Real = np.cos(k) - math.cos(_momentum())
    return depth


def _lens(piece: Fitting) -> int:
    p, radius = _momentum(), piece.length / 2
    # On the grid a small sideways momentum q turns a wave by q / (2·tan(p / 2)), not q / p.
    phase = 2 * math.tan(p / 2) * radius**2 / (2 * _cut(piece)[1])
    depth = -float(_dip(p + _GLASS))
    lens = Lens(piece.at, radius, phase / _GLASS, depth, piece.angle + 90, 4, only=piece.only)
    return spawn_lens(lens)


def _phase_plate(piece: Fitting) -> int:
    phase, p = math.radians(_cut(piece)[1]), _momentum()
    # Any thinner, and the wave inside would be too short for the grid.
    thickness = max(_cut(piece)[0], 2.5 * phase)
    most = 2 * phase / thickness

    def dip(y: Real) -> Real:
        # The momentum swells gradually, so that nothing reflects, by the phase in all.
        return _dip(p + most * np.cos(np.pi * np.minimum(abs(y) / thickness, 0.5)) ** 2)

    return _lay(piece, Field(_strip(piece, thickness / 2, dip), 1.0))


def _coating(piece: Fitting) -> int:
    k = min(_cut(piece)[1] * _momentum(), math.pi / 2)
    return _lay(piece, Field(_slab(piece, 1), float(_dip(k))))


def _absorber(piece: Fitting) -> int:
    half = _cut(piece)[0] / 2
    depth = _strip(piece, half, lambda y: np.cos(np.pi / 2 * np.minimum(abs(y) / half, 1)) ** 2)
    # A wave that crosses it keeps exp(−6) of its probability.
    return _lay(piece, Absorption(depth, min(6 * math.sin(_momentum()) / half, 10)))


def _detector(piece: Fitting) -> int:
    slab, pose = _slab(piece, 6), Pose(piece.at, math.radians(piece.angle))
    (x, y), reach = piece.at, math.hypot(piece.length, _cut(piece)[0]) / 2 + 6
    box = (x - reach, y - reach, x + reach, y + reach)
    return esper.create_entity(Sensor(Profile(lambda x, y: slab.at(x, y, pose), box), piece.chosen))


_part = partial(Part, takes="only")
PARTS = (
    _part("mirror", "Reflects all of the wave.", _mirror, colour=(0.86, 0.90, 0.97, 1)),
    _part(
        "half-mirror", "Reflects {setting} % at 45°, and lets the rest through.", _half_mirror,
        2, 50, (1, 98), (0.50, 0.83, 1.0, 1),
    ),
    _part(
        "lens", "Brings a straight beam to a focus {setting} cells on.", _lens,
        14, 100, (20, 2000), (0.55, 0.90, 0.95, 1),
    ),
    _part(
        "phase plate", "Shifts the phase of what crosses it by {setting}°.", _phase_plate,
        16, 180, (0, 360), (0.80, 0.62, 1.0, 1),
    ),
    _part(
        "coating", "Refractive index {setting}, and {thickness} cells thick.",
        _coating, 4, 2, (0.1, 15), (0.98, 0.62, 0.80, 1),
    ),
    _part("absorber", "Soaks up what touches it.", _absorber, 14, colour=(0.62, 0.55, 0.50, 1)),
    _part(
        "detector", "Notes whether the ball passes inside it, and lets it go on.", _detector,
        56, colour=(1.0, 0.77, 0.36, 1),
    ),
)  # fmt: skip
