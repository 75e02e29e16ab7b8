"""Circuit identities, found from the gates' matrices, and how a stack settles.

Neither changes the circuit's unitary by more than a global phase. A run is judged as one matrix
on both of its wires, so a phase that a control would make relative is never dropped.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.circuit import Circuit, Control, Gate
from engine.circuit.gates import Amplitudes, Grid, Symbol
from games.quantris.model.shapes import Cell

_EXACT = 1e-9
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PHASES = {1: "= ", -1: "= −", 1j: "= i", -1j: "= −i"}


class Brick(NamedTuple):
    """What moves as one: a gate, with its control if it has one."""

    gate: Gate
    wires: tuple[int, ...]
    """The control's wire, if any, and then the gate's."""
    on: int = 1

    def symbols(self, column: int) -> dict[Cell, Symbol]:
        *controls, target = self.wires
        dots = {(column, wire): Control(self.on, target - wire) for wire in controls}
        return {**dots, (column, target): self.gate}

    @property
    def name(self) -> str:
        return "AC"[self.on] * (len(self.wires) - 1) + self.gate.name


def bricks_of(grid: Grid) -> tuple[list[Brick], list[int]]:
    """A grid's bricks in the order in which they act, and the column of each."""
    dots = {(c, w + it.aim): (w, it.on) for (c, w), it in grid.items() if isinstance(it, Control)}
    bricks, columns = [], []
    for column, wire in sorted(grid):
        if isinstance(gate := grid[column, wire], Gate):
            control, on = dots.get((column, wire), (None, 1))
            bricks.append(Brick(gate, (wire,) if control is None else (control, wire), on))
            columns.append(column)
    return bricks, columns


def grid_of(bricks: Iterable[Brick], columns: Iterable[int]) -> dict[Cell, Symbol]:
    placed = zip(bricks, columns, strict=True)
    return {at: it for brick, column in placed for at, it in brick.symbols(column).items()}


def settled(bricks: Iterable[Brick], wires: int) -> tuple[list[int], list[int]]:
    """Each brick's column once all have slid as far left as they can, and each wire's height."""
    columns, heights = [], [0] * wires
    for _, own, _ in bricks:
        column = max(heights[own[0]], heights[own[-1]])
        heights[own[0]] = heights[own[-1]] = column + 1
        columns.append(column)
    return columns, heights


def light_cone(bricks: Sequence[Brick], wires: Iterable[int]) -> list[int]:
    """Which bricks can bear on what some wires read at the end."""
    reached, cone = set(wires), []
    for index in reversed(range(len(bricks))):
        if not reached.isdisjoint(bricks[index].wires):
            reached.update(bricks[index].wires)
            cone.append(index)
    return cone[::-1]


@lru_cache(maxsize=512)
def operator(brick: Brick, top: int, wires: int) -> Amplitudes:
    """A brick's matrix on so many wires from `top` down."""
    grid = {(0, wire - top): symbol for (_, wire), symbol in brick.symbols(0).items()}
    return Circuit(wires, grid).operator(0)


def _phase(matrix: Amplitudes, other: Amplitudes) -> complex | None:
    """The number by which the second matrix must be multiplied to give the first, if any."""
    phase = complex(np.vdot(other, matrix)) / len(matrix)
    return phase if np.abs(matrix - phase * other).max() < _EXACT else None


class Identity(NamedTuple):
    """A run of bricks equals `phase` times one brick, or times nothing at all."""

    run: tuple[Brick, ...]
    result: Brick | None
    phase: complex

    @property
    def blocks(self) -> int:
        return sum(len(brick.wires) for brick in self.run)

    def __str__(self) -> str:
        """As a product, so the last to act comes first. Wires are named where there are two."""
        spread = any(len(brick.wires) > 1 for brick in self.run)
        *run, result = (
            it.name + "".join(map(str, it.wires)).translate(_SUBSCRIPTS) * spread if it else "I"
            for it in (*self.run[::-1], self.result)
        )
        sign = next((it for phase, it in _PHASES.items() if abs(phase - self.phase) < 1e-6), "≃ ")
        return f"{'·'.join(run)} {sign}{result}"


class Reaction(NamedTuple):
    """An identity at work on the bricks at some places in a list. The result takes `anchor`."""

    identity: Identity
    places: tuple[int, ...]
    anchor: int


class Identities:
    """What a set of gates can do: twins react, and so does a sandwich of one brick between twins.

    A gate's inverse counts as its twin. They react if they multiply to nothing, or to one brick.
    """

    def __init__(self, gates: Collection[Gate]) -> None:
        self.gates = tuple(gates)
        self._inverses = {
            gate: {it for it in gates if _phase(it.matrix, gate.matrix.conj().T) is not None}
            for gate in gates
        }
        self._known: dict[tuple[Brick, ...], Identity | None] = {}

    def of(self, run: tuple[Brick, ...]) -> Identity | None:
        if run not in self._known:
            self._known[run] = self._derive(run)
        return self._known[run]

    def _derive(self, run: tuple[Brick, ...]) -> Identity | None:
        wires = sorted({wire for brick in run for wire in brick.wires})
        if (size := len(wires)) > 2:
            return None
        matrix = nothing = np.eye(2**size, dtype=np.complex128)
        for brick in run:
            matrix = operator(brick, wires[0], size) @ matrix
        results = [None, *(Brick(gate, (wire,)) for wire in wires for gate in self.gates)]
        if size == 2:
            # Where either way up is true, as with CZ, the control stays where it was.
            pair = next(brick.wires for brick in run if len(brick.wires) == 2)
            ways = product((pair, pair[::-1]), self.gates, (1, 0))
            results += [Brick(gate, own, on) for own, gate, on in ways]
        for result in results:
            phase = _phase(matrix, operator(result, wires[0], size) if result else nothing)
            if phase is not None:
                return Identity(run, result, phase)
        return None

    def reactions(self, bricks: Sequence[Brick]) -> list[Reaction]:
        """All that react at once. Where runs overlap, twins go first, then upper, then later."""
        lanes: dict[int, list[int]] = {}
        runs, inverses = [], self._inverses
        for index, (gate, own, _) in enumerate(bricks):
            for wire in own:
                lane = lanes.setdefault(wire, [])
                for back, first in enumerate(lane[:-3:-1], 1):
                    other = bricks[first][0]
                    if other is gate or other in inverses.get(gate, ()):
                        runs.append((back, wire, -index, (*lane[-back:], index)))
                lane.append(index)
        found, taken = [], set[int]()
        for *_, places in sorted(runs):
            identity = taken.isdisjoint(places) and self.of(tuple(bricks[at] for at in places))
            if not identity:
                continue
            pairs = [at for at in places if len(bricks[at].wires) == 2]
            # Two controlled gates meet only if nothing else lies between them on either wire.
            between = (at for wire in bricks[pairs[0]].wires for at in lanes[wire]) if pairs else ()
            if not any(pairs[0] < at < pairs[-1] and at not in places for at in between):
                taken.update(places)
                found.append(Reaction(identity, places, (pairs or places[-2:])[0]))
        return found

    def chain(self, bricks: list[Brick]) -> Iterator[tuple[list[Reaction], list[Brick]]]:
        """Each link's reactions with the bricks that they leave, until nothing reacts."""
        while reactions := self.reactions(bricks):
            left: list[Brick | None] = list(bricks)
            for identity, places, anchor in reactions:
                for place in places:
                    left[place] = identity.result if place == anchor else None
            yield reactions, (bricks := [brick for brick in left if brick])


@lru_cache(maxsize=8)
def identities_of(gates: tuple[Gate, ...]) -> Identities:
    """Shared, so that what one game has derived serves the next."""
    return Identities(gates)
