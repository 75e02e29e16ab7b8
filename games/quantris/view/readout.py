"""What the aids say about a state, and about the piece landing where it is."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

import numpy as np

from engine.circuit import Control, Gate, analysis
from engine.circuit.gates import Amplitudes, Grid, Reals
from games.quantris.model import TOLERANCE, Cell, Objective, Placement, State, Tile, Verdict


class Link(Enum):
    """How two neighbours stand. The whole state is pure, so any correlation is entanglement."""

    NONE = 0
    SHARED = 1
    """Correlated through entanglement with further wires, as in a GHZ state."""
    ENTANGLED = 2


@dataclass(frozen=True, eq=False)
class Readout:
    blochs: Reals
    links: list[Link]
    """Between each wire and the next."""
    met: list[int]
    """The top wires of the places that meet the objective."""
    closest: Verdict | None

    @property
    def chances(self) -> Reals:
        """Each wire's chance of 1."""
        return (1 - self.blochs[:, 2]) / 2


def _link(pair: Amplitudes) -> Link:
    if analysis.correlation(pair) <= TOLERANCE:
        return Link.NONE
    return Link.ENTANGLED if analysis.negativity(pair) > TOLERANCE else Link.SHARED


def read(vector: Amplitudes, objective: Objective | None, pinned: int | None = None) -> Readout:
    """`pinned` is the only top wire that counts, where the meter cannot move."""
    wires = range(analysis.wire_count(vector))
    blochs = np.array([analysis.bloch_vector(vector, wire) for wire in wires])
    links = [_link(analysis.reduced(vector, [wire, wire + 1])) for wire in wires[:-1]]
    if objective is None:
        return Readout(blochs, links, [], None)
    misses = objective.misses(vector).round(9)
    places = range(len(misses)) if pinned is None else [pinned]
    closest = objective.judge(vector, min(places, key=lambda wire: misses[wire]))
    return Readout(blochs, links, [wire for wire in places if misses[wire] <= TOLERANCE], closest)


@lru_cache(maxsize=4)
def present(state: State, objective: Objective | None, pinned: int | None) -> Readout:
    return read(state.vector, objective, pinned)


@dataclass(frozen=True)
class Forecast:
    readout: Readout
    clears: list[int]
    overflows: bool
    verdict: Verdict | None
    """For a meter: what it would find."""


@lru_cache(maxsize=4)
def forecast(
    state: State, tile: Tile, landing: Placement, objective: Objective | None, pinned: int | None
) -> Forecast:
    if tile.is_meter and objective:
        readout = read(state.stack.state_before(landing.column), objective, landing.wire)
        return Forecast(readout, [], False, readout.closest)
    stack, clears = state.stack.after(tile, landing)
    readout = read(stack.circuit.statevector(), objective, pinned)
    return Forecast(readout, clears, stack.overflows, None)


def name_wires(verdict: Verdict) -> str:
    last = verdict.wire + verdict.objective.size - 1
    return f"wire {last}" if last == verdict.wire else f"wires {verdict.wire}–{last}"


def percent(chance: float) -> str:
    """Never 0 % or 100 % for something that a meter would not take as sure."""
    sure = min(chance, 1 - chance) <= TOLERANCE
    # The nudge makes an exact 37.5 round the same way whatever its last bits are.
    whole = round(100 * chance + 1e-9)
    return f"{whole if sure else min(max(whole, 1), 99)}%"


def spell_chances(chances: Reals) -> str:
    size = len(chances).bit_length() - 1
    outcomes = sorted((analysis.bits(i, size), chance) for i, chance in enumerate(chances))
    return ", ".join(f"{bits} at {percent(each)}" for bits, each in outcomes if each > TOLERANCE)


def explain_failure(verdict: Verdict) -> str:
    objective, wires = verdict.objective, name_wires(verdict)
    if objective.phase:
        alike = np.allclose(verdict.chances, objective.chances, rtol=0, atol=TOLERANCE)
        found = "the right chances but the wrong phases" if alike else "another state"
        fidelity = percent(1 - verdict.miss)
        return f"It wanted {objective.label}, and found {found} on {wires}: fidelity {fidelity}."
    wanted, found = spell_chances(objective.chances), spell_chances(verdict.chances)
    return f"It wanted {wanted}. On {wires} it found {found}."


def explain_cell(grid: Grid, cell: Cell) -> tuple[str, str]:
    """A heading, and one plain sentence."""
    symbol, (column, wire) = grid.get(cell), cell
    if isinstance(symbol, Control):
        target = f"{grid[column, wire + symbol.aim].name} {'below' if symbol.aim > 0 else 'above'}"
        sentence = (
            f"The {target} acts only in the part of the state where this wire is {symbol.on}."
        )
        return ("Anti-control", "Control")[symbol.on], sentence
    if isinstance(symbol, Gate):
        for aim in (1, -1):
            if isinstance(other := grid.get((column, wire - aim)), Control) and other.aim == aim:
                return f"{symbol.name}, only if wire {wire - aim} is {other.on}", symbol.about
        return f"{symbol.name} gate", symbol.about
    return "Bare wire", "Nothing acts on this qubit here."
