"""A circuit: wires that start as 0, and columns of gates that act from left to right."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from engine.circuit import analysis, diagram, kronecker, runs
from engine.circuit.errors import CircuitError, NotationError
from engine.circuit.formats import files, notation, qasm, qiskit, quirk
from engine.circuit.gates import STANDARD_GATES, Amplitudes, Gate, Grid
from engine.circuit.limits import MAX_WIRES
from engine.circuit.operations import Schedule, from_grid

# 268 MB. The factors have no such limit.
MAX_DENSE_WIRES = 12
MAX_SHOTS = 10**9
# Up to here a board is quickest a column at a time. Beyond, its empty cells cost too much.
_SMALL = 10


def _number(value: object, what: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not (
        isinstance(value, int | np.integer) and least <= value <= most
    ):
        raise CircuitError(f"{what} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def _seed(seed: int | None) -> int | None:
    return None if seed is None else _number(seed, "The seed", 0, 2**128 - 1)


class Circuit:
    """Unchanging columns of operations. Make one with `parse`; `str` gives the notation back."""

    def __init__(self, wires: int, _grid: Grid | Schedule | None = None) -> None:
        self._wires = _number(wires, "The number of wires", 1, MAX_WIRES)
        self._grid: Grid | None = None
        if isinstance(_grid, Schedule):
            self.schedule, self._depth = _grid, len(_grid.columns)
            return
        self._grid = grid = dict(_grid or {})
        self._depth = max(grid, default=(-1, 0))[0] + 1
        for column, wire in grid:
            inside = column >= 0 and 0 <= wire < wires
            if fault := notation.control_fault(grid, (column, wire)) if inside else "no such cell.":
                raise CircuitError(f"Column {column}, wire {wire}: {fault}")

    @cached_property
    def schedule(self) -> Schedule:
        """Internal, as is `of`. It is made late, since a board asks only for states."""
        return from_grid(self._wires, self._grid or {})

    @classmethod
    def of(cls, schedule: Schedule) -> Circuit:
        return cls(schedule.wires, schedule)

    @classmethod
    def parse(cls, text: str, gates: Iterable[Gate] = ()) -> Circuit:
        """Read a line per wire and a word per column. `gates` adds to the built-in ones."""
        known = (*STANDARD_GATES, *gates)
        try:
            return cls(*notation.read_grid(text, known))
        except NotationError:
            pass
        return cls.of(notation.read_notation(text, known))

    @classmethod
    def load(cls, path: str | PathLike[str], gates: Iterable[Gate] = ()) -> Circuit:
        """Read a file of OpenQASM, of notation, or with a link to Quirk. It raises FileError."""
        if not isinstance(path, str | PathLike):
            raise CircuitError(f"A file's path must be text or a Path, not {type(path).__name__}.")
        return cls.of(files.read_file(Path(path), (*STANDARD_GATES, *gates)))

    @classmethod
    def from_qasm(cls, text: str) -> Circuit:
        """Read OpenQASM 2 or 3. Wires and bits are numbered in the order of their declarations."""
        return cls.of(qasm.read_qasm(text))

    @classmethod
    def from_quirk_url(cls, url: str) -> Circuit:
        """Read a link to Quirk. Each measured wire has a bit, and the top one's is bit 0."""
        return cls.of(quirk.read_quirk(url))

    @classmethod
    def from_qiskit(cls, circuit: Any) -> Circuit:
        """Read a QuantumCircuit. Its qubit i is wire i, and its clbit i is bit i."""
        return cls.of(qiskit.from_qiskit(circuit))

    @property
    def wires(self) -> int:
        return self._wires

    @property
    def depth(self) -> int:
        """The number of columns, up to the last that holds an operation."""
        return self._depth

    @property
    def registers(self) -> dict[str, int]:
        """The size of each classical register, in the order in which `sample` shows them."""
        return {name: len(bits) for name, bits in self.schedule.registers}

    def statevector(self, columns: int | None = None, *, seed: int | None = None) -> Amplitudes:
        """The state at the end, or after so many columns. Wire 0 is the index's lowest bit.

        Final measurements are ignored. Where others leave no single state, a seed picks one run.
        """
        count = self._depth if columns is None else _number(columns, "columns", 0, self._depth)
        seed = _seed(seed)
        if self._grid is None or self._wires > _SMALL:
            return runs.statevector(self.schedule, count, seed)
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
        if self._grid is None:
            return runs.operator(self.schedule, column)
        return kronecker.dense(kronecker.factors(self._grid, column, self._wires))

    def probabilities(self, wires: Iterable[int] | None = None) -> dict[str, float]:
        """The chance of each outcome on some wires or all, its bits in the order asked for."""
        if not isinstance(wires, Iterable | None):
            raise CircuitError(f"Give the wires as a list, such as [0, 1], not {wires!r}.")
        asked = range(self._wires) if wires is None else wires
        chosen = [_number(wire, "A wire", 0, self._wires - 1) for wire in asked]
        if not chosen or len(set(chosen)) < len(chosen):
            raise CircuitError(f"Name at least one wire, and each only once, not {chosen}.")
        if self._grid is None:
            exact = runs.marginal(self.schedule, chosen[::-1])
        else:
            exact = analysis.marginal(self.statevector(), chosen[::-1])
        # Rounding away the last bits makes a half read 0.5.
        chances = exact.round(14).tolist()
        return {format(index, f"0{len(chosen)}b"): each for index, each in enumerate(chances)}

    def sample(
        self, shots: int, seed: int | None = None, *, order: str = "declared"
    ) -> dict[str, int]:
        """Counts of the classical bits, with bit 0 first and the registers as they were declared.

        `order="qiskit"` reverses the bits and puts a space between registers, as Qiskit does.
        A circuit that measures nothing has each wire measured at its end.
        """
        if order not in ("declared", "qiskit"):
            raise CircuitError(f"The order must be 'declared' or 'qiskit', not {order!r}.")
        schedule = self.schedule.measured()
        counts = runs.sample(schedule, _number(shots, "shots", 1, MAX_SHOTS), _seed(seed))

        def key(number: int) -> str:
            text = analysis.bits(number, schedule.bits)
            parts = (text[bits.start : bits.stop] for _, bits in schedule.registers)
            return " ".join(parts)[::-1] if order == "qiskit" else text

        return dict(sorted((key(number), count) for number, count in counts.items()))

    def _exported(self, measure: bool) -> Schedule:
        return self.schedule.measured() if measure else self.schedule

    def to_qasm(self, version: int = 2, *, measure: bool = False) -> str:
        """OpenQASM 2 or 3, in which wire i is q[i]. `measure` measures as `sample` does."""
        write = {2: qasm.to_qasm2, 3: qasm.to_qasm3}
        return write[_number(version, "The OpenQASM version", 2, 3)](self._exported(measure))

    def to_quirk_url(self, *, measure: bool = False) -> str:
        return quirk.to_quirk_url(self._exported(measure))

    def to_qiskit(self, *, measure: bool = False) -> Any:
        """A QuantumCircuit in which wire i is qubit i, and bit i is clbit i."""
        return qiskit.to_qiskit(self._exported(measure))

    def __str__(self) -> str:
        return notation.write_notation(self.schedule)

    def __repr__(self) -> str:
        return f"Circuit.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        return diagram.to_svg(self.schedule)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Circuit):
            return NotImplemented
        return self.schedule == other.schedule

    def __hash__(self) -> int:
        return hash(self.schedule)
