"""The resting blocks as plain data, and how a piece moves among them.

Systems derive a stack from the entities whenever they need one. The bot and the aids look
ahead on stacks alone, and so never touch the world.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.circuit import Circuit
from engine.circuit.gates import Amplitudes, Grid
from games.quantris.model.forge import Forge
from games.quantris.model.objectives import Objective
from games.quantris.model.pieces import Placement, Tile
from games.quantris.model.shapes import Cell

# An action's step in columns and wires, or its way round.
SLIDES = {"up": (0, -1), "down": (0, 1), "fall": (-1, 0)}
TURNS = {"clockwise": 1, "anticlockwise": -1}
STEERING = (*TURNS, "up", "down")
MOVES = (*STEERING, "fall")


@dataclass(frozen=True)
class Board:
    columns: int = 15
    wires: int = 8
    clears: bool = True
    """Whether a full column is removed."""

    def full_columns(self, cells: Iterable[Cell]) -> list[int]:
        counts = Counter(column for column, _ in cells) if self.clears else {}
        return sorted(column for column, count in counts.items() if count == self.wires)


def closed_up(cells: Iterable[Cell]) -> dict[int, int]:
    """Where each column that holds a block goes when the empty ones close up."""
    return {old: new for new, old in enumerate(sorted({column for column, _ in cells}))}


@dataclass(frozen=True)
class Stack:
    board: Board
    grid: Grid

    @property
    def circuit(self) -> Circuit:
        return Circuit(self.board.wires, self.grid)

    @property
    def overflows(self) -> bool:
        return any(column >= self.board.columns for column, _ in self.grid)

    def state_before(self, column: int) -> Amplitudes:
        circuit = self.circuit
        return circuit.statevector(min(column, circuit.depth))

    def fits(self, tile: Tile, where: Placement) -> bool:
        """The board is open on the right, where pieces come from."""
        if tile.pinned is not None and where.wire != tile.pinned:
            return False
        for cell in tile.cells(where):
            if cell[0] < 0 or not 0 <= cell[1] < self.board.wires or cell in self.grid:
                return False
        return True

    def entry(self, tile: Tile) -> Placement:
        """Mid-board and just far enough in to turn in full view, or as far as there is room."""
        every = [cell for cells in tile.shape.turns for cell in cells]
        columns, wires = (max(axis) + 1 for axis in zip(*every, strict=True))
        own = [wire for _, wire in tile.shape.turns[tile.turn]]
        lowest = self.board.wires - 1 - max(own)
        middle = min(max((self.board.wires - wires) // 2, -min(own)), lowest)
        wire = middle if tile.pinned is None else tile.pinned
        where = Placement(self.board.columns, wire, tile.turn)
        while where.column > self.board.columns - columns and (
            on := self.moved(tile, where, "fall")
        ):
            where = on
        return where

    def moved(self, tile: Tile, where: Placement, action: str) -> Placement | None:
        """Where one of the `MOVES` takes a piece, kicks included, unless it is blocked."""
        if action in SLIDES:
            shifts, turn = [SLIDES[action]], where.turn
        else:
            shifts = tile.shape.shifts(where.turn, TURNS[action])
            turn = (where.turn + TURNS[action]) % len(tile.shape.turns)
        for columns, wires in shifts:
            tried = Placement(where.column + columns, where.wire + wires, turn)
            if self.fits(tile, tried):
                return None if tried == where else tried
        return None

    def landing(self, tile: Tile, where: Placement) -> Placement:
        cells = tile.cells(where)
        room = min(cells)[0]
        for column, wire in cells:
            free = 0
            while free < room and (column - free - 1, wire) not in self.grid:
                free += 1
            room = free
        return where._replace(column=where.column - room)

    def after(self, tile: Tile, where: Placement) -> tuple[Stack, list[int]]:
        """The stack once a piece has landed, and the columns that this cleared."""
        grid = {**self.grid, **tile.symbols(where)}
        if full := self.board.full_columns(grid):
            kept = [cell for cell in grid if cell[0] not in full]
            places = closed_up(kept)
            grid = {(places[column], wire): grid[column, wire] for column, wire in kept}
        return Stack(self.board, grid), full

    def paths(
        self, tile: Tile, start: Placement, actions: Collection[str]
    ) -> Iterator[tuple[Placement, tuple[str, ...]]]:
        """Every placement that the actions can reach with the shortest way there, nearest first."""
        seen, frontier = {start}, deque[tuple[Placement, tuple[str, ...]]]([(start, ())])
        while frontier:
            where, path = frontier.popleft()
            yield where, path
            for action in actions:
                if (on := self.moved(tile, where, action)) and on not in seen:
                    seen.add(on)
                    frontier.append((on, (*path, action)))

    def landings(self, tile: Tile, start: Placement) -> list[Placement]:
        """Every place where a piece can come to rest, under overhangs too."""
        placements = (where for where, _ in self.paths(tile, start, MOVES))
        return [where for where in placements if not self.moved(tile, where, "fall")]

    def route(self, tile: Tile, start: Placement, goal: Placement) -> tuple[str, ...] | None:
        """The presses that land a piece on a goal, if there is a way."""
        for actions in (STEERING, MOVES):
            for where, path in self.paths(tile, start, actions):
                if where[1:] == goal[1:] and self.landing(tile, where) == goal:
                    return (*path, "drop")
        return None


@dataclass(frozen=True)
class Puzzle:
    path: Path
    source: str
    name: str
    stack: Stack
    tiles: tuple[Tile, ...]
    """The queue or the bag, and then the meter."""
    objective: Objective
    task: str
    hint: str
    explanation: str
    solution: tuple[str, ...]
    forge: Forge | None = None

    @property
    def course(self) -> str:
        return "forge" if self.forge else "lessons"
