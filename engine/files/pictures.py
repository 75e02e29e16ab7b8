"""PNG files that a level names. They must lie inside the level's own folder."""

import io
import math
import os
import posixpath
import struct
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainValidator, ValidationInfo, WithJsonSchema

from engine.ecs.field_types import Shared
from engine.errors import suggest
from engine.files.documents import Document

MAX_SIDE = 4096
MAX_BYTES = 20_000_000
MAX_PICTURES = 16

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"

Pixels = NDArray[np.unsignedinteger[Any]]

# Pillow keeps only the high bytes of 16-bit colour. Unpacked in these ways, it gives the low ones.
_LOW_BYTES = {"RGB;16B": "RGB;16L", "RGBA;16B": "RGBA;16L"}
# The largest grey of a depth. Pillow scales such pixels, but not their transparent value.
_FEW_GREYS = {"L;2": 3, "L;4": 15}


@dataclass(frozen=True, eq=False)
class Bitmap(Shared):
    """Pixels as [y, x] with y up, in 8 or 16 bits."""

    light: Pixels
    opacity: Pixels | None = None

    def sample(self, width: float, height: float, split: bool = True) -> NDArray[np.float32]:
        """Lightness and opacity from 0 to 1, averaged down to this size.

        Without `split`, a pixel counts wholly for the cell that holds its centre.
        """
        full = np.iinfo(self.light.dtype).max
        rows, columns = self.light.shape
        shape = (min(rows, math.ceil(height)), min(columns, math.ceil(width)))
        if shape == (rows, columns):
            planes = (self.light, np.full(shape, full) if self.opacity is None else self.opacity)
            return np.array(planes, np.float32) / np.float32(full)
        ys, xs = (np.linspace(0, a, b + 1) for a, b in zip((rows, columns), shape, strict=True))
        if not split:
            ys, xs = np.floor(ys + 0.5), np.floor(xs + 0.5)
        area = np.diff(ys)[:, None] * np.diff(xs)
        lit, *seen = (_box_sums(table, ys, xs) / full for table in self._tables)
        opaque = seen[0] if seen else area
        light = lit / np.maximum(opaque * full ** len(seen), 1e-9)
        return np.array([light, opaque / area], np.float32).clip(0, 1)

    @cached_property
    def _tables(self) -> list[NDArray[Any]]:
        """Kept, since a level may lay one picture down thousands of times."""
        if self.opacity is None:
            return [_summed_areas(self.light, np.int64)]
        lit = self.light.astype(np.uint32) * self.opacity
        return [_summed_areas(each, np.int64) for each in (lit, self.opacity)]

    def fine_lines(self, across: float, up: float, invert: bool) -> "Lines":
        """The dark parts that may be thinner than a cell of so many pixels."""
        return _fine_lines(self, (int(up).bit_length(), int(across).bit_length()), invert)

    def dark(self, invert: bool) -> NDArray[np.bool_]:
        """The pixels that are over half dark, or else over half light."""
        full = np.iinfo(self.light.dtype).max
        ink = self.light if invert else full - self.light
        if self.opacity is None:
            return ink > full // 2
        return ink.astype(np.uint32) * self.opacity > full**2 // 2


@dataclass(frozen=True)
class Lines:
    table: NDArray[Any] | None
    block: tuple[int, ...]
    """The pixels that an entry stands for, along y and x."""

    def within(self, x: NDArray[Any], y: NDArray[Any], dx: float, dy: float) -> NDArray[np.bool_]:
        """Whether any lies in the boxes that reach so far from some points, all in pixels."""
        if (table := self.table) is None:
            return np.zeros(x.shape, bool)
        (y0, y1), (x0, x1) = (
            [np.floor(n).clip(0, count - 1).astype(int) for n in ((at - by) / s, (at + by) / s + 1)]
            for at, by, s, count in zip((y, x), (dy, dx), self.block, table.shape, strict=True)
        )
        found: NDArray[np.bool_] = table[y1, x1] - table[y0, x1] > table[y1, x0] - table[y0, x0]
        return found


@lru_cache(maxsize=256)
def _fine_lines(bitmap: Bitmap, doublings: tuple[int, int], invert: bool) -> Lines:
    # A quarter of a cell is fine enough.
    dark, merges = bitmap.dark(invert), [max(count - 3, 0) for count in doublings]
    for axis, count in enumerate(merges):
        for _ in range(count):
            rows = np.moveaxis(dark, axis, 0)
            merged = rows[::2].copy("K")
            merged[: len(rows) // 2] |= rows[1::2]
            dark = np.moveaxis(merged, 0, axis)

    def spread(pixels: NDArray[np.bool_], *forwards: bool) -> NDArray[np.bool_]:
        """Over a box a little larger than a cell: up and to the right, or else back."""
        for forward in forwards:
            for view, count in zip((pixels, pixels.T), doublings, strict=True):
                for step in (1, 2, 4)[:count]:
                    ends = (view[step:], view[:-step])
                    ends[not forward][:] |= ends[forward].copy("K")
        return pixels

    light = np.pad(~dark, ((0, 1), (0, 1)), constant_values=True)
    broad = spread(~spread(light, False)[:-1, :-1], True)
    # With some of the broad part that a line runs into, so that the joint is tight.
    lines = spread(dark & ~broad, True, False) & dark
    block = tuple(2**count for count in merges)
    return Lines(_summed_areas(lines, np.int32) if lines.any() else None, block)


def _summed_areas(pixels: NDArray[Any], kind: type) -> NDArray[Any]:
    """At [y, x], the sum of the pixels below y and to the left of x."""
    table: NDArray[Any] = np.zeros((len(pixels) + 1, pixels.shape[1] + 1), kind)
    for row, line in enumerate(pixels):
        np.add(table[row, 1:], line.cumsum(dtype=kind), out=table[row + 1, 1:])
    return table


def _box_sums(table: NDArray[Any], ys: NDArray[Any], xs: NDArray[Any]) -> NDArray[Any]:
    """The sums between neighbouring edges, which may run through pixels."""
    for axis, edges in enumerate((ys, xs)):
        before = edges.astype(int)
        sums = table.take(before, axis).astype(float)
        if (share := np.expand_dims(edges - before, 1 - axis)).any():
            sums += share * (table.take(before + 1, axis, mode="clip") - sums)
        table = np.diff(sums, axis=axis)
    return table


def pictures_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.[pP][nN][gG]"))


def read_bitmap(path: Path, room: int = MAX_SIDE**2) -> Bitmap:
    """It raises ValueError, and decodes nothing past the limits or of over `room` pixels."""
    return _bitmap(path.name, _read(path), room)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"{path.name!r} cannot be read: {error.strerror}") from None


def _bitmap(name: str, content: bytes, room: int) -> Bitmap:
    if len(content) > MAX_BYTES:
        raise ValueError(f"{name!r} is larger than the limit of {MAX_BYTES:,} bytes")
    if (start := content[: len(_START) + 8])[:-8] != _START:
        raise ValueError(f"{name!r} is not a PNG. Export the picture as one")
    width, height = struct.unpack(">II", start[-8:])
    if max(width, height) > MAX_SIDE or width * height > room:
        raise ValueError(
            f"{name!r} has {width} × {height} pixels, and the limit is "
            f"{MAX_SIDE} × {MAX_SIDE} for a level's pictures together"
        )
    return _decode(name, content)


@lru_cache(maxsize=4)
def _decode(name: str, content: bytes) -> Bitmap:
    try:
        light, opacity = _planes(content)
    except Exception:  # Pillow's decoders raise many classes.
        raise ValueError(f"{name!r} is damaged. Export the picture again") from None
    opaque = opacity.min() == np.iinfo(opacity.dtype).max
    return Bitmap(light[::-1], None if opaque else opacity[::-1])


def _planes(content: bytes) -> tuple[Pixels, Pixels]:
    try:
        from PIL import Image
    except ImportError:
        from engine.files.plain_png import planes

        return planes(content)

    def unpacked(layout: str) -> Pixels:
        with Image.open(io.BytesIO(content), formats=["PNG"]) as again:
            again.tile = [again.tile[0]._replace(args=layout)]
            return np.asarray(again)

    with Image.open(io.BytesIO(content), formats=["PNG"]) as image:
        layout, clear = str(image.tile[0].args), image.info.get("transparency")
        if "16" not in layout:
            if layout in _FEW_GREYS and clear is not None:
                image.info["transparency"] = clear * 255 // _FEW_GREYS[layout]
            pixels = np.asarray(image.convert("RGBA").convert("LA"))
            return pixels[..., 0].copy(), pixels[..., 1].copy()
    if layout in _LOW_BYTES:
        high, low = unpacked(layout), unpacked(_LOW_BYTES[layout])
        rows = (a.astype(np.uint16) << 8 | b for a, b in zip(high, low, strict=True))
    else:
        # With opacity, a grey pixel has the four bytes of an 8-bit RGBA one.
        high = unpacked("RGBA").view(">u2") if "A" in layout else unpacked(layout)[..., None]
        rows = (row for row in high)
    light, opacity = (np.empty(high.shape[:2], np.uint16) for _ in range(2))
    for y, row in enumerate(rows):
        red, green, blue = row.T[:3] if "RGB" in layout else (row.T[0],) * 3
        light[y] = 0.299 * red + 0.587 * green + 0.114 * blue + 0.5
        shown = clear is None or (row != clear).any(axis=1)
        opacity[y] = row.T[-1] if "A" in layout else shown * 65535
    return light, opacity


def _find(name: str, folder: Path) -> Path:
    # Windows writes backslashes, and macOS may store an accent apart from its letter.
    for form in ("NFC", "NFD"):
        spelling = unicodedata.normalize(form, name.replace("\\", "/"))
        path = Path(os.path.realpath(folder / spelling))
        if not path.is_relative_to(folder):
            raise ValueError("must lie inside the level's own folder. Copy the picture there")
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
            return path
    names = [path.name for path in pictures_in(folder)]
    tip = suggest(name, names[:50]) if names else "Put a PNG beside the level"
    raise ValueError(f"there is no file {name[:80]!r} in the level's folder. {tip}")


def _attach(name: object, info: ValidationInfo) -> Bitmap:
    if not isinstance(name, str) or not isinstance(document := info.context, Document):
        raise ValueError("should be a PNG file's name in quotes")
    key = posixpath.normpath(name.replace("\\", "/"))
    if document.sealed and key not in document.enclosed:
        raise ValueError(f"its replay or link holds no picture {name[:80]!r}")
    folder = Path(os.path.realpath(Path(document.file).parent))
    path = Path(key) if document.sealed else _find(name, folder)
    if path not in document.attached:
        if len(document.attached) >= MAX_PICTURES:
            raise ValueError(f"is past the limit of {MAX_PICTURES} picture files in a level")
        used = sum(each.light.size for each in document.attached.values())
        content = document.enclosed[key] if document.sealed else _read(path)
        document.attached[path] = _bitmap(path.name, content, MAX_SIDE**2 - used)
        document.enclosed[key] = content
    elif key not in document.enclosed:
        document.enclosed[key] = _read(path)
    bitmap: Bitmap = document.attached[path]
    return bitmap


# A field that holds a file's name in the level, and its pixels in the component.
PictureFile = Annotated[
    Bitmap,
    PlainValidator(_attach),
    WithJsonSchema({"type": "string", "contentMediaType": "image/png"}),
]
