"""Puzzle files: a starting board, a fixed queue and an objective."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool

from engine import FileError, Whole
from engine.circuit import STANDARD_GATES, Circuit, CircuitError, Gate, NotationError
from engine.circuit.formats.notation import read_grid
from engine.ecs import Registry
from engine.errors import Problem, suggest
from engine.files.documents import Document, KeyPath, read_document
from engine.files.folders import ASSETS
from engine.files.validation import build, check_format
from engine.mods.catalogue import bundled, find_level, packed, readable
from games.quantris.model import Board, Objective, Puzzle, Shape, Stack, Tile
from games.quantris.model.objectives import MAX_METER, pattern, prepared_by
from games.quantris.model.pieces import cornered, meter, tile_from
from games.quantris.model.stack import MOVES

T = TypeVar("T")

FORMAT = 1
PUZZLE_FOLDER = ASSETS / "puzzles"
MAX_PUZZLE_WIRES = 8
MAX_PIECE_SPAN = 5

_Prose = Annotated[str, Field(max_length=400)]
_Notation = Annotated[str, Field(max_length=4000)]


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty. Give the puzzle a name")
    return text


def _bare_bit(value: object) -> object:
    # Longer patterns need their quotes, as a number has no leading zeros.
    return str(value) if type(value) is int and value in (0, 1) else value


@dataclass(frozen=True)
class PuzzleFile:
    name: Annotated[str, Field(max_length=80), AfterValidator(_not_blank)]
    """Shown to the player."""
    board: _Notation
    """The blocks at the start, one line a wire."""
    queue: Annotated[list[_Notation], Field(max_length=12)]
    """The pieces, in order."""
    objective: Annotated[str, Field(max_length=40), BeforeValidator(_bare_bit)]
    """An objective's name or a pattern of bits. With `state` it is only a label."""
    format: Whole = FORMAT
    """The version of this format."""
    state: _Notation | None = None
    """A circuit that prepares the exact state to reach."""
    meter: Whole | None = None
    """The meter's top wire. Without one the player chooses."""
    columns: Annotated[Whole, Field(ge=4, le=15)] = 8
    """The board's length."""
    clears: StrictBool = False
    """Whether full columns clear."""
    task: _Prose = ""
    """What to do."""
    hint: _Prose = ""
    """Shown on request."""
    explanation: _Prose = ""
    """Shown after a win."""
    solution: Annotated[tuple[_Notation, ...], Field(max_length=13)] = ()
    """The moves for each piece, and then for the meter."""


def puzzle_files(registry: Registry) -> dict[str, Path]:
    """Every puzzle by name: the course, then the mods', then the player's own."""
    return bundled(PUZZLE_FOLDER) | packed(registry, "puzzles")


def readable_puzzles(registry: Registry) -> dict[str, Puzzle]:
    return readable(puzzle_files(registry), lambda name: load_puzzle(name, registry))


def puzzle_name(puzzle: Puzzle, registry: Registry) -> str | None:
    files = puzzle_files(registry).items()
    return next((name for name, path in files if path == puzzle.path), None)


def load_puzzle(name: str | os.PathLike[str], registry: Registry) -> Puzzle:
    """Read a bundled puzzle by name, or any by path. The error lists every fault."""
    return puzzle_from(read_document(find_level(name, puzzle_files(registry), "puzzle")), registry)


def puzzle_from(document: Document, registry: Registry) -> Puzzle:
    check_format(document, FORMAT)
    file = build(PuzzleFile, document.data, document)
    reader = _Reader(document, file, registry.seen_from(document.file, document.text))
    stack = reader.attempt(("board",), file.board, reader.stack)
    wires = stack.board.wires if stack else MAX_PUZZLE_WIRES
    tiles = [
        reader.attempt(("queue", index), text, lambda text: reader.tile(text, wires))
        for index, text in enumerate(file.queue)
    ]
    if file.state is None:
        objective = reader.attempt(("objective",), file.objective, reader.named_objective)
    else:
        objective = reader.attempt(("state",), file.state, reader.prepared_objective)
    if objective and (file.meter or 0) + objective.size > wires:
        cause = (
            f"the meter would reach wire {(file.meter or 0) + objective.size - 1}, "
            f"but the board's wires are 0 to {wires - 1}."
        )
        reader.problems.append(document.problem(("meter" if file.meter else "objective",), cause))
    moves = [reader.attempt(("solution", i), text, _moves) for i, text in enumerate(file.solution)]
    if reader.problems or not (stack and objective):
        raise FileError(*sorted(reader.problems, key=lambda problem: problem.line or 0))
    queue = (*filter(None, tiles), meter(objective.size, file.meter))
    texts = (" ".join(text.split()) for text in (file.name, file.task, file.hint, file.explanation))
    title, task, hint, about = texts
    solution = tuple(move for each in moves for move in each or ())
    path, source = Path(document.file), document.text
    return Puzzle(path, source, title, stack, queue, objective, task, hint, about, solution)


def _moves(text: str) -> list[str]:
    known = (*MOVES, "drop")
    for word in (words := text.lower().split()):
        if word not in known:
            raise CircuitError(f"{word[:20]!r} is not a move. {suggest(word, known)}")
    return words


class _Reader:
    """Turns a file's notation into game data, and collects the faults."""

    def __init__(self, document: Document, file: PuzzleFile, registry: Registry) -> None:
        self._document, self._file, self._registry = document, file, registry
        self._gates = registry.all(Gate).values()
        self.problems: list[Problem] = []

    def attempt(self, key: KeyPath, text: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(text)
        except NotationError as error:
            self.problems.append(self._locate(key, text, error))
        except CircuitError as error:
            self.problems.append(self._document.problem(key, str(error)))
        return None

    def _locate(self, key: KeyPath, text: str, error: NotationError) -> Problem:
        """The fault's own line and column in the file, where the text stands there unescaped."""
        problem, source = self._document.problem(key, str(error)), self._document.text
        start = sum(len(line) + 1 for line in source.split("\n")[: (problem.line or 1) - 1])
        found = re.compile(r"""(?<=["'\n])""" + re.escape(text) + "[\"']").search(source, start)
        if not found:
            return problem
        before = source[: found.start()]
        indent = len(before.rpartition("\n")[2]) if error.line == 1 else 0
        cause = f"column {error.column + indent}: {error.cause}"
        return replace(problem, line=before.count("\n") + error.line, cause=cause)

    def stack(self, text: str) -> Stack:
        wires, grid = read_grid(text, self._gates)
        stack = Stack(Board(self._file.columns, wires, self._file.clears), grid)
        if wires > MAX_PUZZLE_WIRES:
            raise CircuitError(f"has {wires} wires, and the limit is {MAX_PUZZLE_WIRES}.")
        if stack.overflows:
            raise CircuitError(f"is longer than {stack.board.columns} columns. Raise `columns`.")
        if stack.board.full_columns(grid):
            raise CircuitError("has a full column, which would clear. Empty one of its cells.")
        return stack

    def tile(self, text: str, wires: int) -> Tile:
        grid = read_grid(text, self._gates)[1]
        tile = tile_from(grid, self._registry.all(Shape).values())
        columns, height = (max(axis) + 1 for axis in zip(*cornered(grid), strict=True))
        if height > wires:
            raise CircuitError(f"spans {height} wires, and the board has only {wires}.")
        if max(columns, height) > MAX_PIECE_SPAN:
            raise CircuitError(f"a piece spans at most {MAX_PIECE_SPAN} cells each way.")
        return tile

    def named_objective(self, name: str) -> Objective:
        known = {key.lower(): each for key, each in self._registry.all(Objective).items()}
        if (name := name.strip().lower()) in known:
            return known[name]
        if re.fullmatch(f"[01]{{1,{MAX_METER}}}", name):
            return pattern(name)
        cause = f"{name!r} is neither an objective nor a pattern of up to {MAX_METER} bits."
        raise CircuitError(f"{cause} {suggest(name, known)}")

    def prepared_objective(self, text: str) -> Objective:
        circuit = Circuit(*read_grid(text, (*STANDARD_GATES, *self._gates)))
        if circuit.wires > MAX_METER:
            raise CircuitError(f"has {circuit.wires} wires, and a meter takes at most {MAX_METER}.")
        return prepared_by(self._file.objective, circuit)
