"""What the meter asks of its wires."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine import ModError
from engine.circuit import Circuit
from engine.circuit.analysis import bits, marginal, reduced, wire_count
from engine.circuit.gates import Amplitudes, Reals
from engine.ecs.field_types import Shared

TOLERANCE = 1e-6
MAX_METER = 4


@dataclass(frozen=True, eq=False)
class Objective(Shared):
    """A target on adjacent wires, the top one being the lowest bit of `state`'s index.

    Only the chances of its outcomes count, unless `phase` is set: then the wires' reduced
    state must have fidelity 1 with it.
    """

    name: str
    label: str
    about: str
    state: Amplitudes
    phase: bool = False

    @classmethod
    def of(
        cls, name: str, label: str, about: str, terms: Mapping[str, complex], *, phase: bool = False
    ) -> Objective:
        """From amplitudes by outcome, such as `{"00": 1, "11": -1}`. They are normalised."""
        size = len(next(iter(terms), ""))
        if not 1 <= size <= MAX_METER or any(len(k) != size or k.strip("01") for k in terms):
            raise ModError(
                f"The objective '{name}' needs outcomes such as '01', all of one length "
                f"from 1 to {MAX_METER}."
            )
        state = np.array([terms.get(bits(i, size), 0) for i in range(2**size)], np.complex128)
        if not 0 < (length := np.linalg.norm(state)) < np.inf:
            raise ModError(f"The objective '{name}' needs finite amplitudes that are not all 0.")
        return cls(name, label, about, state / length, phase)

    @property
    def size(self) -> int:
        return wire_count(self.state)

    @property
    def chances(self) -> Reals:
        return np.abs(self.state) ** 2

    def survey(self, states: Amplitudes) -> tuple[Reals, Reals]:
        """For statevectors in columns: the misses by top wire, and the chances behind them."""
        shapes = [
            (-1, len(self.state), 2**wire, states.shape[1])
            for wire in range(wire_count(states) - self.size + 1)
        ]
        weights = states.real**2 + states.imag**2
        chances = np.array([weights.reshape(shape).sum(axis=0).sum(axis=1) for shape in shapes])
        if not self.phase:
            return np.abs(chances - self.chances[:, None]).max(axis=1), chances
        fidelities = []
        for shape in shapes:
            # Term by term: BLAS would hand so thin a product to threads, and wait on them.
            parts, overlaps = states.reshape(shape), np.zeros((), np.complex128)
            for outcome in np.flatnonzero(self.state):
                overlaps = overlaps + self.state[outcome].conjugate() * parts[:, outcome]
            fidelities.append((overlaps.real**2 + overlaps.imag**2).sum(axis=0).sum(axis=0))
        return 1 - np.array(fidelities), chances

    def misses(self, state: Amplitudes) -> Reals:
        """For each top wire: the largest error in a chance, or with `phase` 1 less the fidelity."""
        return self.survey(state[:, None])[0][:, 0]

    def judge(self, state: Amplitudes, wire: int) -> Verdict:
        wires = range(wire, wire + self.size)
        density = reduced(state, wires) if self.phase else None
        return Verdict(self, wire, marginal(state, wires), float(self.misses(state)[wire]), density)


@dataclass(frozen=True, eq=False)
class Verdict(Shared):
    """What a meter finds, or would find, on the wires from `wire` down."""

    objective: Objective
    wire: int
    chances: Reals
    miss: float
    density: Amplitudes | None = None
    """The wires' reduced state, where phases count."""

    @property
    def passed(self) -> bool:
        return self.miss <= TOLERANCE


def pattern(outcome: str) -> Objective:
    """One sure outcome."""
    subject = "A wire that is" if len(outcome) == 1 else "Neighbours that, from the top, are"
    return Objective.of(outcome, outcome, f"{subject} sure to read {outcome}.", {outcome: 1})


def prepared_by(label: str, circuit: Circuit) -> Objective:
    about = "Exactly this state, phases included."
    return Objective(label, label, about, circuit.statevector(), phase=True)
