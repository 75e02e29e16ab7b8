"""The Schrödinger equation on a grid. Mods shape the wave's world with these components."""

from engine.wave.fields import (
    Absorption,
    Drag,
    DragRate,
    Field,
    FluxTube,
    GateLine,
    Height,
    LossRate,
    Magnetism,
    Pose,
    Profile,
    Solid,
    cosine_well,
    radial,
    smoothstep,
)
from engine.wave.grid import TURN_TIME, Real
from engine.wave.measurement import Outcome
from engine.wave.particle import Particle
from engine.wave.putt import Putt

__all__ = [
    "TURN_TIME", "Absorption", "Drag", "DragRate", "Field", "FluxTube", "GateLine", "Height",
    "LossRate", "Magnetism", "Outcome", "Particle", "Pose", "Profile", "Putt", "Real", "Solid",
    "cosine_well", "radial", "smoothstep",
]  # fmt: skip
