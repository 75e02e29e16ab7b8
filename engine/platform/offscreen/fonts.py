"""The `Fonts` of a computer, by Pillow."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

from engine.files.folders import ASSETS

_UNASSIGNED = "\U0010fffd"


@lru_cache(maxsize=128)
def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(ASSETS / "fonts" / name, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _face(char: str, bold: bool) -> str:
    """Inter, or DejaVu for the mathematics and scripts that Inter lacks."""
    name = "Inter-SemiBold.otf" if bold else "Inter-Regular.otf"
    font = _font(name, 24)
    missing = bytes(font.getmask(char)) == bytes(font.getmask(_UNASSIGNED))
    return "DejaVuSans.ttf" if missing and char != " " else name


def advance(text: str, bold: bool) -> float:
    return _font(_face(text, bold), 1000).getlength(text) / 1000


def rasterise(
    text: str, size: float, bold: bool, shift: float
) -> tuple[NDArray[np.uint8], int, int]:
    mask, (left, top) = _font(_face(text, bold), size).getmask2(
        text, "L", anchor="ls", start=(shift, 0)
    )
    return np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1]), left, top
