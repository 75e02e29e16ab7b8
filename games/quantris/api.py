"""Quantris from Python, with the same world and systems as the window."""

import math
import numbers
import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path

from engine import TICKS_PER_SECOND, CommandError
from engine.circuit import Circuit
from engine.ecs.world import path_or_name
from engine.mods.loading import ModName
from engine.saves.replays import save_scripted
from games.quantris import plugin
from games.quantris.model import Deal, Falling, Puzzle, State
from games.quantris.model.arcade import Lives, bet
from games.quantris.model.rules import Gravity
from games.quantris.puzzles import load_puzzle
from games.quantris.session import open_world


class Game(AbstractContextManager["Game"]):
    """A game of any mode, or with `puzzle` a puzzle by name or path."""

    def __init__(
        self,
        mode: str | None = None,
        seed: int | None = None,
        *,
        puzzle: str | os.PathLike[str] | None = None,
        mods: Iterable[ModName] = (),
    ) -> None:
        registry = plugin.registry(mods)
        loaded = None if puzzle is None else load_puzzle(path_or_name(puzzle, "puzzle"), registry)
        default = "puzzle" if loaded else "classic"
        self._world = open_world(default if mode is None else mode, seed, loaded, registry)
        self._owed = 0.5

    def press(self, action: str, **args: object) -> None:
        """Tap up, down, fall, drop, clockwise or anticlockwise. It takes one tick."""
        self._world.press(action, **args)

    def advance(self, seconds: float) -> None:
        """Let time pass. What is short of a whole tick carries over to the next call."""
        real = isinstance(seconds, numbers.Real) and not isinstance(seconds, bool)
        if not (real and 0 <= seconds < math.inf):
            raise CommandError(f"seconds must be a number, 0 or more, not {seconds!r}.")
        # Only gravity can end a game that nobody plays.
        if seconds > (most := 1e300 if self._world.find(Gravity) else 1e10):
            raise CommandError(f"seconds can be at most {most:g} in this mode.")
        ticks, self._owed = divmod(self._owed + float(seconds) * TICKS_PER_SECOND, 1)
        for _ in range(int(ticks)):
            if self.over:
                break
            self._world.advance(1)

    @property
    def score(self) -> float:
        return self._world.score.points

    @property
    def over(self) -> bool:
        return self._world.score.over

    @property
    def won(self) -> bool:
        """Whether the puzzle is solved, or Versus won. Only a mod can win the other modes."""
        return self._world.score.won

    @property
    def objective(self) -> str | None:
        """The objective's name, such as "0", "1", "phi" or "psi". The sandbox has none."""
        objective = (self._world.find(Puzzle) or self._world.resource(Deal)).objective
        return objective.name if objective else None

    @property
    def lives(self) -> int | None:
        """Only Arcade and Versus have any."""
        return lives.left if (lives := self._world.find(Lives)) else None

    @property
    def odds(self) -> float | None:
        """The chance of a hit if it were dropped now, while a meter that samples is falling."""
        falling, objective = self._world.find(Falling), self._world.resource(Deal).objective
        if self.lives is None or not (falling and falling.tile.is_meter and objective):
            return None
        stack = self._world.resource(State).stack
        return bet(stack, stack.landing(falling.tile, falling.where)[:2], objective, 1).chance

    @property
    def circuit(self) -> Circuit:
        """The circuit of the resting blocks."""
        return self._world.resource(State).stack.circuit

    def save_replay(self, path: str | os.PathLike[str]) -> Path:
        """Write the game so far as a replay, which can be watched, checked or handed in."""
        return save_scripted(self._world, path)

    def close(self) -> None:
        self._world.close()

    def __exit__(self, *_: object) -> None:
        self.close()
