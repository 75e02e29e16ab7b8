"""The solvers that fill the kernels' grids and call them: one without links, and one with."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from engine.wave.grid import Complex, Landscape, Real, Region
from engine.wave.links import Indices, Links
from engine.wave.putt import Putt
from engine.wave.solvers.linked import Hops, Overlaps, gate_hops
from engine.wave.solvers.protocol import Solver, Sums
from engine.wave.solvers.wasm.ground import Ground
from engine.wave.solvers.wasm.memory import Struct, grid, kernels, stride_of

_HOP = np.dtype([("to", np.int32), ("source", np.int32), ("weights", np.complex64, (2, 2))])


class _KernelSolver:
    """What the two have in common. `form` starts the names of their kernels."""

    _wave: Struct

    def __init__(self, landscape: Landscape, form: str) -> None:
        self._shape, self._ground = landscape.shape, Ground(landscape)
        self._kernel: dict[str, Callable[[Struct, int], object]] = {
            job: kernels()[f"{form}_{job}"] for job in ("load", "read", "advance", "sums")
        }

    def set_potential(self, potential: Real) -> None:
        self._ground.set_potential(potential)

    def _stagger(self, psi: Complex) -> None:
        # The kernel trusts the size, so numpy must check it.
        psi = np.ascontiguousarray(np.broadcast_to(psi, self._shape), np.complex64)
        self._kernel["load"](self._wave, psi.ctypes.data)

    def load(self, psi: Complex) -> None:
        self._ground.forget_drag()
        self._stagger(psi)

    def read(self) -> Complex:
        psi = np.empty(self._shape, np.complex64)
        self._kernel["read"](self._wave, psi.ctypes.data)
        return psi

    def advance(self, turns: int) -> None:
        self._kernel["advance"](self._wave, int(turns))

    def putt(self, putt: Putt) -> None:
        # In single precision, and with no complex exponential, it takes a third of the time.
        x, y = (axis.astype(np.float32) for axis in Region.whole(self._shape).centres())
        phase = putt.phase(x, y)
        self._stagger(self.read() * (np.cos(phase) + 1j * np.sin(phase)))

    def _sums(self) -> list[float]:
        sums = np.zeros(4)
        self._kernel["sums"](self._wave, sums.ctypes.data)
        return [float(each) for each in sums]

    def recent_sums(self) -> None:
        return None

    def drag_potential(self) -> Real:
        return self._ground.drag_potential()

    def close(self) -> None:
        pass


class WasmSolver(_KernelSolver):
    def __init__(self, landscape: Landscape) -> None:
        super().__init__(landscape, "plain")
        self._parts, self._target = grid(2, *self._shape), grid(*self._shape)
        self.set_landscape(landscape)

    def set_landscape(self, landscape: Landscape) -> None:
        self._ground.set_landscape(landscape)
        np.copyto(self._parts, 0, where=~landscape.free)
        scratch = grid(3, self._shape[-1])
        self._wave = Struct(self._ground.struct, *self._parts, self._target, scratch)

    def set_target(self, state: Real) -> None:
        self._target[:] = state

    def sums(self) -> Sums:
        norm, weight, along, across = self._sums()
        return Sums(norm, weight, complex(along, across))


class LinkedWasmSolver(_KernelSolver):
    def __init__(self, landscape: Landscape) -> None:
        super().__init__(landscape, "linked")
        assert landscape.links
        # As [now or ahead or blend, spin, real or imaginary, y, x].
        self._fields = grid(3, landscape.links.spins, 2, *landscape.free.shape)
        self.set_target(np.zeros((1, *self._shape), np.complex64))
        self.set_landscape(landscape)

    def set_landscape(self, landscape: Landscape) -> None:
        links = landscape.links
        assert links
        self._ground.set_landscape(landscape)
        np.copyto(self._fields, 0, where=~landscape.free)
        height, width = landscape.free.shape
        rotors = grid(2, height, width)
        rotors[:, :-1] = _tidy(links.rotors.real), _tidy(links.rotors.imag)
        gates, hops = _gated_links(links), gate_hops(links, landscape.free)
        first_hops = np.searchsorted(hops.to, width * np.arange(height + 1)).astype(np.int32)
        self._wave = Struct(
            self._ground.struct,
            *(part for field in self._fields for spin in (0, -1) for part in field[spin]),
            *(links.magnetic, len(gates.to), *rotors),
            *(_packed(gates, width), _packed(hops, width), first_hops),
        )

    def set_target(self, state: Complex) -> None:
        self._overlaps = Overlaps(state)

    def sums(self) -> Sums:
        near = self._fields[0][..., *self._overlaps.cells]
        norm, weight, *_ = self._sums()
        return Sums(norm, weight, *self._overlaps(near[:, 0] + 1j * near[:, 1]))


def _gated_links(links: Links) -> Hops:
    """The whole U of each link that has a gate."""
    width, found = links.shape[-1], []
    for axis, (rows, columns, _) in enumerate(links.gates):
        start = rows * width + columns
        found.append((start + (1, width)[axis], start, links.matrices(axis, rows, columns)))
    return Hops(*map(np.concatenate, zip(*found, strict=True)))


def _packed(hops: Hops, width: int) -> NDArray[np.void]:
    """An array of linked.c's `Hop`."""

    def padded(cells: Indices) -> Indices:
        return cells + cells // width * (stride_of(width) - width)

    packed, spins = np.zeros(len(hops.to), _HOP), hops.weights.shape[-1]
    packed["to"], packed["source"] = padded(hops.to), padded(hops.source)
    packed["weights"][:, :spins, :spins] = _tidy(hops.weights.real) + 1j * _tidy(hops.weights.imag)
    return packed


def _tidy(factors: Real) -> Real:
    """Without the specks, such as cos(π/2), that would make a faint amplitude denormal."""
    return np.where(abs(factors) < 1e-9, 0, factors)


def open_wasm(landscape: Landscape) -> Solver:
    return LinkedWasmSolver(landscape) if landscape.links else WasmSolver(landscape)
