"""The Workshop's parts for spin and magnetism."""

import math

import esper

from engine.bodies import Shape
from engine.wave import FluxTube, Magnetism, Pose
from games.picoputt.content.spin import Ribbon, spawn_ribbon
from games.picoputt.model.workshop import Fitting, Part


def _ribbon(piece: Fitting) -> int:
    return spawn_ribbon(Ribbon(piece.ends, piece.gate or Ribbon.gate))


def _magnet(piece: Fitting) -> int:
    along, across = piece.length / 2, (piece.thickness or 1) / 2
    slab = Shape(rect=(-along, -across, along, across)).plateau(2)
    pose = Pose(piece.at, math.radians(piece.angle))
    return esper.create_entity(pose, Magnetism(slab, piece.setting or 0))


def _flux_tube(piece: Fitting) -> int:
    return esper.create_entity(FluxTube(piece.at, math.radians(piece.setting or 0)))


RIBBON = Part(
    "ribbon", "Applies its gate to the spin of what crosses with the arrow. Its ends scatter.",
    _ribbon, 6, takes="gate",
)  # fmt: skip
MAGNET = Part(
    "magnet", "A field of {setting}, which bends the wave the way that its rings turn.",
    _magnet, 48, 0.02, (-1, 1),
)  # fmt: skip
FLUX_TUBE = Part(
    "flux tube", "Sets the ways round it {setting}° out of step, and exerts no force.",
    _flux_tube, 14, 180, (-360, 360), length=14,
)  # fmt: skip
SPIN_PARTS = (RIBBON, MAGNET, FLUX_TUBE)
