"""What carries the wave from cell to cell: magnetic phases, and gates on its spin.

A link leads from a cell to its right neighbour (axis 0) or to its upper one (axis 1), and holds
a unitary U. A wave ψ is at rest along it where ψ(end) = U ψ(start). A wave is indexed [y, x], or
[spin, y, x] if it has two spins.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from engine.wave.grid import Complex, Real, Region

Indices = NDArray[np.intp]

# By axis, the cells at which its links start, and those at which they end.
STARTS: tuple[Any, Any] = (np.s_[..., :-1], np.s_[..., :-1, :])
ENDS: tuple[Any, Any] = (np.s_[..., 1:], np.s_[..., 1:, :])


class Gates(NamedTuple):
    """The few links along one axis that hold a matrix: each once, in the order of the cells."""

    rows: Indices
    columns: Indices
    matrices: "Complex"
    """As [link, spin at its end, spin at its start]."""


NO_GATES = Gates(np.zeros(0, int), np.zeros(0, int), np.zeros((0, 1, 1), complex))


@dataclass(frozen=True, eq=False)
class Links:
    """U is a link's gate if it has one, times exp(i·phase) if it leads up."""

    spins: int
    phase: "Real"
    """As [y, x], with one row fewer than the grid."""
    gates: tuple[Gates, Gates] = (NO_GATES, NO_GATES)

    @property
    def shape(self) -> tuple[int, ...]:
        """Of a wave."""
        cells = (len(self.phase) + 1, self.phase.shape[1])
        return cells if self.spins == 1 else (self.spins, *cells)

    @cached_property
    def magnetic(self) -> bool:
        return bool(self.phase.any())

    @property
    def gated(self) -> bool:
        return any(len(each.rows) for each in self.gates)

    @cached_property
    def rotors(self) -> "Complex":
        """exp(i·phase)."""
        rotors: Complex = np.exp(1j * self.phase.astype(float))
        return rotors

    @cached_property
    def _single_rotors(self) -> "Complex":
        return self.rotors.astype(np.complex64)

    def flux(self) -> "Real":
        """Through each square of four cells, out of the screen, within ±π."""
        return np.angle(self.rotors[:, 1:] * self.rotors[:, :-1].conj())

    def onward(self, f: "Complex", axis: int) -> "Complex":
        """For each link, the value at its start as it arrives at its end."""
        return self._carry(f[STARTS[axis]], axis, back=False)

    def back(self, f: "Complex", axis: int) -> "Complex":
        """For each link, the value at its end as it arrives at its start."""
        return self._carry(f[ENDS[axis]], axis, back=True)

    def _carry(self, f: "Complex", axis: int, back: bool) -> "Complex":
        if axis and self.magnetic:
            rotors = self._single_rotors if f.dtype == np.complex64 else self.rotors
            out = f * (rotors.conj() if back else rotors)
        else:
            out = f.astype(np.result_type(f, np.complex64))
        rows, columns, matrices = self.gates[axis]
        if len(rows):
            spinors = out if out.ndim == 3 else out[None]
            matrices = matrices.conj().swapaxes(1, 2) if back else matrices
            spinors[:, rows, columns] = np.einsum("nab,bn->an", matrices, spinors[:, rows, columns])
        return out

    def neighbours(self, f: "Complex", axis: int, before: int = 1) -> "Complex":
        """At each cell, the next cell's value plus `before` times the last one's, carried there."""
        out = np.zeros(f.shape, np.result_type(f, np.complex64))
        out[STARTS[axis]] = self.back(f, axis)
        out[ENDS[axis]] += before * self.onward(f, axis)
        return out

    def matrices(self, axis: int, rows: Indices, columns: Indices, bare: bool = False) -> "Complex":
        """U for some links, as [link, spin, spin]. `bare` leaves out their gates."""
        found = np.tile(np.eye(self.spins, dtype=complex), (len(rows), 1, 1))
        gates, width = self.gates[axis], self.shape[-1]
        if len(gates.rows) and not bare:
            keys, wanted = gates.rows * width + gates.columns, rows * width + columns
            places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
            held = keys[places] == wanted
            found[held] = gates.matrices[places[held]]
        return found * self.rotors[rows, columns, None, None] if axis else found

    def within(self, region: "Region") -> "Links":
        """Those of a part of the grid."""
        x0, y0, x1, y1 = region

        def kept(gates: Gates, axis: int) -> Gates:
            rows, columns = gates.rows - y0, gates.columns - x0
            inside = (rows >= 0) & (rows < y1 - y0 - axis)
            inside &= (columns >= 0) & (columns < x1 - x0 - 1 + axis)
            return Gates(rows[inside], columns[inside], gates.matrices[inside])

        gates = kept(self.gates[0], 0), kept(self.gates[1], 1)
        return Links(self.spins, self.phase[y0 : y1 - 1, x0:x1], gates)

    def same_as(self, other: "Links") -> bool:
        ours, theirs = ((it.phase, *it.gates[0], *it.gates[1]) for it in (self, other))
        return self.spins == other.spins and all(map(np.array_equal, ours, theirs))
