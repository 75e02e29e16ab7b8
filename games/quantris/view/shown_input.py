"""The input that a board is shown with: all 0, or a row of a Forge puzzle's table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.circuit import analysis, kronecker
from engine.circuit.gates import Amplitudes
from games.quantris.model import TOLERANCE, Stack

_POLES = ("+−", ("i", "−i"), "01")


@dataclass(frozen=True, eq=False)
class Given:
    vector: Amplitudes

    @cached_property
    def labels(self) -> list[str]:
        """A ket for each wire, with ψ for any state off the sphere's axes."""
        labels = []
        for wire in range(analysis.wire_count(self.vector)):
            bloch = np.array(analysis.bloch_vector(self.vector, wire))
            axis = int(np.abs(bloch).argmax())
            on_axis = abs(bloch[axis]) > 1 - TOLERANCE
            labels.append(f"|{_POLES[axis][int(bloch[axis] < 0)] if on_axis else 'ψ'}⟩")
        return labels


def state_of(stack: Stack, given: Given | None, before: int | None = None) -> Amplitudes:
    """The state ahead of a column, or at the end."""
    depth = stack.circuit.depth if before is None else min(before, stack.circuit.depth)
    if not given:
        return stack.state_before(depth)
    vector = given.vector
    for column in range(depth):
        vector = kronecker.apply(kronecker.factors(stack.grid, column, stack.board.wires), vector)
    return vector
