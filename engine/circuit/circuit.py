"""A circuit: wires that start as 0, and columns of gates that act from left to right."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from engine.circuit import analysis, kronecker
from engine.circuit.errors import CircuitError
from engine.circuit.formats import qasm, quirk
from engine.circuit.formats.notation import MAX_WIRES, control_fault, read_grid, write_grid
from engine.circuit.gates import STANDARD_GATES, Amplitudes, Gate, Grid

# 268 MB. The factors have no such limit.
MAX_DENSE_WIRES = 12


def _number(value: object, what: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not (
        isinstance(value, int | np.integer) and least <= value <= most
    ):
        raise CircuitError(f"{what} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


class Circuit:
    """An unchanging grid of gates. Make one with `parse`; `str` gives the notation back."""

    def __init__(self, wires: int, _grid: Grid | None = None) -> None:
        self._wires = _number(wires, "The number of wires", 1, MAX_WIRES)
        self._grid = dict(_grid or {})
        self._depth = max(self._grid, default=(-1, 0))[0] + 1
        for column, wire in self._grid:
            inside = column >= 0 and 0 <= wire < wires
            if fault := control_fault(self._grid, (column, wire)) if inside else "no such cell.":
                raise CircuitError(f"Column {column}, wire {wire}: {fault}")

    @classmethod
    def parse(cls, text: str, gates: Iterable[Gate] = ()) -> Circuit:
        """Read a line per wire and a word per column. `gates` adds to X, Y, Z, H, S and T."""
        return cls(*read_grid(text, (*STANDARD_GATES, *gates)))

    @property
    def wires(self) -> int:
        return self._wires

    @property
    def depth(self) -> int:
        """The number of columns, up to the last that holds a gate."""
        return self._depth

    def statevector(self, columns: int | None = None) -> Amplitudes:
        """The state at the end, or after so many columns. Wire 0 is the index's lowest bit."""
        count = self._depth if columns is None else _number(columns, "columns", 0, self._depth)
        state = np.zeros(2**self._wires, np.complex128)
        state[0] = 1
        for column in range(count):
            state = kronecker.apply(kronecker.factors(self._grid, column, self._wires), state)
        return state

    def operator(self, column: int) -> Amplitudes:
        """One column as a dense matrix: the Kronecker product of its factors."""
        if self._wires > MAX_DENSE_WIRES:
            raise CircuitError(
                f"A dense operator takes at most {MAX_DENSE_WIRES} wires, not {self._wires}. "
                "statevector() needs none."
            )
        column = _number(column, "The column", 0, max(self._depth - 1, 0))
        return kronecker.dense(kronecker.factors(self._grid, column, self._wires))

    def probabilities(self, wires: Iterable[int] | None = None) -> dict[str, float]:
        """The chance of each outcome on some wires or all, its bits in the order asked for."""
        if not isinstance(wires, Iterable | None):
            raise CircuitError(f"Give the wires as a list, such as [0, 1], not {wires!r}.")
        asked = range(self._wires) if wires is None else wires
        chosen = [_number(wire, "A wire", 0, self._wires - 1) for wire in asked]
        if not chosen or len(set(chosen)) < len(chosen):
            raise CircuitError(f"Name at least one wire, and each only once, not {chosen}.")
        # Rounding away the last bits makes a half read 0.5.
        chances = analysis.marginal(self.statevector(), chosen[::-1]).round(14).tolist()
        return {format(index, f"0{len(chosen)}b"): each for index, each in enumerate(chances)}

    def to_qasm(self, version: int = 2) -> str:
        """An OpenQASM 2 or 3 program in which wire i is q[i]."""
        write = {2: qasm.to_qasm2, 3: qasm.to_qasm3}
        return write[_number(version, "The OpenQASM version", 2, 3)](self._wires, self._grid)

    def to_quirk_url(self) -> str:
        return quirk.to_quirk_url(self._grid)

    def __str__(self) -> str:
        return write_grid(self._wires, self._depth, self._grid)

    def __repr__(self) -> str:
        return f"Circuit.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Circuit):
            return NotImplemented
        return (self._wires, self._grid) == (other._wires, other._grid)

    def __hash__(self) -> int:
        return hash((self._wires, frozenset(self._grid.items())))
