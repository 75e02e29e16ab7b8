"""The solver for a landscape with links."""

from typing import Any

import moderngl
import numpy as np

from engine.wave.grid import DT, Complex, Landscape, Real, Region
from engine.wave.putt import Putt
from engine.wave.solvers.gl.memory import Blocks, Spinors, Vectors
from engine.wave.solvers.gl.passes import SUMMING_GROUPS, WALL, Passes, covering
from engine.wave.solvers.linked import gate_hops

_PASSES = (
    "linked_step", "linked_edges", "linked_scale", "linked_sums", "linked_unpack", "coarsen_edges",
)  # fmt: skip


class LinkedGlSolver(Passes):
    def __init__(self, landscape: Landscape, context: moderngl.Context) -> None:
        super().__init__(landscape, context, _PASSES)
        gpu, self._shape = self._gpu, landscape.shape
        fields = [gpu.own(Spinors(context, self._size)) for _ in range(8)]
        self._now, self._ahead, self._both, self._potential, self._kept, self._links = fields[:6]
        self._targets = fields[6:]
        self._edges = [gpu.own(Blocks(context, self._size)) for _ in range(2)]
        self._hops = Vectors(context, 1)
        self._spinors: Any = gpu.texture(self._size, 4)
        self._every_cell = covering((0, *self._size))
        self.set_landscape(landscape)

    def _pass(self, name: str, f: Spinors, *images: Any, **uniforms: Any) -> None:
        self._run(name, self._every_cell, f, self._links, self._hops, *images, **uniforms)

    def _step(self, onto: Spinors, f: Spinors, span: float, last: bool = False) -> None:
        images = self._potential, self._drag, onto, self._both
        self._pass("linked_step", f, *images, span=span, last=last)

    def set_landscape(self, landscape: Landscape) -> None:
        links, width = landscape.links, self._size[0]
        assert links
        self._set_ground(landscape)
        self.set_potential(landscape.potential)
        self._kept.write(np.broadcast_to(landscape.kept_per_turn(), self._shape))
        for field in (self._now, self._ahead):
            field.write(field.read() * self._free)

        to, source, weights = gate_hops(links, self._free)
        hops = np.zeros((len(to) + 1, 3, 2), np.complex64)
        hops[:-1, 0, 0] = source - to + 2 * (source // width - to // width)
        hops[:-1, 1 : 1 + links.spins, : links.spins] = weights
        self._hops.release()
        self._hops = Vectors(self._context, 3 * len(hops), hops.tobytes())
        counts = np.bincount(to, minlength=self._free.size)
        ranges = (np.cumsum(counts) - counts + 1j * counts).reshape(self._free.shape)
        self._links.write(np.stack([np.pad(links.rotors, ((0, 1), (0, 0))), ranges]))

    def set_potential(self, potential: Real) -> None:
        self._check_thread()
        heights = np.where(self._free, potential, WALL) * np.complex64(1 + 1j)
        self._potential.write(np.broadcast_to(heights, self._shape))

    def set_target(self, state: Complex) -> None:
        self._check_thread()
        for target, each in zip(self._targets, (*state, 0 * state[0]), strict=False):
            target.write(each)
        self._summed = False

    def _stagger(self, psi: Complex) -> None:
        self._summed = False
        for field in (self._now, self._ahead):
            field.write(psi * self._free)
        self._step(self._ahead, self._now, DT / 2)

    def load(self, psi: Complex) -> None:
        self._check_thread()
        self._drag.write(0.0)
        self._stagger(psi)

    def texture(self) -> Any:
        """The spins merged, as a two-channel texture, for drawing without a read-back."""
        self._pass("linked_unpack", self._now, self._spinors, self._psi)
        return self._psi

    def spinors(self) -> Any:
        """ψ as a four-channel texture: the real and imaginary part of spin 0, then of spin 1."""
        self.texture()
        return self._spinors

    def read(self) -> Complex:
        self._check_thread()
        spins = self._now.read()
        return (spins if len(self._shape) == 3 else spins[0]).copy()

    def advance(self, turns: int) -> None:
        for _ in range(turns):
            for field in (self._now, self._ahead) if self._absorbing else ():
                self._pass("linked_scale", field, self._kept)
            for last in (False, self._dragged):
                self._step(self._now, self._ahead, DT)
                self._step(self._ahead, self._now, DT, last)
            if self._dragged:
                self._pass("linked_edges", self._both, self._rates, *self._edges)
                self._integrate("coarsen_edges", *self._edges)

    def putt(self, putt: Putt) -> None:
        self._stagger(self.read() * np.exp(1j * putt.phase(*Region.whole(self._shape).centres())))

    def _sum(self) -> None:
        for index, target in enumerate(self._targets):
            images = self._now, self._links, self._hops, self._ahead, target
            self._run("linked_sums", (SUMMING_GROUPS,), *images, first_total=index * SUMMING_GROUPS)

    def close(self) -> None:
        super().close()
        self._hops.release()
