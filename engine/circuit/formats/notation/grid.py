"""The part of the notation that a board can hold: gates, and controls next to them."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from engine.circuit.errors import CircuitError, NotationError
from engine.circuit.gates import CONTROLS, Cell, Control, Gate, Grid, Symbol
from engine.circuit.limits import MAX_WIRES

EMPTY = "."

# A line's number and its words.
Row = tuple[int, list[re.Match[str]]]
Meaning = TypeVar("Meaning")


def read_grid(text: str, gates: Iterable[Gate]) -> tuple[int, dict[Cell, Symbol]]:
    """The number of wires and the filled cells. Blank lines and letter case do not matter."""
    symbols, rows = by_name(gates), split(text, r"\S+")

    def symbol(word: str, _wire: int) -> Symbol:
        if word.upper() not in symbols:
            raise CircuitError(not_a_gate(word, symbols))
        return symbols[word.upper()]

    grid = read_cells(rows, symbol)
    for cell in grid:
        if cause := control_fault(grid, cell) or _second_control(grid, cell):
            raise fault_at(rows, cell, cause)
    return len(rows), grid


def by_name(gates: Iterable[Gate]) -> dict[str, Symbol]:
    known: tuple[Symbol, ...] = (*gates, *CONTROLS)
    return {symbol.name.upper(): symbol for symbol in known}


def not_a_gate(word: str, symbols: Mapping[str, Symbol]) -> str:
    choices = " ".join(symbol.name for symbol in symbols.values())
    return f"{word[:20]!r} is not a gate. Use {choices}, or '.' for an empty cell."


def split(text: str, word: str) -> list[Row]:
    if not isinstance(text, str):
        raise CircuitError(f"Notation must be text, not {type(text).__name__}.")
    lines = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    return [(number, list(re.finditer(word, line))) for number, line in lines if line.strip()]


def read_cells(rows: list[Row], read: Callable[[str, int], Meaning]) -> dict[Cell, Meaning]:
    """What `read` makes of each word on its wire."""
    if not rows:
        raise NotationError(1, 1, "there are no wires. Write a line for each, such as 'H X'.")
    if len(rows) > MAX_WIRES:
        raise NotationError(rows[MAX_WIRES][0], 1, f"a circuit has at most {MAX_WIRES} wires.")
    cells = {}
    depth = len(rows[0][1])
    for wire, (number, words) in enumerate(rows):
        for column, word in enumerate(words):
            try:
                if word[0] != EMPTY:
                    cells[column, wire] = read(word[0], wire)
            except CircuitError as error:
                raise fault_at(rows, (column, wire), str(error)) from None
        if len(words) != depth:
            place = words[depth].start() if len(words) > depth else words[-1].end()
            cause = f"the first wire has {depth} cells and this one {len(words)}. Fill with '.'."
            raise NotationError(number, place + 1, cause)
    return cells


def fault_at(rows: list[Row], cell: Cell, cause: str) -> NotationError:
    number, words = rows[cell[1]]
    return NotationError(number, words[cell[0]].start() + 1, cause)


def control_fault(grid: Grid, cell: Cell) -> str:
    """Why the control in a cell cannot work, or else nothing."""
    control, (column, wire) = grid[cell], cell
    if not isinstance(control, Control):
        return ""
    if not isinstance(grid.get((column, wire + control.aim)), Gate):
        return f"{control.name} needs a gate directly {'below' if control.aim > 0 else 'above'} it."
    return ""


def _second_control(grid: Grid, cell: Cell) -> str:
    control, (column, wire) = grid[cell], cell
    if not isinstance(control, Control):
        return ""
    other = grid.get((column, wire + 2 * control.aim))
    if isinstance(other, Control) and other.aim == -control.aim:
        return "two controls point at one gate, and a gate can have only one."
    return ""
