"""Letters that join, and scripts that only the system has a font for, by HarfBuzz.

Pillow shapes text only where FriBiDi is installed, which on Windows and macOS it is not.
"""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from engine.files.folders import ASSETS
from engine.platform.offscreen.fonts import OURS

FOLDERS = (
    "$HOME/.local/share/fonts",
    "$HOME/.fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "$HOME/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
    "$WINDIR/Fonts",
)
_SANS = re.compile("sans|hei|gothic|msyh|malgun|nirmala|segoeui|leelaw|kohinoor", re.IGNORECASE)
# Each draws a box with a hint in it for every character.
_STOPGAPS = re.compile("lastresort|unifont", re.IGNORECASE)
_OUTLINES = {"glyf", "CFF ", "CFF2"}


@cache
def _fonts_in(path: Path) -> list[Any]:
    """A file is mapped, and not read. A damaged one, or one of coloured pictures, has none."""
    try:
        blob = hb.Blob.from_file_path(path)
    except (hb.HarfBuzzError, UnicodeError):
        return []
    faces = (hb.Face(blob, index) for index in range(hb.Face(blob).count))
    return [hb.Font(face) for face in faces if _OUTLINES & set(face.table_tags)]


@cache
def _ranked(bold: bool) -> list[Any]:
    """The system's fonts, with those first that look most like ours."""

    def unlikeness(found: tuple[Path, Any]) -> tuple[object, ...]:
        path, font = found
        weight = abs(font.get_style_value(hb.StyleTag.WEIGHT) - (650 if bold else 400))
        slanted = font.get_style_value(hb.StyleTag.ITALIC)
        return bool(_STOPGAPS.search(path.name)), slanted, not _SANS.search(path.name), weight, path

    folders = (Path(os.path.expandvars(folder)) for folder in FOLDERS)
    paths = (path for folder in folders for path in folder.rglob("*.[oOtT][tT][fFcC]"))
    found = [(path, font) for path in paths for font in _fonts_in(path)]
    return [font for _, font in sorted(found, key=unlikeness)]


def _candidates(bold: bool) -> Iterator[Any]:
    for name in OURS[bold]:
        yield from _fonts_in(ASSETS / "fonts" / name)
    yield from _ranked(bold)


@lru_cache(maxsize=4096)
def _shaped(text: str, bold: bool) -> tuple[Any, Any]:
    """In the first font that has all of it, or else its first letter, or else in boxes."""
    visible = [ord(char) for char in text if unicodedata.category(char) != "Cf"]
    fonts = (
        font
        for needed in (visible, visible[:1])
        for font in _candidates(bold)
        if all(map(font.get_nominal_glyph, needed))
    )
    if (font := next(fonts, None)) is None:
        # One box a letter, whatever marks it bears.
        font = next(_candidates(bold))
        text = "".join(char for char in text if unicodedata.category(char)[0] != "M") or text
    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    return font, buffer


def advance(text: str, bold: bool) -> float:
    font, buffer = _shaped(text, bold)
    return float(sum(place.x_advance for place in buffer.glyph_positions) / font.face.upem)


def rasterise(
    text: str, size: float, bold: bool, shift: float
) -> tuple[NDArray[np.uint8], int, int]:
    font, buffer = _shaped(text, bold)
    pen, scale, raster = 0, size / font.face.upem, hb.RasterDraw()
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        x, y = (pen + place.x_offset) * scale + shift, place.y_offset * scale
        raster.transform = (scale, 0, 0, scale, x, y)
        raster.draw_glyph(font, glyph.codepoint)
        pen += place.x_advance
    if (image := raster.render()) is None:
        return np.zeros((0, 0), np.uint8), 0, 0
    left, bottom, width, height, stride = image.extents
    rows = np.frombuffer(image.buffer, np.uint8).reshape(height, stride)
    return rows[::-1, :width], left, -(bottom + height)
