"""What the renderer adds for a wave with a spin, and for a course with a magnetic field."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.gfx import Gpu, Shader, Size
from engine.gfx.bloch import project
from engine.wave import Real
from engine.wave.grid import Region
from engine.wave.maps import Map
from engine.wave.solvers.protocol import Solver
from engine.wave.terrain import Terrain
from games.picoputt.view.spin.inks import SPIN_INKS

_NEEDLE_PITCH = 23
_ACROSS, _DOWN = zip(project(1, 0, 0), project(0, 1, 0), project(0, 0, 1), strict=True)


def marked_maps(terrain: Terrain) -> list[Map]:
    """Those that `ground_marks` shows. Most courses have none."""
    magnetism = [terrain.magnetism] if terrain.magnetism else []
    return [*magnetism, *terrain.potential.alone, *terrain.absorption.alone]


def ground_marks(terrain: Terrain, without: frozenset[int]) -> Real:
    """As marks.glsl reads them."""
    whole = Region.whole(shape := terrain.walls.map.shape)
    marks = np.zeros((*shape, 4), np.float32)
    if terrain.magnetism:
        field = terrain.magnetism.map
        marks[..., 0] = field / max(abs(field).max(), 1e-9)
    for spin, potential in enumerate(terrain.potential.alone):
        marks[..., 1 + spin] = potential.compose(whole, without)
    for spin, absorption in enumerate(terrain.absorption.alone):
        loss = absorption.compose(whole, without).clip(0)
        marks[..., 3] += (-1) ** spin * np.sqrt(loss / max(loss.max(), 1e-9))
    return marks


@lru_cache(maxsize=2)
def _needle_places(width: float, height: float, pitch: float) -> NDArray[np.float32]:
    """Like bricks, in rows that are each shifted by half."""
    row, column = np.mgrid[: height / pitch, : width / pitch + 1].reshape(2, -1)
    x, y = column + 0.5 * (1 - row % 2), row + 0.5
    return np.stack([x * pitch, y * pitch, 0 * x, 0 * y], axis=-1, dtype=np.float32)


class SpinPasses:
    def __init__(self, gpu: Gpu, size: Size) -> None:
        self._gpu, self._size = gpu, size
        self._shown = self._own = gpu.texture(size, 4, smooth=False)
        names = ("course/needles.vert", "course/needles.frag")
        self._needles = gpu.own(Shader(gpu.device, names, "place"))

    def follow(self, solver: Solver) -> Any:
        """Both spins, as one texture."""
        if hasattr(solver, "spinors"):  # They are on the device already.
            self._shown = solver.spinors()
        else:
            self._own.write(np.stack(list(solver.read()), axis=-1, dtype=np.complex64))
            self._shown = self._own
        return self._shown

    def draw_needles(self, width: int, scale: float, survival: float) -> None:
        """Over a viewport so many pixels wide, with `scale` pixels to a unit."""
        zoom, pitch = width / self._size[0], max(_NEEDLE_PITCH * scale, 9.0)
        look = {"across": _ACROSS, "down": _DOWN, "zoom": zoom, "pitch": pitch, **SPIN_INKS}
        places = _needle_places(width, zoom * self._size[1], pitch)
        self._needles.set(psi=self._shown, survival=survival, **look).draw(True, places)
