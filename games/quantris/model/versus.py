"""Versus: the other board, who plays it, and the error gates that cross between the two."""

from collections.abc import Callable
from dataclasses import dataclass, field

from engine import Command, Sound, resource
from engine.audio.synth import glide, knock, mix
from engine.circuit import Gate
from engine.ecs import Registry, World
from engine.ecs.tick import Streams
from games.quantris.model.components import Tally
from games.quantris.model.lookahead.advice import advise, look
from games.quantris.model.lookahead.arcade_bot import Temper
from games.quantris.model.pieces import Face, Placement, Tile
from games.quantris.model.rules import Gravity
from games.quantris.model.shapes import Cell
from games.quantris.model.slow_work import Work
from games.quantris.model.stack import STEERING


@dataclass(frozen=True)
class Strength:
    """Times are in ticks: to think about a piece, and between presses."""

    temper: Temper
    thinks: int
    presses: int


STRENGTHS = {
    "easy": Strength(Temper(1, reads=False, plans=False), 150, 20),
    "normal": Strength(Temper(1), 120, 14),
    # Errors spoil a chain that waits, so it is quicker to strike than in Arcade.
    "hard": Strength(Temper(3, patience=0.45), 55, 9),
}
HUMAN = "human"


@dataclass(frozen=True)
class Threat:
    """An error gate on its way, and the tick from which it may land."""

    gate: Gate
    wire: int
    due: int


@dataclass
class Crossfire:
    """Makes a board send and suffer error gates."""

    incoming: list[Threat] = field(default_factory=list)
    received: int = 0
    """Sent by the other board, and not yet given a wire."""
    outgoing: int = 0


@dataclass(frozen=True)
class Stray:
    """Marks a block that came as an error."""


@dataclass(frozen=True)
class SecondBoard:
    """Marks the opponent's world."""


@dataclass
class Seat:
    """Who plays a board: a human, or the bot, which thinks and presses at its strength's pace."""

    world: World
    name: str = "normal"
    _tile: Tile | None = None
    _work: Work[Placement | None] | None = None
    _found: Placement | None = None
    _goal: tuple[float, ...] | None = None
    _due: float = 0

    def play(self, settle: Callable[..., tuple[float, ...]] = lambda *goal: goal) -> None:
        """Call it on every tick. `settle` has the last word on the wire and turn it chooses."""
        world, now = self.world, self.world.clock.now
        if self.name == HUMAN or not (sight := look(world)):
            return
        strength = STRENGTHS[self.name]
        # Once pieces fall fast, it cannot afford to dawdle.
        haste = min(2 * world.resource(Gravity).seconds_per_column(world.resource(Tally).level), 1)
        if sight.tile is not self._tile:
            self._tile, self._work, self._goal = sight.tile, advise(sight, strength.temper), None
            self._due = now + haste * strength.thinks
        self._think(to_the_end=now >= self._due)
        if now >= self._due:
            self._goal = self._goal or settle(*(self._found or sight.where)[1:])
            paths = sight.stack.paths(sight.tile, sight.where, STEERING)
            path = next((path for where, path in paths if where[1:] == self._goal), ())
            for released in (False, True):
                world.send(Command((*path, "drop")[0], released=released))
            self._due = now + haste * strength.presses

    def _think(self, *, to_the_end: bool) -> None:
        try:
            while self._work:
                next(self._work)
                if not to_the_end:
                    break
        except StopIteration as done:
            self._work, self._found = None, done.value


class Opponent(Seat):
    """The other board is a world of its own, with the same systems, mods and seed."""

    def __init__(self, mode: object) -> None:
        singletons = (mode, SecondBoard())
        super().__init__(World(resource(Registry), resource(Streams).seed, singletons=singletons))
        with self.world.closed_on_error():
            self.world.advance(0)

    def close(self) -> None:
        self.world.close()


@dataclass(frozen=True)
class ErrorsSent:
    count: int
    parried: int
    """How many incoming errors the same link stopped."""


@dataclass(frozen=True)
class ErrorsComing:
    count: int
    sound = Sound(lambda: mix([(at, glide(520, 700, 0.12)) for at in (0, 0.14)], 0.4))


@dataclass(frozen=True)
class ErrorsLanded:
    blocks: dict[Cell, Face]
    sound = Sound(lambda: mix([(0, knock(0.25, 6)), (0, glide(160, 50, 0.3))], 0.6))
