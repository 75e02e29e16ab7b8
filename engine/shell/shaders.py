"""Loading shaders from files, and owning the GL objects made with them."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeVar

import moderngl

from engine.core.errors import BackendError
from engine.core.paths import SHADERS

_INCLUDE = re.compile(r'#include "(.+)"')


class Releasable(Protocol):
    def release(self) -> None: ...


R = TypeVar("R", bound=Releasable)


def _source(path: Path, files: list[Path]) -> str:
    """A shader with its includes in place. `#line` keeps errors on the lines of the files."""
    files.append(path)
    index = len(files) - 1
    lines = path.read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines):
        if include := _INCLUDE.match(line):
            start = f"#line 1 {len(files)}"
            body = _source(path.parent / include[1], files)
            lines[number] = f"{start}\n{body}\n#line {number + 2} {index}"
    return "\n".join(lines)


def _compile(make: Callable[..., R], *names: str) -> R:
    files: list[Path] = []
    sources = [_source(SHADERS / name, files) for name in names]
    try:
        return make(*sources)
    except moderngl.Error as error:
        legend = ", ".join(f"{index} = {path.name}" for index, path in enumerate(files))
        raise BackendError(f"The shader {names[-1]} ({legend}) does not compile: {error}") from None


def set_uniforms(program: moderngl.Program | moderngl.ComputeShader, **values: Any) -> None:
    """Set uniforms by name, binding each texture to a unit of its own."""
    unit = 0
    for name, value in values.items():
        if isinstance(value, moderngl.Texture):
            value.use(unit)
            value, unit = unit, unit + 1
        # A driver may optimise a uniform away.
        if (uniform := program.get(name, None)) is not None:
            uniform.value = value  # type: ignore[union-attr]


class Gpu:
    """Makes GL objects and releases them together, since moderngl frees nothing by itself."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self._owned: list[Releasable] = []
        self._passes: dict[str, moderngl.VertexArray] = {}

    def own(self, thing: R) -> R:
        self._owned.append(thing)
        return thing

    def program(self, vertex: str, fragment: str) -> moderngl.Program:
        return self.own(_compile(self.context.program, vertex, fragment))

    def compute(self, name: str) -> moderngl.ComputeShader:
        return self.own(_compile(self.context.compute_shader, name))

    def texture(
        self, size: tuple[int, int], channels: int, dtype: str = "f4", *, smooth: bool = True
    ) -> moderngl.Texture:
        texture = self.own(self.context.texture(size, channels, dtype=dtype))
        texture.repeat_x = texture.repeat_y = False
        texture.filter = (moderngl.LINEAR if smooth else moderngl.NEAREST,) * 2
        return texture

    def target(self, *textures: moderngl.Texture) -> moderngl.Framebuffer:
        return self.own(self.context.framebuffer(textures))

    def cover(self, fragment: str, *, blend: bool = False, **uniforms: Any) -> None:
        """Run a fragment shader over the whole viewport."""
        if fragment not in self._passes:
            program = self.program("cover.vert", fragment)
            self._passes[fragment] = self.own(self.context.vertex_array(program, []))
        array = self._passes[fragment]
        set_uniforms(array.program, **uniforms)
        self.set_blending(blend)
        array.render(moderngl.TRIANGLES, vertices=3)

    def set_blending(self, blend: bool) -> None:
        self.context.enable_only(moderngl.BLEND if blend else moderngl.NOTHING)
        # The target stays opaque, or a compositing desktop would show through the window.
        over = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA, moderngl.ONE, moderngl.ONE)
        self.context.blend_func = over  # type: ignore[assignment]

    def release(self) -> None:
        self._passes.clear()
        while self._owned:
            self._owned.pop().release()
