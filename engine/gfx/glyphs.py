"""Text as quads. Glyphs are rasterised at their true pixel size, so they stay crisp."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from engine.gfx.device import Fonts
from engine.gfx.gpu import Gpu
from engine.gfx.scripts import arranged, clusters, is_plain, reads_leftwards, runs

ATLAS_SIZE = 2048
_MAX_LAYOUTS = 4000
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT, _JOINER = "\u200e", "\u200f", "\u200d"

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
def _advance(run: str, bold: bool) -> float:
    return _fonts.advance(run, bold)


def text_width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(run, bold) for run in runs(text))


def carets(text: str, size: float) -> list[float]:
    """How far from a line's left end the caret stands, before each character and after the last."""
    if is_plain(text):
        return list(itertools.accumulate((size * _advance(c, False) for c in text), initial=0.0))
    places, pen = [0.0] * (len(text) + 1), 0.0
    for start, run, leftwards in arranged(text):
        width, done = size * _advance(run, False), ""
        for cluster in (*clusters(run), "" if start + len(run) < len(text) else " "):
            # The joiner keeps the last letter in the form that it has within the word.
            part = width if done == run else size * _advance(done + _JOINER, False) if done else 0
            for index in range(start + len(done), start + len(done := done + cluster)):
                places[index] = pen + (width - min(part, width) if leftwards else min(part, width))
        pen += width
    return places


@lru_cache(maxsize=512)
def wrap(text: str, size: float, width: float, bold: bool = False) -> tuple[str, ...]:
    """Break text into lines no wider than `width`, keeping its own line breaks."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        first = len(lines)
        lines.append("")
        for word in _words(paragraph, size, width, bold):
            longer = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and text_width(longer, size, bold) > width:
                lines.append(word)
            else:
                lines[-1] = longer
        if not is_plain(paragraph):
            lines[first:] = [_directed(line, reads_leftwards(paragraph)) for line in lines[first:]]
    return tuple(lines)


def _directed(line: str, leftwards: bool) -> str:
    """With an invisible mark, if it would not otherwise read as its paragraph does."""
    mark = _RIGHT_TO_LEFT if leftwards else _LEFT_TO_RIGHT
    return line if reads_leftwards(line) == leftwards else mark + line


def _words(text: str, size: float, width: float, bold: bool) -> Iterator[str]:
    """One that is wider than a line, such as a path, comes in pieces."""
    for word in text.split():
        piece, used = "", 0.0
        for part in word if is_plain(word) else _parts(word, size, width, bold):
            if (used := used + size * _advance(part, bold)) > width and piece:
                yield piece
                piece, used = "", size * _advance(part, bold)
            piece += part
        yield piece


def _parts(word: str, size: float, width: float, bold: bool) -> Iterator[str]:
    """Its runs, themselves cut where one is wider than a line."""
    for run in runs(word):
        while size * _advance(run, bold) > width and len(clusters(run)) > 1:
            yield (head := _head(run, size, width, bold) or clusters(run)[0])
            run = run[len(head) :]
        yield run


def _head(text: str, size: float, width: float, bold: bool) -> str:
    """As much of the start of some text as fits."""
    kept = ""
    for run in runs(text):
        if size * _advance(run, bold) > width:
            starts = itertools.accumulate(clusters(run))
            return kept + max((s for s in starts if size * _advance(s, bold) <= width), default="")
        kept, width = kept + run, width - size * _advance(run, bold)
    return kept


@lru_cache(maxsize=512)
def shorten(text: str, size: float, width: float, bold: bool = False) -> str:
    """Text cut with an ellipsis where it would be wider than `width`."""
    if text_width(text, size, bold) <= width:
        return text
    return _head(text, size, width - text_width("…", size, bold), bold).rstrip() + "…"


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
            for run in text if is_plain(text) else [run for _, run, _ in arranged(text)]:
                # Thirds of a pixel keep the spacing of small text even.
                whole, third = divmod(round(3 * pen), 3)
                if quad := self._glyph(run, size, bold, third):
                    quads.append((quad[0] + whole, *quad[1:]))
                pen += size * _advance(run, bold)
            self._lines[key] = Line(quads, pen)
        return self._lines[key]

    def _glyph(self, run: str, size: float, bold: bool, third: int) -> Quad | None:
        key = (run, size, bold, third)
        if key not in self._glyphs:
            self._glyphs[key] = None if run.isspace() else self._rasterise(*key)
        return self._glyphs[key]

    def _rasterise(self, run: str, size: float, bold: bool, third: int) -> Quad | None:
        mask, left, top = _fonts.rasterise(run, size, bold, third / 3)
        mask = mask[: ATLAS_SIZE // 2, :ATLAS_SIZE].copy()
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
