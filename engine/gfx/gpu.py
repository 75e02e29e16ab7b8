"""Making a device's objects and releasing them together, since nothing frees itself."""

from typing import Any, TypeVar

from engine.gfx.device import Device, Releasable, Size, Texture
from engine.gfx.shaders import Shader

R = TypeVar("R", bound=Releasable)


class Gpu:
    def __init__(self, device: Device) -> None:
        self.device = device
        self._owned: list[Releasable] = []
        self._passes: dict[str, Shader] = {}

    def own(self, thing: R) -> R:
        self._owned.append(thing)
        return thing

    def texture(self, size: Size, channels: int, dtype: str = "f4", smooth: bool = True) -> Texture:
        return self.own(self.device.texture(size, channels, dtype, smooth))

    def target(self, *textures: Texture) -> Releasable:
        return self.own(self.device.target(*textures))

    def cover(self, fragment: str, *, blend: bool = False, **uniforms: Any) -> None:
        """Run a fragment shader over the whole viewport."""
        if fragment not in self._passes:
            self._passes[fragment] = self.own(Shader(self.device, ("cover.vert", fragment)))
        self._passes[fragment].set(**uniforms).draw(blend)

    def release(self) -> None:
        self._passes.clear()
        while self._owned:
            self._owned.pop().release()
