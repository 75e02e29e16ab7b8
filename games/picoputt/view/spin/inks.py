"""The colours and names of spins, and the colours of magnetic fields."""

import math
from collections.abc import Sequence

import numpy as np

from engine.gfx.theme import Colour, rgb
from engine.wave.observables import bloch_vector
from games.picoputt.model.spins import SPINORS

Bloch = Sequence[float]

POLES = {name: bloch_vector(np.reshape(it, (2, 1, 1))) for name, it in SPINORS.items()}
"""The Bloch vectors of the spins that have names."""

# Opposite spins differ in lightness or along blue and yellow, which most colour blindness keeps.
_INKS = {
    "0": ("ink_0", rgb(0x4DB8FF)), "1": ("ink_1", rgb(0xFF9A3D)),
    "+": ("ink_plus", rgb(0xF56BD8)), "-": ("ink_minus", rgb(0xD4F04A)),
    "+i": ("ink_plus_i", rgb(0x6BF5DC)), "-i": ("ink_minus_i", rgb(0xFF5566)),
}  # fmt: skip
SPIN_INKS = {uniform: colour[:3] for uniform, colour in _INKS.values()}
"""For the shaders."""

OUT_OF_SCREEN, INTO_SCREEN = rgb(0xB8A8FF), rgb(0xFF8F85)
FIELD_INKS = {"ink_out": OUT_OF_SCREEN[:3], "ink_in": INTO_SCREEN[:3]}

# The cosine of the angle within which a spin goes by a name.
_NEAR = 0.94


def field_ink(field: float) -> Colour:
    return OUT_OF_SCREEN if field >= 0 else INTO_SCREEN


def named_colour(name: str) -> Colour:
    return _INKS[name][1]


def _along(bloch: Bloch) -> dict[str, float]:
    return {name: sum(a * b for a, b in zip(bloch, it, strict=True)) for name, it in POLES.items()}


def spin_colour(bloch: Bloch) -> Colour:
    """As `spin_ink` in the shaders, and paler for a mixture."""
    shares = [(max(part, 0) ** 2, named_colour(name)) for name, part in _along(bloch).items()]
    grey = 0.8 * (1 - sum(share for share, _ in shares))
    r, g, b = (grey + sum(share * ink[part] for share, ink in shares) for part in range(3))
    return (r, g, b, 1.0)


def ket(name: str) -> str:
    return f"|{name.replace('-', '−')}⟩"


def describe(bloch: Bloch) -> str:
    """A ket, or else the chance of the nearest spin that has a name."""
    name, part = max(_along(bloch).items(), key=lambda each: each[1])
    if part >= _NEAR:
        return ket(name)
    return "mixed" if math.hypot(*bloch) < 0.3 else f"{(1 + part) / 2:.0%} {ket(name)}"
