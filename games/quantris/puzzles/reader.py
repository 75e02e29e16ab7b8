"""Reading a puzzle file: a starting board, a queue or a bag, and an objective."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from engine import FileError
from engine.circuit import STANDARD_GATES, Circuit, CircuitError, Gate, NotationError
from engine.circuit.formats.notation import read_grid
from engine.ecs import Registry
from engine.errors import Problem, suggest
from engine.files.documents import Document, KeyPath
from engine.files.validation import build, check_format
from games.quantris.model import Board, Objective, Puzzle, Shape, Stack, Tile
from games.quantris.model.behaviour import Behaviour
from games.quantris.model.forge import Forge, bag_piece
from games.quantris.model.kets import ket_size, read_ket
from games.quantris.model.objectives import MAX_METER, pattern, prepared_by
from games.quantris.model.pieces import cornered, meter, tile_from
from games.quantris.model.stack import MOVES
from games.quantris.puzzles import keys
from games.quantris.puzzles.writer import circuit_of, gates_of

T = TypeVar("T")

MAX_PIECE_SPAN = 5


def puzzle_from(document: Document, registry: Registry) -> Puzzle:
    check_format(document, keys.FORMAT)
    file = build(keys.PuzzleFile, document.data, document)
    reader = _Reader(document, file, registry.seen_from(document.file, document.text))
    stack = reader.attempt(("board",), file.board, reader.stack)
    wires = stack.board.wires if stack else keys.MAX_PUZZLE_WIRES
    tiles = reader.each("queue", file.queue, partial(reader.tile, wires=wires))
    bag = reader.each("bag", file.bag, partial(reader.bag_tile, wires=wires))
    # Equal pieces lie together, so that `next` passes them all at once.
    bag = sorted(bag, key=bag.index)
    objective, behaviour, model = reader.goal(stack)
    if objective and (file.meter or 0) + objective.size > wires:
        cause = (
            f"the meter would reach wire {(file.meter or 0) + objective.size - 1}, "
            f"but the board's wires are 0 to {wires - 1}."
        )
        reader.problems.append(document.problem(("meter" if file.meter else "objective",), cause))
    solution = sum(reader.each("solution", file.solution, reader.moves), ())
    if reader.problems or not (stack and objective):
        raise FileError(*sorted(reader.problems, key=lambda problem: problem.line or 0))
    forge, pinned = None, file.meter
    if bag:
        pinned = pinned or 0
        behaviour = behaviour or Behaviour.reaching(objective, wires, pinned)
        forge = Forge(behaviour, tuple(bag), file.par or 0, model)
    queue = (*tiles, *bag, meter(objective.size, pinned))
    texts = (" ".join(text.split()) for text in (file.name, file.task, file.hint, file.explanation))
    title, task, hint, about = texts
    path, source = Path(document.file), document.text
    return Puzzle(path, source, title, stack, queue, objective, task, hint, about, solution, forge)


class _Reader:
    """Turns a file's notation into game data, and collects the faults."""

    def __init__(self, document: Document, file: keys.PuzzleFile, registry: Registry) -> None:
        self._document, self._file, self._registry = document, file, registry
        self._gates = registry.all(Gate).values()
        self.problems = list(keys.mismatches(document, file))

    def attempt(self, key: KeyPath, text: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(text)
        except NotationError as error:
            self.problems.append(self._locate(key, text, error))
        except CircuitError as error:
            self.problems.append(self._document.problem(key, str(error)))
        return None

    def each(self, key: str, texts: tuple[str, ...], read: Callable[[str], T]) -> list[T]:
        found = (self.attempt((key, index), text, read) for index, text in enumerate(texts))
        return [value for value in found if value is not None]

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
        columns, most = self._file.columns, keys.MAX_PUZZLE_WIRES
        if bag := self._file.bag:
            room = Circuit(wires, grid).depth + len(bag) + 1
            columns, most = min(max(columns, room), keys.MAX_COLUMNS), keys.MAX_FORGE_WIRES
        stack = Stack(Board(columns, wires, self._file.clears), grid)
        if wires > most:
            raise CircuitError(f"has {wires} wires, and the limit is {most}.")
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

    def bag_tile(self, text: str, wires: int) -> Tile:
        tile = bag_piece(Circuit.parse(text, self._gates))
        if tile.shape.size > wires:
            raise CircuitError(f"spans {tile.shape.size} wires, and the board has only {wires}.")
        return tile

    def moves(self, text: str) -> tuple[str, ...]:
        known = (*MOVES, "drop", *(["next"] if self._file.bag else []))
        for word in (words := text.lower().split()):
            if word not in known:
                raise CircuitError(f"{word[:20]!r} is not a move. {suggest(word, known)}")
        return tuple(words)

    def goal(
        self, stack: Stack | None
    ) -> tuple[Objective | None, Behaviour | None, Circuit | None]:
        """The objective, the behaviour of which it is the first row, and the circuit to show."""
        file, behaviour, model = self._file, None, None
        if file.state is not None:
            model = self.attempt(("state",), file.state, self.circuit)
            return prepared_by(file.objective, model) if model else None, None, model
        if file.acts_as is not None:
            model = self.attempt(("acts_as",), file.acts_as, partial(self.circuit, whole=stack))
            behaviour = Behaviour.like(file.objective, model) if model else None
        elif file.test:
            behaviour = self.tests(stack.board.wires) if stack else None
        else:
            return self.attempt(("objective",), file.objective, self.named_objective), None, None
        return behaviour.objective() if behaviour else None, behaviour, model

    def tests(self, wires: int) -> Behaviour | None:
        file, known = self._file, len(self.problems)
        sizes = {"input": wires, "output": min(ket_size(file.test[0].output), MAX_METER)}
        inputs, outputs = (
            [
                self.attempt(
                    ("test", index, key), getattr(test, key), partial(read_ket, wires=size)
                )
                for index, test in enumerate(file.test)
            ]
            for key, size in sizes.items()
        )
        if len(self.problems) > known:
            return None
        labels = tuple(" ".join(test.label.split()) for test in file.test)
        rows = np.array(inputs), np.array(outputs)
        return Behaviour(file.objective, *rows, file.meter or 0, file.judge, labels)

    def named_objective(self, name: str) -> Objective:
        known = {key.lower(): each for key, each in self._registry.all(Objective).items()}
        if (name := name.strip().lower()) in known:
            return known[name]
        if re.fullmatch(f"[01]{{1,{MAX_METER}}}", name):
            return pattern(name)
        cause = f"{name!r} is neither an objective nor a pattern of up to {MAX_METER} bits."
        raise CircuitError(f"{cause} {suggest(name, known)}")

    def circuit(self, text: str, whole: Stack | None = None) -> Circuit:
        """With `whole`, it must have all that board's wires."""
        if self._file.format == 1:
            circuit = Circuit(*read_grid(text, (*STANDARD_GATES, *self._gates)))
        else:
            circuit = Circuit.parse(text, self._gates)
        if whole and circuit.wires != whole.board.wires:
            raise CircuitError(f"has {circuit.wires} wires, and the board {whole.board.wires}.")
        return circuit_of(circuit.wires, gates_of(circuit))
