"""Text as quads. Glyphs are rasterised at their true pixel size, so they stay crisp."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from engine.gfx.device import Fonts
from engine.gfx.gpu import Gpu

ATLAS_SIZE = 2048
_MAX_LAYOUTS = 4000

# Centre x, centre y, half width, half height, then the corners in the atlas.
Quad = tuple[float, float, float, float, float, float, float, float]


class AtlasFullError(Exception):
    """Draw what is pending, clear the atlas and ask again."""


@dataclass(frozen=True, eq=False)
class Line:
    """Laid-out text in pixels, from the left end of its baseline."""

    quads: list[Quad]
    width: float


_fonts: Fonts


@lru_cache(maxsize=4096)
def _advance(char: str, bold: bool) -> float:
    return _fonts.advance(char, bold)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(char, bold) for char in text)


@lru_cache(maxsize=512)
def wrap(text: str, size: float, width: float, bold: bool = False) -> tuple[str, ...]:
    """Break text into lines no wider than `width`, keeping its own line breaks."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in _words(paragraph, size, width, bold):
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and text_width(longer, size, bold) > width:
                lines.append(word)
            else:
                lines[-1] = longer
    return tuple(lines)


def _words(text: str, size: float, width: float, bold: bool) -> Iterator[str]:
    """One that is wider than a line, such as a path, comes in pieces."""
    for word in text.split():
        start, used = 0, 0.0
        for index, char in enumerate(word):
            if (used := used + size * _advance(char, bold)) > width and index > start:
                yield word[start:index]
                start, used = index, size * _advance(char, bold)
        yield word[start:]


@lru_cache(maxsize=512)
def shorten(text: str, size: float, width: float, bold: bool = False) -> str:
    """Text cut with an ellipsis where it would be wider than `width`."""
    if text_width(text, size, bold) <= width:
        return text
    room = width - text_width("…", size, bold)
    kept = 0
    while (room := room - text_width(text[kept], size, bold)) >= 0:
        kept += 1
    return text[:kept].rstrip() + "…"


class Glyphs:
    """An atlas that fills on demand. Its first texel is solid, for shapes to sample."""

    def __init__(self, gpu: Gpu) -> None:
        # Layout measures text far from any canvas.
        global _fonts
        _fonts = gpu.device.fonts
        self.texture = gpu.texture((ATLAS_SIZE, ATLAS_SIZE), 1, "f1", smooth=False)
        self.texture.write(b"\xff", viewport=(0, 0, 1, 1))
        self.clear()

    def clear(self) -> None:
        self._glyphs: dict[tuple[str, float, bool, int], Quad | None] = {}
        self._lines: dict[tuple[str, float, bool], Line] = {}
        self._x, self._y, self._shelf = 2, 0, 2

    def line(self, text: str, size: float, bold: bool) -> Line:
        key = (text, size, bold)
        if key not in self._lines:
            if len(self._lines) > _MAX_LAYOUTS:
                self._lines.clear()
            quads: list[Quad] = []
            pen = 0.0
            for char in text:
                # Thirds of a pixel keep the spacing of small text even.
                whole, third = divmod(round(3 * pen), 3)
                if quad := self._glyph(char, size, bold, third):
                    quads.append((quad[0] + whole, *quad[1:]))
                pen += size * _advance(char, bold)
            self._lines[key] = Line(quads, pen)
        return self._lines[key]

    def _glyph(self, char: str, size: float, bold: bool, third: int) -> Quad | None:
        key = (char, size, bold, third)
        if key not in self._glyphs:
            self._glyphs[key] = None if char.isspace() else self._rasterise(*key)
        return self._glyphs[key]

    def _rasterise(self, char: str, size: float, bold: bool, third: int) -> Quad | None:
        mask, left, top = _fonts.rasterise(char, size, bold, third / 3)
        height, width = mask.shape
        if not (width and height):
            return None
        if self._x + width > ATLAS_SIZE:
            self._x, self._y, self._shelf = 0, self._y + self._shelf, 0
        if self._y + height > ATLAS_SIZE:
            raise AtlasFullError
        x, y = self._x, self._y
        self._x, self._shelf = x + width, max(self._shelf, height)
        self.texture.write(mask, viewport=(x, y, width, height))
        u, v, s, t = (edge / ATLAS_SIZE for edge in (x, y, x + width, y + height))
        return (left + width / 2, top + height / 2, width / 2, height / 2, u, v, s, t)
