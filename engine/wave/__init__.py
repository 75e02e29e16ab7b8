"""The Schrödinger equation on a grid. Mods shape the wave's world with these components."""

from engine.wave.fields import Absorption, Drag, Field, Pose, Profile, cosine_well
from engine.wave.particle import Particle

__all__ = ["Absorption", "Drag", "Field", "Particle", "Pose", "Profile", "cosine_well"]
