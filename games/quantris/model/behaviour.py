"""What a circuit must do to several inputs, and what one does."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.circuit import Circuit, kronecker
from engine.circuit.analysis import bits, wire_count
from engine.circuit.gates import Amplitudes, Reals
from engine.ecs.field_types import Shared
from games.quantris.model.kets import spell_ket
from games.quantris.model.objectives import TOLERANCE, Objective, Verdict

Judge = Literal["amplitudes", "states", "chances"]


def run(circuit: Circuit, inputs: Amplitudes) -> Amplitudes:
    """The output for each row."""
    return kronecker.evolve(circuit.schedule, inputs.copy(), circuit.wires)


@dataclass(frozen=True)
class TableRow:
    """A row of the table."""

    given: str
    wanted: str
    found: str
    verdict: Verdict


def deciding(rows: Iterable[TableRow]) -> TableRow:
    """The row that the meter reports: the first that fails, or else the first."""
    return min(rows, key=lambda row: row.verdict.passed)


@dataclass(frozen=True, eq=False)
class Behaviour(Shared):
    """Inputs on every wire, and the outputs wanted from `wire` down, a row for each.

    By `amplitudes` every row must also end with the same phase and leave the other wires in the
    same state. Only then does the circuit treat each superposition of the inputs rightly.
    """

    name: str
    inputs: Amplitudes
    wanted: Amplitudes
    wire: int = 0
    judge: Judge = "amplitudes"
    labels: tuple[str, ...] = ()
    """Words to show for the inputs."""

    @classmethod
    def like(cls, name: str, circuit: Circuit) -> "Behaviour":
        """The circuit's operator, up to an overall phase."""
        order = sorted(range(2**circuit.wires), key=lambda index: bits(index, circuit.wires))
        inputs = np.eye(len(order), dtype=np.complex128)[order]
        return cls(name, inputs, run(circuit, inputs))

    @classmethod
    def reaching(cls, objective: Objective, wires: int, wire: int) -> "Behaviour":
        start = np.eye(1, 2**wires, dtype=np.complex128)
        judge: Judge = "states" if objective.phase else "chances"
        return cls(objective.name, start, objective.state[None], wire, judge)

    @property
    def size(self) -> int:
        return wire_count(self.wanted[0])

    def objective(self, row: int = 0) -> Objective:
        return Objective(self.name, self.name, "", self.wanted[row], self.judge != "chances")

    def _parts(self, outputs: Amplitudes) -> Amplitudes:
        """The last axis split in two: the other wires, and then the meter's."""
        lead, size = outputs.shape[:-1], 2**self.size
        parts = outputs.reshape(*lead, -1, size, 2**self.wire).swapaxes(-1, -2)
        return parts.reshape(*lead, -1, size)

    def _rests(self, parts: Amplitudes) -> tuple[Amplitudes, Amplitudes]:
        """The other wires where the meter's are as wanted, and that of the first closest row."""
        rests = np.einsum("...ros,rs->...ro", parts, self.wanted.conj())
        lengths = np.linalg.norm(rests, axis=-1, keepdims=True)
        closest = lengths.round(9).argmax(axis=-2, keepdims=True)
        return rests, np.take_along_axis(rests / np.maximum(lengths, 1e-12), closest, axis=-2)

    def misses(self, outputs: Amplitudes) -> Reals:
        """How far each row is from passing. Any axes before the rows are other circuits'."""
        parts = self._parts(outputs)
        if self.judge == "chances":
            errors = (np.abs(parts) ** 2).sum(axis=-2) - np.abs(self.wanted) ** 2
            return np.asarray(np.abs(errors).max(axis=-1))
        rests, shared = self._rests(parts)
        if self.judge == "states":
            return np.asarray(1 - (np.abs(rests) ** 2).sum(axis=-1))
        return np.asarray(1 - (rests * shared.conj()).sum(axis=-1).real.clip(0) ** 2)

    def met_by(self, circuit: Circuit) -> bool:
        return bool(self.misses(run(circuit, self.inputs)).max() <= TOLERANCE)

    def trials(self, circuit: Circuit) -> list[TableRow]:
        outputs = run(circuit, self.inputs)
        parts, trials = self._parts(outputs), []
        shared = self._rests(parts)[1][0]
        for row, miss in enumerate(self.misses(outputs).tolist()):
            chances = (np.abs(parts[row]) ** 2).sum(axis=0)
            density = None if self.judge == "chances" else parts[row].T @ parts[row].conj()
            verdict = Verdict(self.objective(row), self.wire, chances, miss, density)
            if self.judge == "chances":
                wanted, found = map(_spell_odds, (verdict.objective.chances, chances))
            else:
                wanted = spell_ket(self.wanted[row], phased=self.judge == "amplitudes")
                found = wanted if verdict.passed else self._spell_found(parts[row], shared, row)
            given = (self.labels and self.labels[row]) or spell_ket(self.inputs[row])
            trials.append(TableRow(given, wanted, found, verdict))
        return trials

    def _spell_found(self, parts: Amplitudes, shared: Amplitudes, row: int) -> str:
        if self.judge == "amplitudes":
            phased = shared.conj() @ parts
            if np.linalg.norm(phased) > 1 - TOLERANCE:
                return spell_ket(phased)
        _, weights, states = np.linalg.svd(parts, full_matrices=False)
        if weights[0] < 1 - TOLERANCE:
            return "entangled with other wires"
        if abs(np.vdot(states[0], self.wanted[row])) ** 2 > 1 - TOLERANCE:
            return "right, but other wires differ"
        return spell_ket(states[0], phased=False)


def _spell_odds(chances: Reals) -> str:
    size = len(chances).bit_length() - 1
    found = sorted((bits(i, size), each) for i, each in enumerate(chances) if each > TOLERANCE)
    if np.ptp([each for _, each in found]) <= TOLERANCE:
        return " or ".join(outcome for outcome, _ in found)
    return ", ".join(f"{outcome} at {100 * each:.3g}%" for outcome, each in found)
