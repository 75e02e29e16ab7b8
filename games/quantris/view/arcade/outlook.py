"""What Arcade's aids say about the piece landing where it is."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.circuit.analysis import marginal, wire_count
from engine.circuit.gates import Amplitudes, Grid
from engine.gfx.theme import ACCENT, DANGER, WARNING, Colour
from games.quantris.model import TOLERANCE, Cell, Objective, Placement, State, Tile
from games.quantris.model.arcade import Bet, bet, link_points
from games.quantris.model.identities import Identities, bricks_of, grid_of, settled
from games.quantris.model.stack import Stack


@dataclass(frozen=True, eq=False)
class Outlook:
    blocks: Grid
    """The piece's own, once they have settled."""
    reacting: list[tuple[str, Grid]]
    """The first link: each identity, and the blocks that it takes."""
    links: int
    points: int
    overflows: bool
    vector: Amplitudes


@lru_cache(maxsize=8)
def outlook(state: State, tile: Tile, landing: Placement, identities: Identities) -> Outlook:
    board, own = state.stack.board, tile.symbols(landing)
    stack = Stack(board, {**state.stack.grid, **own})
    bricks, columns = bricks_of(stack.grid)
    rests = settled(bricks, board.wires)[0]

    def at_rest(places: tuple[int, ...]) -> Grid:
        return grid_of((bricks[at] for at in places), (rests[at] for at in places))

    new = tuple(at for at, brick in enumerate(bricks) if (columns[at], brick.wires[0]) in own)
    chain = list(identities.chain(bricks))
    first = [(str(it.identity), at_rest(it.places)) for it in chain[0][0]] if chain else []
    points = sum(link_points(reactions, link) for link, (reactions, _) in enumerate(chain, 1))
    overflows = max(settled(chain[-1][1] if chain else bricks, board.wires)[1]) > board.columns
    return Outlook(at_rest(new), first, len(chain), points, overflows, stack.circuit.statevector())


@lru_cache(maxsize=8)
def offer(state: State, cell: Cell, objective: Objective, level: int) -> Bet:
    return bet(state.stack, cell, objective, level)


@lru_cache(maxsize=8)
def best_odds(state: State | Outlook, objective: Objective) -> tuple[float, int]:
    """The best chance of a hit at the end of the stack, and the meter's top wire for it."""
    vector = state.vector
    tops, hits = range(wire_count(vector) - objective.size + 1), objective.chances > 0
    odds = [marginal(vector, range(top, top + objective.size))[hits].sum() for top in tops]
    top = int(np.argmax(np.round(odds, 9)))
    return float(odds[top]), top


def odds_colour(chance: float) -> Colour:
    return ACCENT if chance >= 1 - TOLERANCE else WARNING if chance > TOLERANCE else DANGER
