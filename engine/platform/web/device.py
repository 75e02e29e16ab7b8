"""The `Device` on WebGL 2. Calls into JavaScript are dear, so a frame's go in one batch."""

import itertools
import json
import re
import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.gfx.device import Pixels, ShaderError, Size

_VERSION = re.compile(r"#version 330.*")
_HEADER = "#version 300 es\nprecision highp float; precision highp int; precision highp sampler2D;"


class WebFonts:
    """The browser shapes and draws glyphs, in our fonts or else in the system's."""

    def __init__(self, glyphs: Any) -> None:
        self._advance, self._rasterise = glyphs.advance, glyphs.rasterise

    def advance(self, text: str, bold: bool) -> float:
        return float(self._advance(text, bold))

    def rasterise(
        self, text: str, size: float, bold: bool, shift: float
    ) -> tuple[NDArray[np.uint8], int, int]:
        drawn = self._rasterise(text, size, bold, shift).to_bytes()
        left, top, width, height = struct.unpack_from("4i", drawn)
        return np.frombuffer(drawn, np.uint8, offset=16).reshape(height, width), left, top


class WebObject:
    """It stands for an object that `device.js` holds."""

    def __init__(self, device: "WebDevice") -> None:
        self._device, self.id = device, next(device.ids)

    def release(self) -> None:
        self._device.send("release", self.id)


class WebTexture(WebObject):
    def write(self, data: Any, viewport: Pixels | None = None) -> None:
        self._device.send("write", self.id, *self._device.hold(data), viewport)


class WebProgram(WebObject):
    formats: dict[str, str]
    """By uniform, its format for `struct`, or "" for a texture."""

    def set(self, uniforms: Mapping[str, Any]) -> None:
        values, wrong = {}, []
        for name, value in uniforms.items():
            if (layout := self.formats.get(name)) is None:
                continue
            try:
                if layout:
                    numbers = (value,) if layout[:-1] == "1" else value
                    values[name] = self._device.hold(struct.pack(layout, *numbers))[0]
                else:
                    values[name] = value.id
            except (AttributeError, TypeError, OverflowError, struct.error):
                wrong.append(name)
        self._device.send("set", self.id, values)
        if wrong:
            raise ShaderError(f"the uniform {wrong[0]} has the wrong type.")

    def draw(self, blend: bool, quads: NDArray[np.float32] | None = None) -> None:
        held = () if quads is None else self._device.hold(quads)
        self._device.send("draw", self.id, blend, *held)


class WebDevice:
    def __init__(self, gpu: Any, glyphs: Any) -> None:
        self.fonts, self.ids = WebFonts(glyphs), itertools.count(1)
        self._compile, self._run = gpu.compile, gpu.run
        self._commands: list[tuple[object, ...]] = []
        self._data = bytearray()

    def send(self, *command: object) -> None:
        self._commands.append(command)

    def hold(self, data: Any) -> tuple[int, int]:
        """Copy bytes into the batch, and say where they start and how many they are."""
        self._data += bytes(-len(self._data) % 4)
        start = len(self._data)
        self._data += np.ascontiguousarray(data).data if isinstance(data, np.ndarray) else data
        return start, len(self._data) - start

    def submit(self) -> None:
        commands, data, self._commands, self._data = self._commands, self._data, [], bytearray()
        self._run(json.dumps(commands, default=int), data)

    def texture(self, size: Size, channels: int, dtype: str, smooth: bool) -> WebTexture:
        self.send("texture", (made := WebTexture(self)).id, size, channels, dtype == "f4", smooth)
        return made

    def picture(self, path: Path) -> WebTexture:
        """It is blank for the moment that the browser takes to decode it."""
        made = self.texture((1, 1), 4, "f1", smooth=True)
        self.send("picture", made.id, *self.hold(path.read_bytes()))
        return made

    def target(self, *textures: Any) -> WebObject:
        self.send("target", (made := WebObject(self)).id, [each.id for each in textures])
        return made

    def program(self, sources: Sequence[str], attributes: Sequence[str]) -> WebProgram:
        made, texts = WebProgram(self), (_VERSION.sub(_HEADER, each, 1) for each in sources)
        result = json.loads(self._compile(made.id, *texts, " ".join(attributes)))
        if isinstance(result, str):
            raise ShaderError(result)
        made.formats = result
        return made

    def use(self, target: Any, viewport: Pixels, clip: Pixels | None = None) -> None:
        self.send("use", target.id if target else 0, viewport, clip or viewport)

    def clear(self, colour: tuple[float, float, float, float]) -> None:
        self.send("clear", colour)
