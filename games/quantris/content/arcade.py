"""Arcade and Versus: small pieces on a small board, so that a chain can be planned by eye."""

from collections.abc import Iterable

from engine import Tick, resource
from engine.circuit import Gate
from games.quantris.content.gates import H, S, T, X, Y, Z
from games.quantris.content.modes import Mode, Unlock
from games.quantris.content.shapes import PAIR
from games.quantris.model import Board, Deal, Placement, Shape, Tally, Tile
from games.quantris.model.arcade import Feats, Lives
from games.quantris.model.identities import Identities, bricks_of, identities_of
from games.quantris.model.objectives import pattern
from games.quantris.model.pieces import meter, random_tile
from games.quantris.model.rules import Gravity, Hold, Levels, LockDelay
from games.quantris.model.slow_work import Work
from games.quantris.model.versus import Crossfire

PIECES_PER_ROUND = 8
BOARD = Board(columns=12, wires=6, clears=False)
# The level from which each is dealt.
GATE_LEVELS = {X: 1, Z: 1, H: 1, S: 1, Y: 3, T: 7}
METER_LEVELS = {1: 1, 2: 2, 3: 5}
ERRORS = (X, Y, Z)

_FASTEST_LEVEL = 25
_REDRAWS = 20
# It turns about its first block, and steps off a wall or the stack to do so.
DOMINO = Shape(
    "domino",
    tuple(((1, 1), other) for other in ((1, 2), (0, 1), (1, 0), (2, 1))),
    kicks=(((0, 1), (-1, 0), (1, 0)), ((1, 0), (-1, 0)), ((1, 0), (-1, 0)), ((-1, 0), (0, 1))),
)
_CORNER = Shape.of("corner", (0, 0), (0, 1), (1, 0))
_ROUND = (*[DOMINO] * 5, PAIR, _CORNER, _CORNER)


def gate_levels(unlocks: Iterable[Unlock]) -> dict[Gate, int]:
    """A mod's gates come at the level at which Marathon would deal them."""
    every = {it.entry: it.level for it in unlocks if isinstance(it.entry, Gate)}
    return every | GATE_LEVELS


def known_identities(tick: Tick) -> Identities:
    return identities_of(tuple(tick.entries(Gate).values()))


def _calm_tile(tick: Tick, shape: Shape, gates: list[Gate]) -> Tile:
    """A piece that does not react with itself, so that every chain is the player's doing."""
    identities = known_identities(tick)
    for _ in range(_REDRAWS):
        tile = random_tile(shape, gates, tick.random("pieces"))
        turns = (tile.symbols(Placement(0, 0, turn)) for turn in range(len(shape.turns)))
        if not any(identities.reactions(bricks_of(grid)[0]) for grid in turns):
            break
    return tile


def _deal(tick: Tick) -> Work[Deal]:
    yield from ()
    # The board's own level, whatever the other's: in Versus both are dealt the same.
    random, level = tick.random("pieces"), 1 + resource(Tally).meters // Levels.meters_each
    levels = gate_levels(tick.entries(Unlock).values())
    gates = [gate for gate, first in levels.items() if first <= level]
    tiles = [_calm_tile(tick, _ROUND[at], gates) for at in random.permutation(PIECES_PER_ROUND)]
    size = max(size for size, first in METER_LEVELS.items() if first <= level)
    # Never all zeros, which bare wires would give for nothing.
    outcome = format(tick.random("objectives").integers(1, 2**size), f"0{size}b")
    return Deal([*tiles, meter(size)], pattern(outcome))


def arcade_speed(level: int) -> float:
    return 0.88 ** (min(level, _FASTEST_LEVEL) - 1)


def _rules(*more: object) -> tuple[object, ...]:
    return (BOARD, Gravity(arcade_speed), LockDelay(), Levels(), Lives(), Feats(), *more)


ARCADE = Mode(
    "arcade",
    "Arcade",
    "Cancel and fuse gates in chains, and bet three lives on a meter that samples.",
    lambda: _rules(Hold()),
    _deal,
)
VERSUS = Mode(
    "versus",
    "Versus",
    "Arcade against the bot or a friend. Your chains send them error gates.",
    lambda: _rules(Crossfire()),
    _deal,
)
