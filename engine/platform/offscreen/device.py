"""The `Device` on OpenGL, by moderngl."""

import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import moderngl
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.gfx.device import Fonts, Pixels, Program, Releasable, ShaderError, Size, Texture
from engine.platform.offscreen import fonts

_BATCH = 4096


class GlProgram:
    """From one source it is a compute shader, which only the `gl` solver makes."""

    def __init__(
        self, context: moderngl.Context, sources: Sequence[str], attributes: Sequence[str]
    ) -> None:
        self._context, layout = context, []
        self._parts: list[Any] = []
        try:
            make: Any = context.compute_shader if len(sources) == 1 else context.program
            self._parts.append(native := make(*sources))
            self.native: Any = native
            if attributes:
                corners = 4 * np.arange(_BATCH)[:, None] + [0, 1, 2, 2, 1, 3]
                self._vertices = context.buffer(reserve=_BATCH * 64 * len(attributes), dynamic=True)
                self._parts += [self._vertices, context.buffer(corners.astype(np.int32))]
                layout = [(self._vertices, " ".join(["4f"] * len(attributes)), *attributes)]
            if len(sources) > 1:
                self._parts.append(context.vertex_array(native, layout, *self._parts[2:]))
            if len(sources) > 1 and not attributes:
                # Windows gives a compatibility context, where some drivers draw nothing
                # unless attribute 0 has an array.
                self._parts.insert(1, unread := context.buffer(bytes(12)))
                self._parts[-1].bind(0, "f", unread, "f")
        except (moderngl.Error, KeyError) as error:
            self.release()
            raise ShaderError(str(error)) from None

    def set(self, uniforms: Mapping[str, Any]) -> None:
        unit, wrong = 0, []
        for name, value in uniforms.items():
            if isinstance(value, moderngl.Texture):
                value.use(unit)
                value, unit = unit, unit + 1
            if (uniform := self.native.get(name, None)) is not None:
                try:
                    uniform.value = value
                except (TypeError, ValueError, struct.error, moderngl.Error):
                    wrong.append(name)
        if wrong:
            raise ShaderError(f"the uniform {wrong[0]} has the wrong type.")

    def draw(self, blend: bool, quads: NDArray[np.float32] | None = None) -> None:
        self._context.enable_only(moderngl.BLEND if blend else moderngl.NOTHING)
        # The target stays opaque, or a compositing desktop would show through the window.
        over = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE)
        self._context.blend_func = over  # type: ignore[assignment]
        if quads is None:
            self._parts[-1].render(moderngl.TRIANGLES, vertices=3)
            return
        for start in range(0, len(quads), _BATCH):
            self._vertices.orphan()
            self._vertices.write(np.repeat(batch := quads[start : start + _BATCH], 4, axis=0))
            self._parts[-1].render(moderngl.TRIANGLES, vertices=6 * len(batch))

    def release(self) -> None:
        while self._parts:
            self._parts.pop().release()


class GlDevice:
    fonts: Fonts = fonts

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context

    def texture(self, size: Size, channels: int, dtype: str, smooth: bool) -> Texture:
        texture = self.context.texture(size, channels, dtype=dtype)
        texture.repeat_x = texture.repeat_y = False
        texture.filter = (moderngl.LINEAR if smooth else moderngl.NEAREST,) * 2
        return texture

    def picture(self, path: Path) -> Texture:
        with Image.open(path) as image:
            texture = self.texture(image.size, 4, "f1", smooth=True)
            texture.write(image.convert("RGBA").tobytes("raw", "RGBA", 0, -1))
        return texture

    def target(self, *textures: Any) -> Releasable:
        return self.context.framebuffer(textures)

    def program(self, sources: Sequence[str], attributes: Sequence[str]) -> Program:
        return GlProgram(self.context, sources, attributes)

    def use(self, target: Any, viewport: Pixels, clip: Pixels | None = None) -> None:
        self._target = target or self.context.screen
        # Always set: the window's framebuffer keeps its first size otherwise.
        self._target.viewport, self._target.scissor = viewport, clip or viewport
        self._target.use()

    def clear(self, colour: tuple[float, float, float, float]) -> None:
        self._target.clear(*colour)
