"""Immediate-mode drawing of anti-aliased shapes and text, batched into few draw calls."""

import itertools
import math
import struct
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import numpy as np

from engine.errors import suggest
from engine.gfx.coordinates import Box, Spot, pixels_per_unit
from engine.gfx.device import Device, Pixels, Releasable, Texture
from engine.gfx.glyphs import AtlasFullError, Glyphs, Line, shorten, wrap
from engine.gfx.gpu import Gpu
from engine.gfx.shaders import Shader
from engine.gfx.theme import GROUND, TEXT, Colour, heat_colour, phase_colour, recolour
from engine.saves.settings import settings
from engine.wave.grid import Complex, Real

LINE_SPACING = 1.42

_RECORD = struct.Struct("16f")
_MAP_LENGTH = 256
_MOST_FIELDS = 8
_HALF_CAP_HEIGHT = 0.364
_BAD_COLOUR = "a colour must be four numbers: red, green, blue, opacity"
_ALIGNMENTS = {"left": 0.0, "centre": 0.5, "right": 1.0}

Align = Literal["left", "centre", "right"]
P = ParamSpec("P")
T = TypeVar("T")


class Canvas:
    """Draws in interface units (see `coordinates`). Later shapes cover earlier ones."""

    def __init__(self, device: Device) -> None:
        self.gpu = Gpu(device)
        self.scale = 1.0
        """Pixels to a unit."""
        self.box = Box(0, 0, 1, 1)
        """The whole window."""
        self._size = (1, 1)
        self._clip: Pixels | None = None
        self._records = bytearray()
        self._kept: dict[Hashable, tuple[bytearray, Any]] = {}
        """What each `kept` call of this frame drew and returned."""
        self._kept_before = self._kept.copy()
        self._settings = settings()
        self._glyphs = Glyphs(self.gpu)
        names = ("canvas/shape.vert", "canvas/shape.frag")
        self._shader = self.gpu.own(Shader(device, names, "place", "form", "colour", "glyph"))
        self._colours = self.gpu.texture((_MAP_LENGTH, 2), 4)
        self._palette = ""
        self._pictures: dict[Path, Texture] = {}
        self._fields = self.gpu.own(Gpu(device))
        self._field_textures: dict[tuple[int, int], Texture] = {}
        self.key_names: Mapping[str, str] = {}
        """What to press in place of a usual key, for hints."""
        self.keyless = False
        """Whether hints leave keys out, as the player has only fingers and needs no more."""

    def begin(self, target: Releasable | None, size: tuple[int, int]) -> None:
        alike = size == self._size and settings() is self._settings
        self._kept_before, self._kept = self._kept if alike else {}, {}
        self._target, self._size, self._settings = target, size, settings()
        self.scale = pixels_per_unit(size)
        self.box = Box(0, 0, size[0] / self.scale, size[1] / self.scale)
        self.gpu.device.use(target, (0, 0, *size))
        self.gpu.device.clear(GROUND)

    def rect(
        self, box: Box, colour: Colour, radius: float = 0, *, stroke: float = 0, blur: float = 0
    ) -> None:
        """A filled box, or with `stroke` its inner outline, or with `blur` a glow."""
        k = self.scale
        # Edges on whole pixels are sharp.
        left, top = round(box[0] * k), round(box[1] * k)
        across = (round((box[0] + box[2]) * k) - left) / 2
        down = (round((box[1] + box[3]) * k) - top) / 2
        if across > 0 and down > 0:
            edge = max(round(stroke * k), 1) if stroke else -blur * k
            corner = min(radius * k, across, down)
            self._add((left + across, top + down, 1, 0, across, down, corner, edge), colour)

    def circle(
        self, centre: Spot, radius: float, colour: Colour, *, stroke: float = 0, blur: float = 0
    ) -> None:
        k = self.scale
        half, edge = radius * k, (stroke or -blur) * k
        self._add((centre[0] * k, centre[1] * k, 1, 0, half, half, half, edge), colour)

    def line(self, start: Spot, end: Spot, colour: Colour, width: float = 1.5) -> None:
        k = self.scale
        dx, dy = end[0] - start[0], end[1] - start[1]
        length, half = math.hypot(dx, dy), width * k / 2
        cos, sin = (dx / length, dy / length) if length else (1, 0)
        x, y = (start[0] + dx / 2) * k, (start[1] + dy / 2) * k
        self._add((x, y, cos, sin, length * k / 2 + half, half, half, 0), colour)

    def _add(self, shape: tuple[float, ...], colour: Colour) -> None:
        try:
            self._records += _RECORD.pack(*shape, *colour, 0, 0, 0, 0)
        except struct.error:
            raise ValueError(_BAD_COLOUR) from None

    def path(self, spots: Sequence[Spot], colour: Colour, width: float = 1.5) -> None:
        for start, end in itertools.pairwise(spots):
            self.line(start, end, colour, width)

    def arrow(self, start: Spot, end: Spot, colour: Colour, width: float = 2) -> None:
        back = math.atan2(start[1] - end[1], start[0] - end[0])
        head = min(3 + 2.5 * width, 0.6 * math.dist(start, end))
        self.line(start, end, colour, width)
        for angle in (back - 0.55, back + 0.55):
            barb = (end[0] + head * math.cos(angle), end[1] + head * math.sin(angle))
            self.line(end, barb, colour, width)

    def text(
        self,
        text: str,
        at: Spot,
        size: float = 14,
        colour: Colour = TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        width: float | None = None,
    ) -> float:
        """One line, its capitals centred on `at`'s height and cut to `width`. Returns its width."""
        if width is not None:
            text = shorten(text, size, width, bold)
        # Never rounded up, or text would outgrow the width that it was wrapped to.
        pixels = max(math.floor(8 * size * self.scale) / 8, 1)
        try:
            line = self._glyphs.line(text, pixels, bold)
        except AtlasFullError:
            self.flush()
            self._glyphs.clear()
            self._kept, self._kept_before = {}, {}
            line = self._glyphs.line(text, pixels, bold)
        x = round(at[0] * self.scale - line.width * _share(align))
        y = round(at[1] * self.scale + pixels * _HALF_CAP_HEIGHT)
        self._records += _records_of(line, x, y, colour)
        return line.width / self.scale

    def paragraph(
        self,
        text: str,
        at: Spot,
        width: float,
        size: float = 14,
        colour: Colour = TEXT,
        *,
        align: Align = "left",
    ) -> float:
        """Wrapped text, with `at` as the top left of its column. Returns its height."""
        lines = wrap(text, size, width)
        x = at[0] + width * _share(align)
        for row, line in enumerate(lines):
            y = at[1] + (row + 0.5) * size * LINE_SPACING
            self.text(line, (x, y), size, colour, align=align)
        return len(lines) * size * LINE_SPACING

    def image(self, texture: Texture, box: Box) -> None:
        """Stretch a texture over a box, its first row at the bottom."""
        with self.viewport(box):
            self.gpu.cover("canvas/image.frag", image=texture)

    def picture(self, path: Path, box: Box) -> None:
        """Stretch an image file over a box."""
        if path not in self._pictures:
            self._pictures[path] = self.gpu.own(self.gpu.device.picture(path))
        self.image(self._pictures[path], box)

    def field(self, values: Real | Complex, box: Box) -> None:
        """An array indexed [y, x] with y up: real from 0 to 1, or complex with hue for phase."""
        size = (values.shape[1], values.shape[0])
        if size not in self._field_textures:
            if len(self._field_textures) >= _MOST_FIELDS:
                self._fields.release()
                self._field_textures.clear()
            self._field_textures[size] = self._fields.texture(size, 2)
        texture = self._field_textures[size]
        texture.write(np.ascontiguousarray(values, np.complex64))
        amount, colours = not np.iscomplexobj(values), self.colour_maps()
        with self.viewport(box):
            self.gpu.cover("canvas/field.frag", field=texture, colours=colours, amount=amount)

    def colour_maps(self) -> Texture:
        """Two rows for shaders: amounts from 0 to 1, then phases from 0 to 2π."""
        if self._palette != settings().palette:
            self._palette = settings().palette
            shares = (np.arange(_MAP_LENGTH) + 0.5) / _MAP_LENGTH
            rows = [*map(heat_colour, shares), *map(phase_colour, math.tau * shares)]
            self._colours.write(np.array(rows, np.float32))
        return self._colours

    def pixels(self, box: Box) -> Pixels:
        edges = (box.x, box.y, box.right, box.bottom)
        left, top, right, bottom = (round(edge * self.scale) for edge in edges)
        return (left, self._size[1] - bottom, max(right - left, 1), max(bottom - top, 1))

    @contextmanager
    def viewport(self, box: Box) -> Iterator[None]:
        """Hand a box over to the caller's own passes."""
        self.flush()
        self.gpu.device.use(self._target, self.pixels(box), self._clip)
        yield

    @contextmanager
    def clip(self, box: Box) -> Iterator[None]:
        """Keep shapes and text inside a box. Clips do not nest."""
        self.flush()
        self._clip = self.pixels(box)
        try:
            yield
        finally:
            self.flush()
            self._clip = None

    def flush(self) -> None:
        if not self._records:
            return
        records = np.frombuffer(self._records, np.float32).reshape(-1, 16)
        self._records = bytearray()
        recolour(records[:, 8:11])
        self.gpu.device.use(self._target, (0, 0, *self._size), self._clip)
        self._shader.set(screen=self._size, atlas=self._glyphs.texture).draw(True, records)


def kept(draw: Callable[Concatenate[Canvas, P], T]) -> Callable[Concatenate[Canvas, P], T]:
    """For a function that draws only shapes and text, from immutable arguments and the settings.

    A call like one in the last frame repeats that one's shapes, and does not run.
    """

    @wraps(draw)
    def repeat(canvas: Canvas, /, *args: P.args, **keywords: P.kwargs) -> T:
        key, records, found = (draw, args, *keywords.items()), canvas._records, canvas._kept
        result: T
        if last := canvas._kept_before.get(key):
            found[key] = shapes, result = last
            records += shapes
        else:
            start, result = len(records), draw(canvas, *args, **keywords)
            # A full atlas flushes them.
            if records is canvas._records:
                found[key] = (records[start:], result)
        return result

    return repeat


def _share(align: Align) -> float:
    if align not in _ALIGNMENTS:
        raise ValueError(f"align cannot be {align!r}. {suggest(align, _ALIGNMENTS)}")
    return _ALIGNMENTS[align]


@lru_cache(maxsize=1024)
def _records_of(line: Line, x: int, y: int, colour: Colour) -> bytes:
    try:
        return b"".join(
            _RECORD.pack(x + left, y + top, 1, 0, across, down, 0, 0, *colour, u, v, s, t)
            for left, top, across, down, u, v, s, t in line.quads
        )
    except struct.error:
        raise ValueError(_BAD_COLOUR) from None
