"""What the aids say about a state, and about the piece landing where it is."""

import cmath
import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from engine.circuit import Control, Gate, analysis
from engine.circuit.gates import Amplitudes, Grid, Reals
from games.quantris.model import TOLERANCE, Cell, Objective, Placement, State, Tile, Verdict
from games.quantris.model.behaviour import Behaviour, TableRow, deciding
from games.quantris.view.shown_input import Given, state_of


class Link(Enum):
    """How two wires stand. The whole state is pure, so any correlation is entanglement."""

    NONE = 0
    SHARED = 1
    """Correlated through entanglement with further wires, as in a GHZ state."""
    ENTANGLED = 2


class Tie(NamedTuple):
    top: int
    bottom: int
    link: Link


def is_entangled(bloch: Iterable[float]) -> bool:
    return 1 - math.hypot(*bloch) > TOLERANCE


def link_between(vector: Amplitudes, top: int, bottom: int) -> Link:
    pair = analysis.reduced(vector, [top, bottom])
    if analysis.correlation(pair) <= TOLERANCE:
        return Link.NONE
    return Link.ENTANGLED if analysis.negativity(pair) > TOLERANCE else Link.SHARED


@dataclass(frozen=True, eq=False)
class Readout:
    vector: Amplitudes
    blochs: Reals
    met: list[int]
    """The top wires of the places that meet the objective."""
    closest: Verdict | None

    @property
    def chances(self) -> Reals:
        """Each wire's chance of 1."""
        return (1 - self.blochs[:, 2]) / 2

    @cached_property
    def ties(self) -> list[Tie]:
        """Every entangled pair, and the fewest and shortest shared links that join each group."""
        groups = {wire: wire for wire, bloch in enumerate(self.blochs) if is_entangled(bloch)}
        pairs = itertools.combinations(groups, 2)
        found = [Tie(*pair, link_between(self.vector, *pair)) for pair in pairs]
        ties = []
        for tie in sorted(found, key=lambda tie: (-tie.link.value, tie.bottom - tie.top)):
            kept, joined = groups[tie.top], groups[tie.bottom]
            if tie.link is Link.ENTANGLED or (tie.link is Link.SHARED and kept != joined):
                ties.append(tie)
                groups = {wire: kept if it == joined else it for wire, it in groups.items()}
        return ties


def read(vector: Amplitudes, objective: Objective | None, pinned: int | None = None) -> Readout:
    """`pinned` is the only top wire that counts, where the meter cannot move."""
    wires = range(analysis.wire_count(vector))
    blochs = np.array([analysis.bloch_vector(vector, wire) for wire in wires])
    if objective is None:
        return Readout(vector, blochs, [], None)
    misses = objective.misses(vector).round(9)
    places = range(len(misses)) if pinned is None else [pinned]
    closest = objective.judge(vector, min(places, key=lambda wire: misses[wire]))
    met = [wire for wire in places if misses[wire] <= TOLERANCE]
    return Readout(vector, blochs, met, closest)


@lru_cache(maxsize=4)
def present(
    state: State, objective: Objective | None, pinned: int | None, given: Given | None = None
) -> Readout:
    return read(state_of(state.stack, given) if given else state.vector, objective, pinned)


@dataclass(frozen=True)
class Forecast:
    readout: Readout
    clears: list[int]
    overflows: bool
    verdict: Verdict | None
    """For a meter: what it would find."""


@lru_cache(maxsize=4)
def forecast(
    state: State,
    tile: Tile,
    landing: Placement,
    objective: Objective | None,
    pinned: int | None,
    given: Given | None = None,
) -> Forecast:
    if tile.is_meter and objective:
        readout = read(state.stack.state_before(landing.column), objective, landing.wire)
        return Forecast(readout, [], False, readout.closest)
    stack, clears = state.stack.after(tile, landing)
    readout = read(state_of(stack, given), objective, pinned)
    return Forecast(readout, clears, stack.overflows, None)


@lru_cache(maxsize=2)
def trials_of(behaviour: Behaviour, state: State) -> list[TableRow]:
    return behaviour.trials(state.stack.circuit)


def verdict_of(behaviour: Behaviour, state: State) -> Verdict:
    """What the Forge's meter would find: the first row that fails, if any does."""
    return deciding(trials_of(behaviour, state)).verdict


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


def degrees(phasor: complex) -> int:
    return round(math.degrees(cmath.phase(phasor))) % 360


@lru_cache(maxsize=8)
def phases(objective: Objective, found: Verdict | None) -> dict[int, tuple[complex, complex]]:
    """For each of the target's outcomes: the phase wanted and that found, as points on a dial.

    Only differences of phase can be told, so both count from the first outcome that they share.
    What is found is shorter than 1 if other wires hold part of it, and 0 if there is none.
    """
    wanted = np.flatnonzero(objective.chances > TOLERANCE).tolist()
    wanted.sort(key=lambda index: analysis.bits(index, objective.size))
    shared = [index for index in wanted if found and found.chances[index] > TOLERANCE]
    first, dials = (shared or wanted)[0], {}
    for index in wanted:
        target, actual = complex(objective.state[index] / objective.state[first]), 0j
        if found and found.density is not None and index in shared:
            actual = found.density[index, first] / math.sqrt(found.chances[[index, first]].prod())
        dials[index] = (target / abs(target), complex(actual))
    return dials


@lru_cache(maxsize=8)
def explain_phases(verdict: Verdict) -> str:
    """What is wrong when the chances are right. Otherwise nothing."""
    objective = verdict.objective
    if verdict.passed or verdict.density is None:
        return ""
    if np.abs(verdict.chances - objective.chances).max() > TOLERANCE:
        return ""
    dials = phases(objective, verdict)
    if min(abs(found) for _, found in dials.values()) < 1 - TOLERANCE:
        return "entanglement with other wires blurs the phase"
    index = max(dials, key=lambda index: round(abs(dials[index][0] - dials[index][1]), 9))
    wanted, found = map(degrees, dials[index])
    # In the Forge a state can be right in itself, and wrong against those of the other inputs.
    if abs(dials[index][0] - dials[index][1]) <= TOLERANCE:
        return ""
    return f"|{analysis.bits(index, objective.size)}⟩ has phase {found}°, not {wanted}°"


def explain_failure(verdict: Verdict) -> str:
    objective, wires = verdict.objective, name_wires(verdict)
    order = f" Bits have wire {verdict.wire} first." if objective.size > 1 else ""
    if objective.phase:
        fidelity = f"fidelity {percent(1 - verdict.miss)}"
        if fault := explain_phases(verdict):
            found = f"On {wires} the chances were right, but {fault}: {fidelity}."
            return f"It wanted {objective.label}. {found}{order}"
        return f"It wanted {objective.label}, and found another state on {wires}: {fidelity}."
    wanted, found = spell_chances(objective.chances), spell_chances(verdict.chances)
    return f"It wanted {wanted}. On {wires} it found {found}.{order}"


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
