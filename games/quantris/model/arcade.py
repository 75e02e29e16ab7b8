"""Arcade's singletons and events, and what its chains and its meter pay."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine import Sound
from engine.audio.synth import bell, bells, glide, knock, mix
from engine.circuit.analysis import marginal
from engine.circuit.gates import Grid, Reals
from games.quantris.model.identities import Identities, Reaction, bricks_of, grid_of, light_cone
from games.quantris.model.objectives import Objective
from games.quantris.model.pieces import Face
from games.quantris.model.shapes import Cell
from games.quantris.model.stack import Stack

LIVES = 3
REACTION_POINTS = 5
METER_POINTS, CONE_POINTS = 50, 10
# It stops growing at a link that few will ever see.
_LONGEST_LINK = 7
_SCALE = (3, 7, 10, 15, 19, 22, 27, 31)


@dataclass(frozen=True)
class Reactive:
    """Makes the stack settle and react, and the meter sample."""

    identities: Identities


@dataclass
class Lives:
    left: int = LIVES


@dataclass
class Feats:
    """What a game has to show for itself, beside its score."""

    longest_chain: int = 0
    hits: int = 0
    longest_odds: float = 1


@dataclass
class Cascade:
    """What follows a landing is playing out, and the next piece waits for it."""

    due: int
    """The tick of its next step."""
    links: int = 0
    meter: Cell | None = None
    """The top of a meter that has yet to read."""
    struck: bool = False
    """Whether errors have landed in it."""


def multiplier(link: int) -> int:
    return int(3 ** (min(link, _LONGEST_LINK) - 1))


def link_points(reactions: Iterable[Reaction], link: int) -> int:
    return REACTION_POINTS * multiplier(link) * sum(each.identity.blocks for each in reactions)


def link_errors(reactions: int, link: int) -> int:
    """How many error gates a link sends in Versus."""
    return reactions * multiplier(link) * (link > 1)


@dataclass(frozen=True, eq=False)
class Bet:
    """What a meter stands to read and to win, where it is."""

    cell: Cell
    """The meter's top block."""
    chances: Reals
    chance: float
    """Of the outcome that the objective asks for."""
    cone: Grid
    """The blocks that bear on the reading. They set the stake, and are spent."""
    stake: int

    @property
    def points(self) -> int:
        """For a hit. The odds are fair, so every bet on one stake has the same mean."""
        return round(self.stake / self.chance) if self.chance else 0


def stake(blocks: int) -> int:
    return METER_POINTS + CONE_POINTS * blocks


def bet(stack: Stack, cell: Cell, objective: Objective, level: int) -> Bet:
    column, wires = cell[0], range(cell[1], cell[1] + objective.size)
    # Rounded, so that the last bits of one machine's arithmetic cannot change a draw.
    chances = marginal(stack.state_before(column), wires).round(9)
    chance = float(chances[objective.chances > 0].sum())
    bricks, columns = bricks_of({at: it for at, it in stack.grid.items() if at[0] < column})
    inside = light_cone(bricks, wires)
    cone = grid_of((bricks[at] for at in inside), (columns[at] for at in inside))
    return Bet(cell, chances, chance, cone, level * stake(len(cone)))


@lru_cache
def _chime(link: int, fuses: bool) -> Sound:
    """Each link rings higher. Gates that cancel fall away, and those that fuse make a chord."""
    note = _SCALE[min(link, len(_SCALE)) - 1]
    if fuses:
        return Sound(lambda: bells((note, note + 7, note + 12), 0.035, 0.6, 0.5))
    top = 440 * 2 ** (note / 12)
    return Sound(lambda: mix([(0, bell(note + 12, 0.3)), (0.04, glide(top, top / 2, 0.3))], 0.5))


@dataclass(frozen=True)
class Reacted:
    """One run of gates has given way to what it equals."""

    identity: str
    before: dict[Cell, Face]
    after: dict[Cell, Face]
    link: int


@dataclass(frozen=True)
class Chained:
    """A link of a chain: all that reacted at once."""

    link: int
    reactions: tuple[Reacted, ...]
    points: int

    @property
    def sound(self) -> Sound:
        return _chime(self.link, any(each.after for each in self.reactions))


_HIT = Sound(lambda: bells((15, 22, 27, 34), 0.06, 0.9, 0.55))
_LOSS = Sound(lambda: mix([(0, glide(330, 82, 0.6)), (0, knock(0.2, 30))], 0.6))
_CLICKS = np.cumsum(np.geomspace(0.03, 0.12, 10)).tolist()
SUSPENSE = Sound(lambda: mix([(start, knock(0.02, 2)) for start in _CLICKS], 0.3))


@dataclass(frozen=True)
class Sampled:
    outcome: str
    chance: float
    """What the chance of a hit was."""
    hit: bool
    cell: Cell
    """The meter's top block."""
    points: int

    @property
    def sound(self) -> Sound | None:
        return _HIT if self.hit else None


@dataclass(frozen=True)
class LifeLost:
    left: int
    wiped: dict[Cell, Face]
    """The whole stack if it overflowed, or nothing after a miss."""
    sound = _LOSS
