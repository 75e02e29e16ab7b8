"""The colours and easing that give the launcher and the games one look."""

import math

import numpy as np
from numpy.typing import NDArray

from engine.saves.settings import settings

Colour = tuple[float, float, float, float]


def rgb(code: int) -> Colour:
    return ((code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0)


GROUND = rgb(0x0A0E1A)
PANEL = rgb(0x131A2C)
RAISED = rgb(0x202A44)
LINE = rgb(0x35425F)
MUTED = rgb(0x95A2C0)
TEXT = rgb(0xEBEFF8)
ACCENT = rgb(0x5CE6B0)
WARNING = rgb(0xFFC55C)
DANGER = rgb(0xFF7A85)

# What stands in for the three colours that carry meaning, for each kind of colour blindness.
PALETTES: dict[str, dict[Colour, Colour]] = {
    "standard": {},
    "red-green": {ACCENT: rgb(0x62B8FF), WARNING: rgb(0xFFF08A), DANGER: rgb(0xE8730C)},
    "blue-yellow": {ACCENT: rgb(0x2FD3E0), WARNING: rgb(0xFFC9C2), DANGER: rgb(0xFF4747)},
}
# The two hues that each of those kinds tells apart best.
_SAFE_HUES = {"red-green": (1.6, 4.5), "blue-yellow": (0.4, 3.5)}


def recolour(colours: NDArray[np.float32]) -> None:
    """Apply the player's palette to rows of red, green and blue."""
    for usual, safe in PALETTES[settings().palette].items():
        colours[(abs(colours - usual[:3]) < 1e-4).all(axis=1)] = safe[:3]


def fade(colour: Colour, opacity: float) -> Colour:
    return (colour[0], colour[1], colour[2], colour[3] * opacity)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    r, g, b, a = (x + (y - x) * share for x, y in zip(first, second, strict=True))
    return (r, g, b, a)


def oklch(lightness: float, chroma: float, hue: float) -> Colour:
    """A colour from Oklab, in which equal steps look equal. The hue is in radians."""
    a, b = chroma * math.cos(hue), chroma * math.sin(hue)
    long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
    medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
    short = (lightness - 0.0894841775 * a - 1.2914855480 * b) ** 3
    linear = (
        4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
        -1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
        -0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short,
    )
    red, green, blue = (_srgb(min(max(value, 0.0), 1.0)) for value in linear)
    return (red, green, blue, 1.0)


def _srgb(value: float) -> float:
    return 12.92 * value if value < 0.0031308 else 1.055 * math.pow(value, 1 / 2.4) - 0.055


def phase_colour(angle: float) -> Colour:
    """A hue at one lightness all the way round, or in a safe palette a loop through lightness."""
    if hues := _SAFE_HUES.get(settings().palette):
        side = math.sin(angle)
        return oklch(0.7 + 0.24 * math.cos(angle), 0.14 * abs(side), hues[side < 0])
    return oklch(0.76, 0.125, angle + 2.9)


def heat_colour(share: float) -> Colour:
    """The colour map for amounts from 0 to 1: indigo through rose to cream, evenly lighter."""
    return oklch(0.3 + 0.66 * share, 0.19 * math.sin(0.6 + 2.25 * share), 4.8 + 3.1 * share)


def ease(progress: float) -> float:
    """From 0 to 1, fast and then slow. Values outside are clamped."""
    if settings().reduced_motion:
        return float(progress > 0)
    return 1 - (1 - min(max(progress, 0.0), 1.0)) ** 3
