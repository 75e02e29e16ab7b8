"""The written form of a circuit: a line per wire, and a word per column."""

import re
from collections.abc import Iterable

from engine.circuit.errors import CircuitError, NotationError
from engine.circuit.gates import CONTROLS, Cell, Control, Gate, Grid, Symbol

MAX_WIRES = 16
EMPTY = "."


def read_grid(text: str, gates: Iterable[Gate]) -> tuple[int, dict[Cell, Symbol]]:
    """The number of wires and the filled cells. Blank lines and letter case do not matter."""
    if not isinstance(text, str):
        raise CircuitError(f"Notation must be text, not {type(text).__name__}.")
    known: tuple[Symbol, ...] = (*gates, *CONTROLS)
    symbols = {symbol.name.upper(): symbol for symbol in known}
    lines = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    rows = [(number, list(re.finditer(r"\S+", line))) for number, line in lines if line.strip()]
    if not rows:
        raise NotationError(1, 1, "there are no wires. Write a line for each, such as 'H X'.")
    if len(rows) > MAX_WIRES:
        raise NotationError(rows[MAX_WIRES][0], 1, f"a circuit has at most {MAX_WIRES} wires.")
    grid: dict[Cell, Symbol] = {}
    depth = len(rows[0][1])
    for wire, (number, words) in enumerate(rows):
        for column, word in enumerate(words):
            if word[0].upper() in symbols:
                grid[column, wire] = symbols[word[0].upper()]
            elif word[0] != EMPTY:
                choices = " ".join(symbol.name for symbol in known)
                cause = f"{word[0][:20]!r} is not a gate. Use {choices}, or '.' for an empty cell."
                raise NotationError(number, word.start() + 1, cause)
        if len(words) != depth:
            place = words[depth].start() if len(words) > depth else words[-1].end()
            cause = f"the first wire has {depth} cells and this one {len(words)}. Fill with '.'."
            raise NotationError(number, place + 1, cause)
    for column, wire in grid:
        if cause := control_fault(grid, (column, wire)):
            number, words = rows[wire]
            raise NotationError(number, words[column].start() + 1, cause)
    return len(rows), grid


def control_fault(grid: Grid, cell: Cell) -> str:
    """Why the control in a cell cannot work, or else nothing."""
    control, (column, wire) = grid[cell], cell
    if not isinstance(control, Control):
        return ""
    if not isinstance(grid.get((column, wire + control.aim)), Gate):
        return f"{control.name} needs a gate directly {'below' if control.aim > 0 else 'above'} it."
    other = grid.get((column, wire + 2 * control.aim))
    if isinstance(other, Control) and other.aim == -control.aim:
        return "two controls point at one gate, and a gate can have only one."
    return ""


def write_grid(wires: int, depth: int, grid: Grid) -> str:
    columns = [
        [grid[column, wire].name if (column, wire) in grid else EMPTY for wire in range(wires)]
        for column in range(max(depth, 1))
    ]
    return "\n".join(
        " ".join(words[wire].ljust(max(map(len, words))) for words in columns).rstrip()
        for wire in range(wires)
    )
