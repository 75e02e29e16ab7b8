"""The `Fonts` of a computer, by Pillow. `shaping` is loaded for what is not one glyph of ours."""

import unicodedata
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

from engine.files.folders import ASSETS

OURS = {
    False: ("Inter-Regular.otf", "DejaVuSans.ttf"),
    True: ("Inter-SemiBold.otf", "DejaVuSans.ttf"),
}
"""By boldness. DejaVu has the mathematics and some scripts that Inter lacks."""

_UNASSIGNED = "\U0010fffd"


@lru_cache(maxsize=128)
def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(ASSETS / "fonts" / name, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _face(text: str, bold: bool) -> str | None:
    if len(text) > 1 or unicodedata.category(text) == "Cf":
        return None
    for name in OURS[bold]:
        font = _font(name, 24)
        if text == " " or bytes(font.getmask(text)) != bytes(font.getmask(_UNASSIGNED)):
            return name
    return None


def advance(text: str, bold: bool) -> float:
    if name := _face(text, bold):
        return _font(name, 1000).getlength(text) / 1000
    from engine.platform.offscreen import shaping

    return shaping.advance(text, bold)


def rasterise(
    text: str, size: float, bold: bool, shift: float
) -> tuple[NDArray[np.uint8], int, int]:
    if not (name := _face(text, bold)):
        from engine.platform.offscreen import shaping

        return shaping.rasterise(text, size, bold, shift)
    mask, (left, top) = _font(name, size).getmask2(text, "L", anchor="ls", start=(shift, 0))
    return np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1]), left, top
