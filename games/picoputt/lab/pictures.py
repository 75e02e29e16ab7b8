"""Pictures of a round for notebooks. They need no OpenGL."""

import io
import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from engine.ecs import World
from engine.files.folders import ASSETS
from engine.gfx import theme
from engine.wave import TURN_TIME
from engine.wave.grid import Complex
from engine.wave.observables import density
from games.picoputt.lab.setups import potential_of
from games.picoputt.model.components import Progress
from games.picoputt.session import wave_of

Pixels = NDArray[np.float32]
Size = tuple[int, int]

_WIDTH, _HEIGHT, _PLOT, _MARGIN, _FOOT = 640, 400, 220, 18, 46
_HILL, _WELL, _WALL, _WATER = map(theme.rgb, (0x7A6A58, 0x0B0F1C, 0x66749A, 0x16507E))
_SHADES = 256


def _rgb(colour: theme.Colour) -> Pixels:
    return np.array(colour[:3], np.float32) * 255


def _ink(colour: theme.Colour) -> tuple[int, ...]:
    return tuple(round(255 * each) for each in colour[:3])


@cache
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(ASSETS / "fonts" / "Inter-Regular.otf", 12)


@cache
def _shades(colour: Callable[[float], theme.Colour], top: float) -> Pixels:
    return np.array([_rgb(colour(top * index / _SHADES)) for index in range(_SHADES)])


def _hues(psi: Complex) -> Pixels:
    index = (np.angle(psi) * (_SHADES / math.tau)).astype(int) % _SHADES
    hues: Pixels = _shades(theme.phase_colour, math.tau)[index]
    return hues


def _resized(cells: NDArray[Any], size: Size, sharp: bool = False) -> Pixels:
    """In rows from the top. Where it shrinks, a thin wall still leaves its mark."""
    image = Image.fromarray(np.ascontiguousarray(cells[::-1], np.float32))
    way = Image.Resampling.BOX if sharp else Image.Resampling.BILINEAR
    return np.asarray(image.resize(size, way))


def _resized_wave(psi: Complex, size: Size) -> tuple[Pixels, Complex]:
    """Its density is resized apart, since a fast wave's mean would cancel."""
    return _resized(density(psi), size), _resized(psi.real, size) + 1j * _resized(psi.imag, size)


def _over(under: Pixels, colour: Pixels, share: NDArray[Any]) -> None:
    under += (colour - under) * share[..., None]


class Still:
    """One moment, reduced to its pixels' worth, to be drawn once a film's scales are known."""

    def __init__(self, world: World, level: float | None = None) -> None:
        wave, turn = wave_of(world), world.resource(Progress).turn
        land, potential = wave.terrain.landscape, potential_of(world)
        self._cells = columns, rows = land.free.shape[::-1]
        values = potential[..., land.free]
        self.level = float(np.median(values)) if level is None else level
        """Phases are shown less this potential's, which would only make the colours flash."""
        self.low, self.high = float(values.min()), float(values.max())
        self._survival = max(wave.survival, 1e-12)
        psi = wave.psi * np.exp(1j * self.level * turn * TURN_TIME) * math.sqrt(self._survival)
        spins = psi.reshape(-1, rows, columns)
        self.peak = float(density(psi).max())
        # With a magnetic field the phase depends on the gauge, so colour shows the density.
        self._by_phase = not (land.links and land.links.magnetic)
        zoom = min(_WIDTH / columns, _HEIGHT / rows / len(spins) ** 0.5)
        self._size = (max(round(columns * zoom), 48), max(round(rows * zoom), 48))
        size = (_WIDTH, 1) if rows == 1 else self._size
        heights = np.where(land.free, potential - self.level, 0)
        layers = (np.broadcast_to(each, spins.shape) for each in (heights, land.absorption))
        self._walls = (2 * _resized(~land.free, size, sharp=True)).clip(0, 1)
        self._panels = [
            (*_resized_wave(part, size), _resized(height, size, rows == 1), _resized(water, size))
            for part, height, water in zip(spins, *layers, strict=True)
        ]
        self._caption = f"turn {turn:,}    time {turn * TURN_TIME:,.1f}"
        if wave.survival < 0.9995:
            self._caption += f"    survival {wave.survival:.3f}"

    def draw(self, peak: float, low: float, high: float) -> Image.Image:
        """To the scale of this density, and of this range of the potential."""
        low, high = low - self.level, high - self.level
        line = self._cells[1] == 1
        paint = partial(self._plot, peak, low, high) if line else partial(self._map, low, high)
        panels = [paint(*each) for each in self._panels]
        width, step = panels[0].width, panels[0].height + _MARGIN // 2
        bottom = _MARGIN + step * len(panels) - _MARGIN // 2
        whole = max(width, 400) + 2 * _MARGIN
        page = Image.new("RGB", (whole, bottom + _FOOT), _ink(theme.GROUND))
        left, write = (whole - width) // 2, partial(ImageDraw.Draw(page).text, font=_font())
        for index, panel in enumerate(panels):
            page.paste(panel, (left, top := _MARGIN + index * step))
            if len(panels) > 1:
                write((left + 8, top + 6), f"spin {index}", _ink(theme.TEXT))
        muted = _ink(theme.MUTED)
        for x in _ticks(self._cells[0], width):
            write((left + x / self._cells[0] * width, bottom + 4), str(x), muted, anchor="ma")
        write((_MARGIN, bottom + 24), self._caption, _ink(theme.TEXT))
        key = f"colour is {'phase' if self._by_phase else 'density'}"
        if high > low and width > 560:
            key = f"V from {low + self.level:.4g} to {high + self.level:.4g}    {key}"
        write((whole - _MARGIN, bottom + 24), key, muted, anchor="ra")
        return page

    def _ground(self, ground: Pixels, water: Pixels) -> Pixels:
        _over(ground, _rgb(_WATER), 0.8 * (water / (water.max() or 1)) ** 0.4)
        _over(ground, _rgb(_WALL), self._walls)
        return ground

    def _map(
        self, low: float, high: float, weight: Pixels, psi: Complex, height: Pixels, water: Pixels
    ) -> Image.Image:
        pixels = np.tile(_rgb(theme.RAISED), (*weight.shape, 1))
        _over(pixels, _rgb(_HILL), 0.8 * (height / (high or 1)).clip(0, 1) ** 0.7)
        _over(pixels, _rgb(_WELL), (height / (low or -1)).clip(0, 1) ** 0.7)
        bands = np.rint(height * (8 / (high - low or 1)))
        contours = np.diff(bands, axis=0, append=bands[-1:]) != 0
        contours |= np.diff(bands, axis=1, append=bands[:, -1:]) != 0
        _over(pixels, _rgb(theme.MUTED), 0.16 * contours)
        pixels = self._ground(pixels, water)
        size = np.sqrt(weight * (self._survival / self.peak)).clip(0, 1)
        if self._by_phase:
            colours = _hues(psi)
            _over(colours, _rgb(theme.TEXT), 0.45 * size**4)
        else:
            colours = _shades(theme.heat_colour, 1.0)[(size * (_SHADES - 1)).astype(int)]
        _over(pixels, colours, (1 - (1 - size) ** 2.5) * (1 - self._walls))
        return Image.fromarray(pixels.astype(np.uint8))

    def _plot(self, peak: float, low: float, high: float, *row: NDArray[Any]) -> Image.Image:
        weight, psi, height, water = row
        pixels = np.tile(_rgb(theme.PANEL), (_PLOT, _WIDTH, 1))
        up = np.arange(_PLOT, dtype=np.float32)[::-1, None]
        relief = _PLOT * (0.8 * (height - low) / (high - low or 1)) + 1
        _over(pixels, _rgb(_HILL), 0.5 * (relief - up).clip(0, 1))
        pixels = self._ground(pixels, water)
        top = 0.92 * _PLOT * weight / peak
        _over(
            pixels, _hues(psi), (top - up).clip(0, 1) * (0.6 + 0.4 * up / np.maximum(top, up + 1))
        )
        image = Image.fromarray(pixels.astype(np.uint8))
        if high > low:
            outline = list(enumerate((_PLOT - relief[0]).tolist()))
            ImageDraw.Draw(image).line(outline, _ink(theme.WARNING))
        return image


def _ticks(cells: int, pixels: int) -> range:
    steps = (first * 10**power for power in range(8) for first in (1, 2, 5))
    return range(0, cells + 1, next(step for step in steps if step * pixels / cells >= 60))


def png_of(world: World) -> bytes:
    frame, stream = Still(world), io.BytesIO()
    frame.draw(frame.peak, frame.low, frame.high).save(stream, "png")
    return stream.getvalue()
