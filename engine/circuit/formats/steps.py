"""A grid as gates in order, and their names in other programs."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.circuit.gates import Control, Gate, Grid, H, S, T, X, Y, Z


class Names(NamedTuple):
    qasm: str
    controlled: str
    quirk: str


# crz would differ from cu1 by a phase on the control, which can be measured.
NAMES = {
    X: Names("x", "cx", "X"),
    Y: Names("y", "cy", "Y"),
    Z: Names("z", "cz", "Z"),
    H: Names("h", "ch", "H"),
    S: Names("s", "cu1(pi/2)", "Z^½"),
    T: Names("t", "cu1(pi/4)", "Z^¼"),
}


class Step(NamedTuple):
    column: int
    gate: Gate
    target: int
    control: int | None = None
    on: int = 1


def steps_of(grid: Grid) -> Iterator[Step]:
    controls = {
        (column, wire + symbol.aim): (wire, symbol.on)
        for (column, wire), symbol in grid.items()
        if isinstance(symbol, Control)
    }
    for cell in sorted(grid):
        if isinstance(gate := grid[cell], Gate):
            yield Step(cell[0], gate, cell[1], *controls.get(cell, (None, 1)))
