"""The solver that owns the grids and dispatches the passes in `shaders/wave`."""

import itertools
import threading
from typing import Any

import moderngl
import numpy as np

from engine.errors import BackendError
from engine.gfx.gpu import Gpu
from engine.gfx.shaders import Shader
from engine.platform.offscreen.device import GlDevice
from engine.wave.grid import DT, FAINTEST, MAX_DRAG_POTENTIAL, Complex, Landscape, Real
from engine.wave.phase_drag import level_sizes
from engine.wave.solvers.gl.memory import GROUP, Blocks, Vectors
from engine.wave.solvers.protocol import Putt, Sums

Image = moderngl.Texture | Vectors

# These two are also in shaders/wave/blocks.glsl.
_WALL = 1e9
_MAX_LEVELS = 16
# Levels of up to this many points share one dispatch of a single workgroup.
_SUMMIT_POINTS = 2048
_SUMMING_GROUPS = 32

_PASSES = (
    "step", "last_step", "absorb", "putt", "sums", "unpack",
    "coarsen_phase", "coarsen", "summit", "refine", "refine_drag",
)  # fmt: skip


def _covering(level: tuple[int, int, int]) -> tuple[int, int]:
    """The workgroups that give each point of a level an invocation."""
    return -(-level[1] // GROUP[0]), -(-level[2] // GROUP[1])


class GlSolver:
    def __init__(self, landscape: Landscape, context: moderngl.Context) -> None:
        self._gpu = gpu = Gpu(GlDevice(context))
        self._context, self._thread = context, threading.current_thread()
        self.dispatches = 0
        self._size = width, height = landscape.free.shape[1], landscape.free.shape[0]
        grids = [gpu.own(Blocks(context, self._size)) for _ in range(8)]
        self._real, self._imag, self._potential, self._drag = grids[:4]
        self._target, self._phase, self._rates, self._kept = grids[4:]
        self._every_block = (self._real.groups,)
        self._psi: Any = gpu.texture(self._size, 2)
        self._totals = [gpu.own(context.buffer(reserve=16 * _SUMMING_GROUPS)) for _ in range(2)]
        self._summed = False

        # The coarser levels lie end to end in three arrays. Each is (start, width, height).
        sizes = level_sizes(width, height)[1:]
        starts = list(itertools.accumulate((across * down for across, down in sizes), initial=0))
        self._levels = [(start, *size) for start, size in zip(starts, sizes, strict=False)]
        self._pyramid = [gpu.own(Vectors(context, starts[-1])) for _ in range(3)]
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
            "groups": self._real.groups,
        }
        try:
            self._passes = {
                name: gpu.own(Shader(gpu.device, (f"wave/{name}.comp",), **constants))
                for name in _PASSES
            }
        except BackendError:
            gpu.release()
            raise
        self.set_landscape(landscape)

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

    def _run_h(self, name: str, f: Blocks, *images: Image, **uniforms: Any) -> None:
        """Run a pass that applies the Hamiltonian to `f`."""
        self._run(name, self._every_block, f, self._potential, self._drag, *images, **uniforms)

    def set_landscape(self, landscape: Landscape) -> None:
        self._check_thread()
        self._free = landscape.free.copy()
        self.set_potential(landscape.potential)
        self._rates.write(landscape.drag)
        self._dragged = bool(landscape.drag.any())
        if not self._dragged:
            self._drag.write(0.0)
        self._kept.write(landscape.kept_per_turn())
        self._absorbing = bool(landscape.absorption.any())
        for part in (self._real, self._imag):
            part.write(part.read() * self._free)

    def set_potential(self, potential: Real) -> None:
        self._check_thread()
        self._potential.write(np.where(self._free, potential, _WALL), _WALL)

    def set_target(self, state: Real) -> None:
        self._check_thread()
        self._target.write(state)
        self._summed = False

    def load(self, psi: Complex) -> None:
        self._check_thread()
        self._summed = False
        self._drag.write(0.0)
        self._real.write(psi.real * self._free)
        self._imag.write(psi.imag * self._free)
        self._run_h("step", self._real, self._imag, span=-DT / 2)

    def texture(self) -> Any:
        """ψ as a two-channel texture of the grid's size, for drawing without a read-back."""
        self._run_h("unpack", self._real, self._imag, self._psi)
        return self._psi

    def read(self) -> Complex:
        return np.frombuffer(self.texture().read(), np.complex64).reshape(self._free.shape).copy()

    def advance(self, turns: int) -> None:
        for _ in range(turns):
            if self._absorbing:
                self._run("absorb", self._every_block, self._real, self._imag, self._kept)
            self._run_h("step", self._imag, self._real, span=DT)
            self._run_h("step", self._real, self._imag, span=-DT)
            self._run_h("step", self._imag, self._real, span=DT)
            if self._dragged:
                self._run_h("last_step", self._real, self._imag, self._phase)
                self._integrate()
            else:
                self._run_h("step", self._real, self._imag, span=-DT)

    def _integrate(self) -> None:
        levels, pyramid = self._levels, self._pyramid
        wide = list(itertools.pairwise(levels))[: self._wide]
        self._run("coarsen_phase", _covering(levels[0]), *pyramid, self._phase, self._rates)
        for fine, coarse in wide:
            self._run("coarsen", _covering(coarse), *pyramid, fine=fine)
        self._run("summit", (1,), *pyramid)
        for fine, coarse in reversed(wide):
            self._run("refine", _covering(coarse), *pyramid, fine=fine)
        self._run("refine_drag", _covering(levels[0]), *pyramid, self._drag)

    def putt(self, putt: Putt) -> None:
        self._summed = False
        self._run_h("step", self._real, self._imag, span=DT / 2)
        club = (*putt.at, putt.radius, putt.strength)
        self._run("putt", self._every_block, self._real, self._imag, club=club, aim=putt.direction)
        self._run_h("step", self._real, self._imag, span=-DT / 2)

    def _start_sums(self) -> None:
        self._check_thread()
        self._totals.reverse()
        self._totals[0].bind_to_storage_buffer(5)
        images = (self._real, self._potential, self._drag, self._imag, self._target)
        self._run("sums", (_SUMMING_GROUPS,), *images)
        self._summed = True

    def _collect_sums(self, age: int) -> Sums:
        totals = np.frombuffer(self._totals[age].read(), np.float32).reshape(-1, 4)
        norm, weight, along, across = map(float, totals.sum(axis=0, dtype=float))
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
        return self._drag.read()

    def close(self) -> None:
        self._check_thread()
        self._gpu.release()
