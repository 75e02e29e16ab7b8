"""Each wire's state between its gates, worked out once for each board."""

from dataclasses import dataclass
from functools import lru_cache

from engine.circuit import Control, analysis, kronecker
from games.quantris.model import TOLERANCE, State
from games.quantris.view.readout import Link, Tie, is_entangled, link_between
from games.quantris.view.shown_input import Given, state_of


@dataclass(frozen=True)
class Stretch:
    """A wire from one of its blocks to the next. Only its own blocks can change its state."""

    wire: int
    after: int
    """The first block's column, or -1 at the wire's start."""
    until: int
    """The next block's column, or the board's width."""
    chance: float
    """Of reading 1."""
    coherence: complex
    """⟨X⟩ + i⟨Y⟩. Its angle is the phase of 1 less that of 0."""
    entangled: bool

    @property
    def has_phase(self) -> bool:
        return abs(self.coherence) > TOLERANCE


@dataclass(frozen=True)
class Trace:
    stretches: list[Stretch]
    ties: list[tuple[int, Tie]]
    """The columns of the controls that leave their two wires tied."""
    columns: int


@lru_cache(maxsize=4)
def trace(state: State, given: Given | None = None) -> Trace:
    board, grid = state.stack.board, state.stack.grid
    vector = state_of(state.stack, given, 0)
    starts = [[(-1, analysis.bloch_vector(vector, wire))] for wire in range(board.wires)]
    ties = []
    for column in range(min(state.stack.circuit.depth, board.columns)):
        vector = kronecker.apply(kronecker.factors(grid, column, board.wires), vector)
        for wire in range(board.wires):
            if symbol := grid.get((column, wire)):
                starts[wire].append((column, analysis.bloch_vector(vector, wire)))
            if isinstance(symbol, Control):
                top, bottom = sorted((wire, wire + symbol.aim))
                if (link := link_between(vector, top, bottom)) is not Link.NONE:
                    ties.append((column, Tie(top, bottom, link)))
    stretches = []
    for wire, own in enumerate(starts):
        ends = [*(column for column, _ in own[1:]), board.columns]
        for (after, (x, y, z)), until in zip(own, ends, strict=True):
            mixed = is_entangled((x, y, z))
            stretches.append(Stretch(wire, after, until, float(1 - z) / 2, complex(x, y), mixed))
    return Trace(stretches, ties, board.columns)
