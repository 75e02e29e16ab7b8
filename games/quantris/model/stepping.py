"""One run of a circuit, worked out a column at a time and only as far as it is looked at."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.circuit import analysis, kronecker, runs
from engine.circuit.gates import Amplitudes, Reals
from engine.circuit.operations import Act, Schedule

# Kept for stepping back: 64 MB of amplitudes at most.
_KEPT_AMPLITUDES, _KEPT_STATES = 1 << 22, 1024


class Moment(NamedTuple):
    """The run after so many columns."""

    columns: int
    state: Amplitudes
    bits: int = 0
    written: int = 0
    """The mask of the bits that have been measured into."""
    chance: float = 1
    """That a run's measurements and resets go as these have."""
    collapses: int = 0


class Walk:
    def __init__(self, schedule: Schedule, seed: int, earlier: "Walk | None" = None) -> None:
        """It takes over what `earlier` knows of the columns with which both begin."""
        self.schedule, self.seed = schedule, seed
        self.blochs: dict[int, Reals] = {}
        """Every wire's Bloch vector, by the number of columns before it."""
        self.results: dict[tuple[int, int], int] = {}
        """By column and target: what a measurement read, or whether a condition held."""
        room = min(_KEPT_AMPLITUDES >> schedule.wires, _KEPT_STATES)
        self._stride = 1 << (len(schedule.columns) // room).bit_length()
        self._head = Moment(0, np.eye(1, 2**schedule.wires, dtype=np.complex128)[0])
        self._kept = {0: self._head}
        self.moment: Moment | None = None
        """The last that was asked for and reached."""
        if earlier and (earlier.seed, earlier.schedule.wires) == (seed, schedule.wires):
            self._inherit(earlier)

    def _inherit(self, earlier: "Walk") -> None:
        pairs = enumerate(zip(self.schedule.columns, earlier.schedule.columns, strict=False))
        shorter = min(len(self.schedule.columns), len(earlier.schedule.columns))
        same = next((index for index, (new, old) in pairs if new is not old), shorter)
        self._kept = {k: v for k, v in earlier._kept.items() if k <= same and not k % self._stride}
        self.blochs = {k: v for k, v in earlier.blochs.items() if k <= same}
        self.results = {k: v for k, v in earlier.results.items() if k[0] < same}

    @property
    def reached(self) -> int:
        return self._head.columns

    def work(self, columns: int, shown: range) -> Iterator[None]:
        """Find the `moment` after some columns, and the `blochs` on show. It may be left off."""
        wanted = {each for each in shown if each not in self.blochs}
        if not self.moment or self.moment.columns != columns:
            wanted.add(columns)
        for goal in sorted(each for each in wanted if each <= len(self.schedule.columns)):
            nearest = self._kept[max(each for each in self._kept if each <= goal)]
            if not nearest.columns <= self.reached <= goal:
                self._head = nearest
            while self.reached < goal:
                self._head = self._step(self._head)
                if not self.reached % self._stride:
                    self._kept[self.reached] = self._head
                yield
            if goal not in self.blochs:
                self.blochs[goal] = self._blochs(self._head)
            if goal == columns:
                self.moment = self._head
            yield

    def _blochs(self, moment: Moment) -> Reals:
        blochs, wires = np.zeros((self.schedule.wires, 3)), list(range(self.schedule.wires))
        if (before := moment.columns - 1) in self.blochs:
            column = self.schedule.columns[before]
            # Only a collapse changes a wire that it does not touch.
            if not any(each.collapses for each in column):
                blochs = self.blochs[before].copy()
                wires = [wire for each in column for wire in each.wires]
        for wire in wires:
            blochs[wire] = analysis.bloch_vector(moment.state, wire)
        return blochs

    def _step(self, moment: Moment) -> Moment:
        index, state, bits, written, chance, collapses = moment
        gates = []
        for operation in self.schedule.columns[index]:
            (mask, value), cell = operation.condition, (index, operation.targets[0])
            acts = bits & mask == value
            if mask and not operation.collapses:
                self.results[cell] = acts
            if acts and operation.collapses:
                found = runs.outcomes(operation, state)
                # Each collapse has luck of its own, so that stepping back finds the same run.
                luck = random.Random(f"{self.seed} {collapses}").random()
                read, odds, state = found[-1] if luck < found[-1][1] else found[0]
                chance, collapses = chance * (odds if len(found) > 1 else 1), collapses + 1
                bits = bits & ~operation.written | read * operation.written
                written |= operation.written
                if operation.action is Act.MEASURE:
                    self.results[cell] = read
            elif acts:
                gates.append(operation)
        if gates:
            state = kronecker.evolve(gates, state.copy(), self.schedule.wires)
        return Moment(index + 1, state, bits, written, chance, collapses)
