"""The solver that owns the textures and dispatches the passes in `shaders/wave`.

A texel holds a 2 × 2 block of cells, and a border of wall one texel wide surrounds them.
"""

import itertools
from typing import Any

import moderngl
import numpy as np

from engine.core.errors import BackendError
from engine.shell.gpu import Gpu
from engine.shell.shaders import Shader
from engine.wave.grid import (
    DT,
    FAINTEST,
    MAX_DRAG_POTENTIAL,
    Complex,
    Landscape,
    Real,
)
from engine.wave.lip import level_sizes
from engine.wave.solver import Putt, Sums

# These three are also in shaders/wave/blocks.glsl.
_WALL = 1e9
_GROUP = (16, 4)
_MAX_LEVELS = 16
# Levels of up to this many points share one dispatch of a single workgroup.
_SUMMIT_POINTS = 2048

_PASSES = (
    "step", "last_step", "absorb", "putt", "sums", "unpack",
    "coarsen_phase", "coarsen", "summit", "refine", "refine_drag",
)  # fmt: skip


class GlSolver:
    def __init__(self, landscape: Landscape, context: moderngl.Context) -> None:
        self._gpu = gpu = Gpu(context)
        self.dispatches = 0
        self._size = width, height = landscape.free.shape[1], landscape.free.shape[0]
        self._blocks = ((width + 1) // 2, (height + 1) // 2)
        self._real, self._imag, self._potential, self._drag, self._target = (
            self._packed() for _ in range(5)
        )
        self._phase, self._rates, self._kept = (self._packed() for _ in range(3))
        self._psi = gpu.texture(self._size, 2)
        self._row_sums = [gpu.own(context.buffer(reserve=16 * self._blocks[1])) for _ in range(2)]
        self._summed = False

        # The coarser levels lie side by side in three atlases. Each is (left, width, height).
        sizes = level_sizes(width, height)[1:]
        lefts = list(itertools.accumulate((size[0] for size in sizes), initial=0))
        self._levels = [(left, *size) for left, size in zip(lefts, sizes, strict=False)]
        self._atlases = [gpu.texture((lefts[-1], sizes[0][1]), channels) for channels in (2, 4, 1)]
        self._wide = sum(across * down > _SUMMIT_POINTS for across, down in sizes)
        summit = self._levels[self._wide :]
        padding = [(0, 0, 0)] * (_MAX_LEVELS - len(summit))
        constants = {
            "size": self._size,
            "dt": DT,
            "faintest": FAINTEST,
            "limit": MAX_DRAG_POTENTIAL,
            "levels": summit + padding,
            "count": len(summit),
        }
        try:
            self._passes = {
                name: gpu.own(Shader(context, (f"wave/{name}.comp",), ([],), **constants))
                for name in _PASSES
            }
        except BackendError:
            gpu.release()
            raise
        self.set_landscape(landscape)

    def _packed(self) -> moderngl.Texture:
        texture = self._gpu.texture((self._blocks[0] + 2, self._blocks[1] + 2), 4)
        self._write(texture, 0.0)
        return texture

    def _write(self, texture: moderngl.Texture, cells: Real | float, border: float = 0.0) -> None:
        across, down = texture.size
        padded = np.full((2 * down, 2 * across), border, np.float32)
        padded[2 : 2 + self._size[1], 2 : 2 + self._size[0]] = cells
        # As pairs of cells, so that numpy shuffles half as many items.
        texture.write(padded.view(np.int64).reshape(down, 2, across).transpose(0, 2, 1).copy())

    def _cells(self, texture: moderngl.Texture) -> Real:
        across, down = texture.size
        blocks = np.frombuffer(texture.read(), np.float32).reshape(down, across, 2, 2)
        padded = blocks.transpose(0, 2, 1, 3).reshape(2 * down, 2 * across)
        return padded[2 : 2 + self._size[1], 2 : 2 + self._size[0]]

    def _run(
        self, name: str, over: tuple[int, int], *images: moderngl.Texture, **uniforms: Any
    ) -> None:
        """The only place that dispatches, so that no pass can lack its barrier."""
        # Some drivers forget image bindings between dispatches.
        for unit, image in enumerate(images):
            image.bind_to_image(unit)
        self._passes[name].set(**uniforms)
        self._passes[name].program.run(-(-over[0] // _GROUP[0]), -(-over[1] // _GROUP[1]))
        self._gpu.context.memory_barrier()
        self.dispatches += 1

    def _run_h(
        self, name: str, f: moderngl.Texture, *images: moderngl.Texture, **uniforms: Any
    ) -> None:
        """Run a pass that applies the Hamiltonian to `f`."""
        self._run(name, self._blocks, f, self._potential, self._drag, *images, **uniforms)

    def set_landscape(self, landscape: Landscape) -> None:
        self._free = landscape.free.copy()
        self.set_potential(landscape.potential)
        self._write(self._rates, landscape.drag)
        self._dragged = bool(landscape.drag.any())
        if not self._dragged:
            self._write(self._drag, 0.0)
        self._write(self._kept, landscape.kept_per_turn())
        self._absorbing = bool(landscape.absorption.any())
        for texture in (self._real, self._imag):
            self._write(texture, self._cells(texture) * self._free)

    def set_potential(self, potential: Real) -> None:
        self._write(self._potential, np.where(self._free, potential, _WALL), _WALL)

    def set_target(self, state: Real) -> None:
        self._write(self._target, state)
        self._summed = False

    def load(self, psi: Complex) -> None:
        self._summed = False
        self._write(self._drag, 0.0)
        self._write(self._real, psi.real * self._free)
        self._write(self._imag, psi.imag * self._free)
        self._run_h("step", self._real, self._imag, span=-DT / 2)

    def texture(self) -> moderngl.Texture:
        """ψ as a two-channel texture of the grid's size, for drawing without a read-back."""
        self._run_h("unpack", self._real, self._imag, self._psi)
        return self._psi

    def read(self) -> Complex:
        return np.frombuffer(self.texture().read(), np.complex64).reshape(self._free.shape).copy()

    def advance(self, turns: int) -> None:
        for _ in range(turns):
            if self._absorbing:
                self._run("absorb", self._blocks, self._real, self._imag, self._kept)
            self._run_h("step", self._imag, self._real, span=DT)
            self._run_h("step", self._real, self._imag, span=-DT)
            self._run_h("step", self._imag, self._real, span=DT)
            if self._dragged:
                self._run_h("last_step", self._real, self._imag, self._phase)
                self._integrate()
            else:
                self._run_h("step", self._real, self._imag, span=-DT)

    def _integrate(self) -> None:
        levels, atlases = self._levels, self._atlases
        wide = list(itertools.pairwise(levels))[: self._wide]
        self._run("coarsen_phase", levels[0][1:], *atlases, self._phase, self._rates)
        for fine, coarse in wide:
            self._run("coarsen", coarse[1:], *atlases, fine=fine)
        self._run("summit", (1, 1), *atlases)
        for fine, coarse in reversed(wide):
            self._run("refine", coarse[1:], *atlases, fine=fine)
        self._run("refine_drag", self._blocks, *atlases, self._drag)

    def putt(self, putt: Putt) -> None:
        self._summed = False
        self._run_h("step", self._real, self._imag, span=DT / 2)
        club = (*putt.at, putt.radius, putt.strength)
        self._run("putt", self._blocks, self._real, self._imag, club=club, aim=putt.direction)
        self._run_h("step", self._real, self._imag, span=-DT / 2)

    def _start_sums(self) -> None:
        self._row_sums.reverse()
        self._row_sums[0].bind_to_storage_buffer(0)
        images = (self._real, self._potential, self._drag, self._imag, self._target)
        self._run("sums", (1, self._blocks[1]), *images)
        self._summed = True

    def _collect_sums(self, age: int) -> Sums:
        rows = np.frombuffer(self._row_sums[age].read(), np.float32).reshape(-1, 4)
        norm, weight, along, across = map(float, rows.sum(axis=0, dtype=float))
        return Sums(norm, weight, complex(along, across))

    def sums(self) -> Sums:
        self._start_sums()
        return self._collect_sums(0)

    def recent_sums(self) -> Sums | None:
        if not self._summed:
            return None
        self._start_sums()
        return self._collect_sums(1)

    def drag_potential(self) -> Real:
        return self._cells(self._drag)

    def close(self) -> None:
        self._gpu.release()
