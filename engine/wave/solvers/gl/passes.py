"""What both solvers do: dispatch the passes in `shaders/wave`, for drag and sums among them."""

import itertools
import threading
from typing import Any

import moderngl
import numpy as np

from engine.errors import BackendError
from engine.gfx.gpu import Gpu
from engine.gfx.shaders import Shader
from engine.platform.offscreen.device import GlDevice
from engine.wave.grid import (
    DT,
    FAINTEST,
    FAINTEST_PRODUCT,
    MAX_DRAG_POTENTIAL,
    Landscape,
    Real,
)
from engine.wave.phase_drag import level_sizes
from engine.wave.solvers.gl.memory import GROUP, Blocks, Vectors
from engine.wave.solvers.protocol import Sums

Image = moderngl.Texture | Vectors

# These two are also in shaders/wave/blocks.glsl.
WALL = 1e9
_MAX_LEVELS = 16
# Levels of up to this many points share one dispatch of a single workgroup.
_SUMMIT_POINTS = 8192
SUMMING_GROUPS = 32


def covering(level: tuple[int, int, int]) -> tuple[int, int]:
    """The workgroups that give each point of a level an invocation."""
    return -(-level[1] // GROUP[0]), -(-level[2] // GROUP[1])


class Passes:
    def __init__(
        self, landscape: Landscape, context: moderngl.Context, names: tuple[str, ...]
    ) -> None:
        self._gpu = gpu = Gpu(GlDevice(context))
        self._context, self._thread = context, threading.current_thread()
        self.dispatches = 0
        self._size = width, height = landscape.free.shape[1], landscape.free.shape[0]
        self._drag, self._rates = (gpu.own(Blocks(context, self._size)) for _ in range(2))
        self._psi: Any = gpu.texture(self._size, 2)
        self._totals = [gpu.own(context.buffer(bytes(32 * SUMMING_GROUPS))) for _ in range(2)]
        self._summed = False

        # The coarser levels lie end to end in three arrays. Each is (start, width, height).
        sizes = level_sizes(width, height)[1:]
        # The last pass comes down two levels. A second 2 × 2 changes no value.
        sizes += [(2, 2)] * (2 - len(sizes))
        starts = list(itertools.accumulate((across * down for across, down in sizes), initial=0))
        self._levels = [(start, *size) for start, size in zip(starts, sizes, strict=False)]
        self._pyramid = [gpu.own(Vectors(context, starts[-1])) for _ in range(3)]
        self._wide = max(sum(across * down > _SUMMIT_POINTS for across, down in sizes), 1)
        summit = self._levels[self._wide :]
        padding = [(0, 0, 0)] * (_MAX_LEVELS - len(summit))
        constants = {
            "size": self._size,
            "dt": DT,
            "faintest": FAINTEST,
            "faintest_product": FAINTEST_PRODUCT,
            "limit": MAX_DRAG_POTENTIAL,
            "levels": summit + padding,
            "count": len(summit),
            "groups": self._drag.groups,
        }
        try:
            self._passes = {
                name: gpu.own(Shader(gpu.device, (f"wave/{name}.comp",), **constants))
                for name in (*names, "coarsen", "summit", "refine", "refine_drag")
            }
        except BackendError:
            gpu.release()
            raise

    def _check_thread(self) -> None:
        # OpenGL would ignore the calls without a word.
        if threading.current_thread() is not self._thread:
            raise BackendError(
                "A game on the gl back end can be used only in the thread that opened it. "
                "Use the cpu back end for threads."
            )

    def _run(self, name: str, groups: tuple[int, ...], *images: Image, **uniforms: Any) -> None:
        """The only place that dispatches, so that no pass can lack its barrier."""
        self._check_thread()
        # Some drivers forget image bindings between dispatches.
        for unit, image in enumerate(images):
            image.bind_to_image(unit)
        program: Any = self._passes[name].set(**uniforms)
        program.native.run(*groups)
        self._context.memory_barrier()
        self.dispatches += 1

    def _set_ground(self, landscape: Landscape) -> None:
        self._check_thread()
        self._free = landscape.free.copy()
        self._rates.write(landscape.drag)
        self._dragged = bool(landscape.drag.any())
        if not self._dragged:
            self._drag.write(0.0)
        self._absorbing = bool(landscape.absorption.any())

    def _integrate(self, first: str, *sources: Image) -> None:
        levels, pyramid = self._levels, self._pyramid
        wide = list(itertools.pairwise(levels))[: self._wide]
        self._run(first, covering(levels[0]), *pyramid, *sources)
        for fine, coarse in wide:
            self._run("coarsen", covering(coarse), *pyramid, fine=fine)
        self._run("summit", (1,), *pyramid)
        for fine, coarse in reversed(wide[1:]):
            self._run("refine", covering(coarse), *pyramid, fine=fine)
        self._run("refine_drag", covering(levels[1]), *pyramid, self._drag)

    def _sum(self) -> None:
        raise NotImplementedError

    def _start_sums(self) -> None:
        self._check_thread()
        self._totals.reverse()
        self._totals[0].bind_to_storage_buffer(5)
        self._sum()
        self._summed = True

    def _collect_sums(self, age: int) -> Sums:
        totals = np.frombuffer(self._totals[age].read(), np.float32).reshape(2, -1, 4)
        first, second = totals.sum(axis=1, dtype=float).tolist()
        return Sums(first[0], first[1], complex(*first[2:]), complex(*second[2:]))

    def sums(self) -> Sums:
        self._start_sums()
        return self._collect_sums(0)

    def recent_sums(self) -> Sums | None:
        if not self._summed:
            return None
        self._start_sums()
        return self._collect_sums(1)

    def drag_potential(self) -> Real:
        return self._drag.read()

    def close(self) -> None:
        self._check_thread()
        self._gpu.release()
