"""The solver that owns the grids of a landscape with no links."""

from typing import Any

import moderngl
import numpy as np

from engine.wave.grid import DT, Complex, Landscape, Real
from engine.wave.putt import Putt
from engine.wave.solvers.gl.memory import RUN, Blocks
from engine.wave.solvers.gl.passes import SUMMING_GROUPS, WALL, Image, Passes

_PASSES = ("step", "last_step", "absorb", "putt", "sums", "unpack", "coarsen_phase")


class GlSolver(Passes):
    def __init__(self, landscape: Landscape, context: moderngl.Context) -> None:
        super().__init__(landscape, context, _PASSES)
        grids = [self._gpu.own(Blocks(context, self._size)) for _ in range(6)]
        self._real, self._imag, self._potential, self._target, self._phase, self._kept = grids
        self._every_block = (self._real.groups,)
        self.set_landscape(landscape)

    def _step(self, name: str, f: Blocks, *images: Image, **uniforms: Any) -> None:
        every_run = (-(-f.groups // RUN),)
        self._run(name, every_run, f, self._potential, self._drag, *images, **uniforms)

    def set_landscape(self, landscape: Landscape) -> None:
        self._set_ground(landscape)
        self.set_potential(landscape.potential)
        self._kept.write(landscape.kept_per_turn())
        for part in (self._real, self._imag):
            part.write(part.read() * self._free)

    def set_potential(self, potential: Real) -> None:
        self._check_thread()
        self._potential.write(np.where(self._free, potential, WALL), WALL)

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
        self._step("step", self._real, self._imag, span=-DT / 2)

    def texture(self) -> Any:
        """ψ as a two-channel texture of the grid's size, for drawing without a read-back."""
        images = (self._real, self._potential, self._drag, self._imag, self._psi)
        self._run("unpack", self._every_block, *images)
        return self._psi

    def read(self) -> Complex:
        return np.frombuffer(self.texture().read(), np.complex64).reshape(self._free.shape).copy()

    def advance(self, turns: int) -> None:
        for _ in range(turns):
            if self._absorbing:
                self._run("absorb", self._every_block, self._real, self._imag, self._kept)
            self._step("step", self._imag, self._real, span=DT)
            self._step("step", self._real, self._imag, span=-DT)
            self._step("step", self._imag, self._real, span=DT)
            if self._dragged:
                self._step("last_step", self._real, self._imag, self._phase)
                self._integrate("coarsen_phase", self._phase, self._rates)
            else:
                self._step("step", self._real, self._imag, span=-DT)

    def putt(self, putt: Putt) -> None:
        self._summed = False
        self._step("step", self._real, self._imag, span=DT / 2)
        club = (*putt.at, putt.radius, putt.strength)
        self._run("putt", self._every_block, self._real, self._imag, club=club, aim=putt.direction)
        self._step("step", self._real, self._imag, span=-DT / 2)

    def _sum(self) -> None:
        images = (self._real, self._potential, self._drag, self._imag, self._target)
        self._run("sums", (SUMMING_GROUPS,), *images)
