"""Arcade's bot: a beam search over straight drops, with every chain played out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.circuit.gates import Amplitudes, Reals
from games.quantris.model.arcade import link_points, stake
from games.quantris.model.identities import (
    Brick,
    Identities,
    bricks_of,
    light_cone,
    operator,
    settled,
)
from games.quantris.model.objectives import Objective
from games.quantris.model.pieces import Placement, Tile
from games.quantris.model.slow_work import Work
from games.quantris.model.stack import STEERING, Stack

# What things are worth to it, in points at level 1.
_LIFE = 20_000
_CLUTTER, _CROWDING = 0.25, 100
_MARGIN = 3
_ODDS_BY_DISTANCE = (1, 0.1, 0.015, 0.002)


@dataclass(frozen=True)
class Temper:
    """How a bot plays. One that neither reads nor plans just keeps the stack low and level."""

    pieces: int
    """How many it thinks through, the one in play included."""
    width: int = 8
    reads: bool = True
    """Whether it prepares the state for the meter. Any bot takes the best odds on offer."""
    plans: bool = True
    """Whether it builds chains, and holds them back to grow."""
    patience: float = 0.7
    """What a chain that is ready is worth to it, as a share of one that is set off."""


PLANNER = Temper(3)
STACKER = Temper(3, reads=False, plans=False)


class _Line(NamedTuple):
    first: Placement | None
    bricks: list[Brick]
    state: Amplitudes
    gain: float


@lru_cache(maxsize=64)
def _drops(tile: Tile, wires: int) -> dict[tuple[int, int], list[Brick]]:
    """A piece's bricks, by its wire and turn."""
    places = (Placement(0, at, turn) for turn in range(len(tile.aimed)) for at in range(-3, wires))
    inside = (it for it in places if all(0 <= wire < wires for _, wire in tile.cells(it)))
    return {where[1:]: bricks_of(tile.symbols(where))[0] for where in inside}


@lru_cache(maxsize=32)
def _hits(objective: Objective, wires: int) -> Reals:
    """For each top wire of the meter, which basis states are a hit."""
    outcomes = np.arange(2**wires) >> np.arange(wires - objective.size + 1)[:, None]
    return np.asarray((objective.chances > 0)[outcomes % 2**objective.size], float)


def _played_out(identities: Identities, bricks: list[Brick]) -> tuple[list[Brick], int]:
    points, left = 0, bricks
    for link, (reactions, left) in enumerate(identities.chain(bricks), 1):  # noqa: B007
        points += link_points(reactions, link)
    return left, points


@lru_cache(maxsize=20_000)
def _promise(identities: Identities, wire: int, lane: tuple[Brick, ...]) -> int:
    """The most that one more gate would set off, as far as one wire can tell."""
    triggers = {brick.gate for brick in lane[-2:]}
    chains = (_played_out(identities, [*lane, Brick(gate, (wire,))]) for gate in triggers)
    return max((points for _, points in chains), default=0)


def _shape_worth(
    identities: Identities, bricks: list[Brick], stack: Stack, temper: Temper
) -> float:
    board = stack.board
    heights = settled(bricks, board.wires)[1]
    worth: float = -_CROWDING * max(max(heights) + _MARGIN - board.columns, 0) ** 2
    worth -= _LIFE * (max(heights) > board.columns) + _CLUTTER * sum(it * it for it in heights)
    if temper.plans:
        lanes: list[list[Brick]] = [[] for _ in heights]
        for brick in bricks:
            for wire in brick.wires:
                lanes[wire].append(brick)
        promises = (_promise(identities, wire, tuple(it)) for wire, it in enumerate(lanes))
        return worth + temper.patience * sum(promises)
    return worth


def choose(
    identities: Identities,
    stack: Stack,
    where: Placement,
    tiles: Sequence[Tile],
    objective: Objective,
    temper: Temper,
) -> Work[Placement]:
    """Where to land the first of the tiles, which is now at `where`. The rest are in sight."""
    wires, tile = stack.board.wires, tiles[0]
    reach = {it[1:]: stack.landing(tile, it) for it, _ in stack.paths(tile, where, STEERING)}
    lines = [_Line(None, bricks_of(stack.grid)[0], stack.circuit.statevector(), 0)]
    hits = _hits(objective, wires)
    if tile.is_meter:
        return _place_meter(identities, stack, lines[0], reach.values(), objective, temper)
    pieces = [each for each in tiles if not each.is_meter]
    for depth, piece in enumerate(pieces[: temper.pieces], 1):
        longer, worths = [], []
        for line in lines:
            for key, added in _drops(piece, wires).items():
                if not (first := line.first or reach.get(key)):
                    continue
                bricks, points = _played_out(identities, line.bricks + added)
                state = line.state
                if temper.reads:
                    for brick in added:
                        state = operator(brick, 0, wires).dot(state)
                longer.append(_Line(first, bricks, state, line.gain + points * temper.plans))
                worths.append(_shape_worth(identities, bricks, stack, temper))
            yield
        worth = np.array(worths) + [line.gain for line in longer]
        if temper.reads:
            odds = (np.abs([line.state for line in longer]) ** 2).dot(hits.T).max(axis=1)
            distance = len(pieces) - depth if tiles[-1].is_meter else -1
            worth += _LIFE * _ODDS_BY_DISTANCE[min(distance, 3)] * odds
        # Coarse, so that all machines break ties alike.
        order = np.argsort(-np.floor(worth * 100 + 0.37), kind="stable")
        lines = [longer[index] for index in order[: temper.width]]
    return lines[0].first or stack.landing(tile, where)


def _place_meter(
    identities: Identities,
    stack: Stack,
    line: _Line,
    places: Collection[Placement],
    objective: Objective,
    temper: Temper,
) -> Placement:
    odds = _hits(objective, stack.board.wires).dot(np.abs(line.state) ** 2).round(9)

    def worth(where: Placement) -> float:
        cone = light_cone(line.bricks, range(where.wire, where.wire + objective.size))
        left = [brick for index, brick in enumerate(line.bricks) if index not in cone]
        pay = stake(sum(len(line.bricks[index].wires) for index in cone)) * (odds[where.wire] > 0)
        rest = _shape_worth(identities, left, stack, temper)
        return float(_LIFE * odds[where.wire] + pay + rest)

    return max(places, key=worth)
