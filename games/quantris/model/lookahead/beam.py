"""A beam search over straight drops, with every candidate of a step judged in one batch.

A dropped piece lies after all that is on its wires, so it simply multiplies the final state.
Only a line clear reaches into the circuit, and needs it to be run again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.circuit import kronecker
from engine.circuit.gates import Amplitudes, Reals
from games.quantris.model.components import LINE_POINTS
from games.quantris.model.objectives import TOLERANCE, Objective
from games.quantris.model.pieces import Placement, Tile, cornered
from games.quantris.model.slow_work import Work
from games.quantris.model.stack import Stack

Counts = NDArray[np.int64]

_ABSENT = 1000
_CLEARS_PER_STEP = 6
_LOST = -1e6


@dataclass(frozen=True, eq=False)
class Prospect:
    """Where each piece lands, and what that leaves."""

    stack: Stack
    state: Amplitudes
    placements: tuple[Placement, ...] = ()
    points: int = 0
    met: bool = False


@dataclass(frozen=True, eq=False)
class _Drops:
    """Each turn of a piece on each wire, with its box at column 0."""

    placements: list[Placement]
    actions: list[tuple[Amplitudes, int]]
    """The matrix, and the top wire that it acts on."""
    cells: Counts
    first: Counts
    last: Counts


@lru_cache(maxsize=64)
def _drops(tile: Tile, wires: int) -> _Drops:
    placements, actions = [], []
    for turn, cells in enumerate(tile.shape.turns):
        grid = dict(zip(cornered(cells), tile.symbols(Placement(0, 0, turn)).values(), strict=True))
        depth, height = (max(axis) + 1 for axis in zip(*grid, strict=True))
        if height > wires:
            continue
        matrix = np.eye(2**height, dtype=np.complex128)
        for column in range(depth):
            # With the identity's rows as extra, higher wires, they end up as the lowest.
            stepped = kronecker.apply(kronecker.factors(grid, column, height), matrix.T)
            matrix = stepped.reshape(matrix.shape)
        for top in range(wires - height + 1):
            placements.append(Placement(0, top - min(wire for _, wire in cells), turn))
            actions.append((matrix, top))
    placed = np.array([tile.cells(where) for where in placements])
    on_wire = placed[:, :, 1, None] == np.arange(wires)
    first = np.where(on_wire, placed[:, :, :1], _ABSENT).min(axis=1)
    last = np.where(on_wire, placed[:, :, :1], -_ABSENT).max(axis=1)
    return _Drops(placements, actions, placed, first, last)


def _outline(stack: Stack, columns: int) -> tuple[list[int], list[int]]:
    """Each wire's height, and each column's number of blocks."""
    heights, fill = [0] * stack.board.wires, [0] * columns
    for column, wire in stack.grid:
        fill[column] += 1
        if column >= heights[wire]:
            heights[wire] = column + 1
    return heights, fill


def search(
    stack: Stack,
    tiles: Sequence[Tile],
    objective: Objective,
    width: int,
    *,
    pinned: int | None = None,
) -> Work[list[Prospect]]:
    """Plans for as many of the tiles as fit, the best first. `pinned` fixes the meter's wire."""
    plans = [Prospect(stack, stack.circuit.statevector())]
    for tile in tiles:
        if not (longer := _extend(plans, tile, objective, width, pinned)):
            break
        plans = longer
        yield
    return plans


def _extend(
    plans: list[Prospect], tile: Tile, objective: Objective, width: int, pinned: int | None
) -> list[Prospect]:
    board = plans[0].stack.board
    drops, count = _drops(tile, board.wires), len(plans)
    span = board.columns + int(drops.cells[:, :, 0].max()) + 1
    heights, fill = map(np.array, zip(*(_outline(each.stack, span) for each in plans), strict=True))

    # Candidate k is drop k // count on plan k % count.
    landing = (heights - drops.first[:, None]).max(axis=2, keepdims=True)
    heights = np.maximum(heights, landing + drops.last[:, None] + 1).reshape(-1, board.wires)
    added = (landing + drops.cells[:, None, :, 0])[..., None] == np.arange(span)
    fill = (fill + added.sum(axis=2)).reshape(-1, span)
    before = np.stack([plan.state for plan in plans], axis=1)
    states = np.empty((len(before), len(heights)), np.complex128)
    for index, (matrix, top) in enumerate(drops.actions):
        product = matrix @ before.reshape(-1, len(matrix), count << top)
        states[:, index * count : (index + 1) * count] = product.reshape(-1, count)
    points = np.tile([plan.points for plan in plans], len(drops.placements))

    def placement_of(k: int) -> Placement:
        return drops.placements[k // count]._replace(column=int(landing.flat[k]))

    clearing = np.flatnonzero((fill == board.wires).any(axis=1) & board.clears)
    clearing = clearing[np.argsort(heights[clearing].sum(axis=1), kind="stable")]
    for k in clearing[:_CLEARS_PER_STEP]:
        stack, full = plans[k % count].stack.after(tile, placement_of(k))
        heights[k], fill[k] = _outline(stack, span)
        states[:, k] = stack.circuit.statevector()
        points[k] += LINE_POINTS[min(len(full), 4)]

    worth, met = _prospects(states, heights, fill, objective, pinned)
    worth += _tidiness(heights, fill, board.columns) + points / 50
    worth[clearing[_CLEARS_PER_STEP:]] = worth[heights.max(axis=1) > board.columns] = _LOST
    # Coarse, and off the halves that chances fall on, so that all machines break ties alike.
    order = np.argsort(-np.floor(worth * 1000 + 0.37), kind="stable")[:width]
    longer = []
    for k in order[worth[order] > _LOST]:
        plan, where = plans[k % count], placement_of(k)
        stack, placements = plan.stack.after(tile, where)[0], (*plan.placements, where)
        longer.append(Prospect(stack, states[:, k], placements, int(points[k]), bool(met[k])))
    return longer


def _prospects(
    states: Amplitudes, heights: Counts, fill: Counts, objective: Objective, pinned: int | None
) -> tuple[Reals, NDArray[np.bool_]]:
    """What the best place for the meter is worth, and whether any would pass."""
    misses, chances = objective.survey(states)
    # The right chances on the wrong outcomes are often one gate from the goal.
    unlike = np.abs(np.sort(chances, axis=1) - np.sort(objective.chances)[:, None]).sum(axis=1)
    windows = np.lib.stride_tricks.sliding_window_view(heights, objective.size, axis=1)
    beyond = fill.sum(axis=1, keepdims=True) - np.cumsum(fill, axis=1) + fill
    left_over = np.take_along_axis(beyond, np.minimum(windows.max(axis=2), fill.shape[1] - 1), 1)
    passes = misses <= TOLERANCE
    worth = 40 * passes - 20 * misses - 10 * unlike - 0.4 * left_over.T
    allowed = slice(None) if pinned is None else slice(pinned, pinned + 1)
    return worth[allowed].max(axis=0), np.asarray(passes[allowed].any(axis=0))


def _tidiness(heights: Counts, fill: Counts, columns: int) -> Reals:
    holes = heights.sum(axis=1) - fill.sum(axis=1)
    steps = np.abs(np.diff(heights, axis=1)).sum(axis=1)
    # From four columns short of the edge, the stack gets in the way of entering pieces.
    crowding = np.maximum(heights.max(axis=1) - (columns - 4), 0)
    return np.asarray(-0.8 * holes - 0.25 * steps - 0.4 * heights.max(axis=1) - 3.0 * crowding**2)
