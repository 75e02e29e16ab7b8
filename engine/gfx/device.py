"""All that drawing asks of a machine. Each host provides a `Device`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Size = tuple[int, int]
Pixels = tuple[int, int, int, int]
"""Left, bottom, width and height."""


class ShaderError(Exception):
    """The driver's own words on a shader."""


class Releasable(Protocol):
    def release(self) -> None: ...


class Texture(Releasable, Protocol):
    def write(self, data: Any, viewport: Pixels | None = None) -> None: ...


class Program(Releasable, Protocol):
    def set(self, uniforms: Mapping[str, Any]) -> None:
        """Numbers, tuples and textures by name. Those that the shader lacks are passed over."""

    def draw(self, blend: bool, quads: NDArray[np.float32] | None = None) -> None:
        """Each row of `quads` gives four vertices their attributes. Without any, one triangle."""


class Fonts(Protocol):
    def advance(self, text: str, bold: bool) -> float:
        """In ems and unhinted, so that text wraps alike at every window size."""

    def rasterise(
        self, text: str, size: float, bold: bool, shift: float
    ) -> tuple[NDArray[np.uint8], int, int]:
        """Rows of coverage, and their left and top from a pen that is `shift` pixels in."""


class Device(Protocol):
    @property
    def fonts(self) -> Fonts: ...

    def texture(self, size: Size, channels: int, dtype: str, smooth: bool) -> Texture:
        """`dtype` is "f1" for bytes or "f4" for floats. Its edges do not repeat."""

    def picture(self, path: Path) -> Texture: ...

    def target(self, *textures: Texture) -> Releasable: ...

    def program(self, sources: Sequence[str], attributes: Sequence[str]) -> Program:
        """From a vertex and a fragment shader in GLSL 330, whose attributes are each a vec4."""

    def use(self, target: Any, viewport: Pixels, clip: Pixels | None = None) -> None:
        """Draw on a target from now on, or with None on the screen."""

    def clear(self, colour: tuple[float, float, float, float]) -> None: ...
