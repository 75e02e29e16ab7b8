"""Modes: which rules are on, and how rounds are dealt."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from engine import ModError, Tick, resource
from engine.circuit import Gate
from games.quantris.content.gates import H, X, Y, Z
from games.quantris.content.objectives import CLASSIC_OBJECTIVES
from games.quantris.content.shapes import SINGLE, TETROMINOES
from games.quantris.model import Board, Deal, Objective, Puzzle, Shape, State, Tally, Tile
from games.quantris.model.lookahead.solver import quick_solution
from games.quantris.model.pieces import meter, random_tile
from games.quantris.model.rules import Bag, Gravity, Hold, Levels, LockDelay, Undoable, Workbench
from games.quantris.model.slow_work import Work

Entry = TypeVar("Entry")

PIECES_PER_METER = 10
# The speed curve turns negative far beyond this level, where a piece crosses the board at once.
_FASTEST_LEVEL = 20
# Deals tried for the drawn objective, and in all. The later ones ask for a plain 0 or 1.
_FAITHFUL_DEALS, _MOST_DEALS = 6, 24
_CHECK_WIDTH = 10


@dataclass(frozen=True)
class Mode:
    name: str
    title: str
    about: str
    rules: Callable[[], Iterable[object]]
    """Makes the singletons that a game starts with."""
    deal: Callable[[Tick], Work[Deal]]
    """Runs in the game's world whenever the queue is empty."""
    needs_puzzle: bool = False
    exclusive = True
    """No second mod may use its name, as the menu could not tell the two apart."""

    @classmethod
    def of(
        cls,
        name: str,
        title: str,
        about: str,
        *,
        seconds_per_column: float = 1.0,
        shapes: Sequence[Shape] = TETROMINOES,
        gates: Sequence[Gate] = (X, Y, Z, H),
        objectives: Sequence[Objective] = CLASSIC_OBJECTIVES,
    ) -> "Mode":
        """Classic's rules, with another speed or other things to deal."""
        if not (shapes and gates and objectives and 0 < seconds_per_column < math.inf):
            raise ModError(f"The mode '{name}' needs a speed, shapes, gates and objectives.")
        for kind, entries in ((Shape, shapes), (Gate, gates), (Objective, objectives)):
            if wrong := [each for each in entries if not isinstance(each, kind)]:
                raise ModError(
                    f"The mode '{name}' needs each {kind.__name__} itself, not {wrong[0]!r}."
                )
        deal = partial(_deal_at_random, shapes, gates, objectives)
        gravity = Gravity(lambda _: seconds_per_column)
        return cls(name, title, about, lambda: (Board(), gravity), deal)


@dataclass(frozen=True)
class Unlock:
    """Lets Marathon deal a gate, a shape or an objective from a level on."""

    entry: Gate | Shape | Objective
    level: int = 1

    def __post_init__(self) -> None:
        if not isinstance(self.entry, Gate | Shape | Objective):
            raise ModError(f"Only a gate, a shape or an objective unlocks, not {self.entry!r}.")

    @property
    def name(self) -> str:
        return f"{type(self.entry).__name__.lower()} {self.entry.name}"


def _unlocked(tick: Tick, kind: type[Entry]) -> list[Entry]:
    level, unlocks = resource(Tally).level, tick.entries(Unlock).values()
    return [each.entry for each in unlocks if each.level <= level and isinstance(each.entry, kind)]


def _draw_objective(tick: Tick, choices: list[Objective]) -> Objective:
    if not resource(Tally).meters:
        return choices[0]
    return choices[tick.random("objectives").integers(len(choices))]


def _deal_at_random(
    shapes: Sequence[Shape], gates: Sequence[Gate], objectives: Sequence[Objective], tick: Tick
) -> Work[Deal]:
    yield from ()
    random = tick.random("pieces")
    picks = random.integers(len(shapes), size=PIECES_PER_METER)
    tiles = [random_tile(shapes[index], gates, random) for index in picks]
    objective = _draw_objective(tick, list(objectives))
    return Deal([*tiles, meter(objective.size)], objective)


def _from_bag(tick: Tick, left: list[Shape]) -> tuple[list[Shape], list[Shape]]:
    """A round's shapes, and what then remains of the bag."""
    random, full = tick.random("pieces"), _unlocked(tick, Shape)
    shapes = [left[index] for index in random.permutation(len(left))]
    while len(shapes) < PIECES_PER_METER:
        shapes += [full[index] for index in random.permutation(len(full))]
    return shapes[:PIECES_PER_METER], shapes[PIECES_PER_METER:]


def _deal_marathon(tick: Tick) -> Work[Deal]:
    """Deal until the search finds a way to meet the objective from the board as it is."""
    random, bag, stack = tick.random("pieces"), resource(Bag), resource(State).stack
    objective = _draw_objective(tick, _unlocked(tick, Objective))
    for attempt in range(_MOST_DEALS):
        if attempt >= _FAITHFUL_DEALS:
            objective = CLASSIC_OBJECTIVES[attempt % 2]
        shapes, left = _from_bag(tick, bag.left)
        tiles = [random_tile(shape, _unlocked(tick, Gate), random) for shape in shapes]
        tiles.append(meter(objective.size))
        if (yield from quick_solution(stack, tiles, objective, _CHECK_WIDTH)):
            break
    # If every deal failed, it is the stack that is past saving.
    bag.left = left
    return Deal(tiles, objective)


def marathon_speed(level: int) -> float:
    level = min(level, _FASTEST_LEVEL)
    return (0.8 - 0.007 * (level - 1)) ** (level - 1)


def _deal_puzzle(_: Tick) -> Work[Deal]:
    yield from ()
    puzzle = resource(Puzzle)
    # No single state can show a behaviour, so the Forge has a judge of its own.
    objective = None if puzzle.forge else puzzle.objective
    return Deal(list(puzzle.tiles), objective, preview=len(puzzle.tiles), last=True)


def _puzzle_rules() -> Iterable[object]:
    puzzle = resource(Puzzle)
    return filter(None, (puzzle.stack.board, Undoable(), puzzle.forge))


def _deal_sandbox(_: Tick) -> Work[Deal]:
    yield from ()
    return Deal([resource(Workbench).tile])


CLASSIC = Mode.of(
    "classic",
    "Classic",
    "Stack ten pieces, then land the meter on wires that meet the objective.",
)
MARATHON = Mode(
    "marathon",
    "Marathon",
    "Hold a piece, speed up level by level, and meet new gates and objectives.",
    lambda: (Board(), Gravity(marathon_speed), LockDelay(), Levels(), Bag(), Hold()),
    _deal_marathon,
)
PUZZLES = Mode(
    "puzzle",
    "Puzzles",
    "New to qubits? Short lessons up to Grover's search, with no clock.",
    _puzzle_rules,
    _deal_puzzle,
    needs_puzzle=True,
)
FORGE = Mode(
    "forge",
    "The Forge",
    "Build real circuits from a bag, against a par. It has a new puzzle every day.",
    _puzzle_rules,
    _deal_puzzle,
    needs_puzzle=True,
)
SANDBOX = Mode(
    "sandbox",
    "Sandbox",
    "Build or open any circuit, step through its state, and save it.",
    lambda: (Board(wires=4, clears=False), Undoable(), Workbench(Tile(SINGLE, (H,)))),
    _deal_sandbox,
)
