"""Making GL objects and releasing them together, since moderngl frees nothing by itself."""

from typing import Any, Protocol, TypeVar

import moderngl
from PIL import Image

from engine.gfx.shaders import Shader


class Releasable(Protocol):
    def release(self) -> None: ...


R = TypeVar("R", bound=Releasable)


class Gpu:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self._owned: list[Releasable] = []
        self._passes: dict[str, Shader] = {}

    def own(self, thing: R) -> R:
        self._owned.append(thing)
        return thing

    def texture(
        self, size: tuple[int, int], channels: int, dtype: str = "f4", *, smooth: bool = True
    ) -> moderngl.Texture:
        texture = self.own(self.context.texture(size, channels, dtype=dtype))
        texture.repeat_x = texture.repeat_y = False
        texture.filter = (moderngl.LINEAR if smooth else moderngl.NEAREST,) * 2
        return texture

    def photo(self, image: Image.Image) -> moderngl.Texture:
        texture = self.texture(image.size, 4, "f1")
        texture.write(image.convert("RGBA").tobytes("raw", "RGBA", 0, -1))
        return texture

    def target(self, *textures: moderngl.Texture) -> moderngl.Framebuffer:
        return self.own(self.context.framebuffer(textures))

    def cover(self, fragment: str, *, blend: bool = False, **uniforms: Any) -> None:
        """Run a fragment shader over the whole viewport."""
        if fragment not in self._passes:
            self._passes[fragment] = self.own(Shader(self.context, ("cover.vert", fragment)))
        self._passes[fragment].set(**uniforms)
        self.set_blending(blend)
        self._passes[fragment].array.render(moderngl.TRIANGLES, vertices=3)

    def set_blending(self, blend: bool) -> None:
        self.context.enable_only(moderngl.BLEND if blend else moderngl.NOTHING)
        # The target stays opaque, or a compositing desktop would show through the window.
        over = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE)
        self.context.blend_func = over  # type: ignore[assignment]

    def release(self) -> None:
        self._passes.clear()
        while self._owned:
            self._owned.pop().release()
