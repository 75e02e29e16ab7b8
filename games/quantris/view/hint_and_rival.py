"""The bot's work for the player, done a little in each frame so that none is held up."""

import time
from typing import Generic, TypeVar

from engine.ecs import World
from games.quantris.content.modes import Mode
from games.quantris.model import Falling, Placement, State
from games.quantris.model.events import Entered, Landed
from games.quantris.model.lookahead.advice import advise, look
from games.quantris.model.lookahead.solver import SearchLimitError
from games.quantris.model.slow_work import Work
from games.quantris.session import open_world
from games.quantris.tools import bot

T = TypeVar("T")

HINT_SECONDS_PER_FRAME = 0.005
RIVAL_SECONDS_PER_FRAME = 0.001
_PATIENCE_FRAMES = 30


class Job(Generic[T]):
    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self.done = False
        self.turns = 0
        self.result: T | None = None

    def spend(self, seconds: float) -> None:
        self.turns += 1
        deadline = time.perf_counter() + seconds
        try:
            while not self.done and time.perf_counter() < deadline:
                next(self._work)
        except StopIteration as stop:
            self.done, self.result = True, stop.value
        except SearchLimitError:
            self.done = True


class Hint:
    """The bot's place for the piece in play."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._job: Job[Placement | None] | None = None
        self._from: Placement | None = None
        self._route: tuple[str, ...] | None = None
        self._world.listeners.append(self._forget)

    def _forget(self, event: object) -> None:
        if isinstance(event, Entered | Landed):
            self._job = self._from = self._route = None

    def ask(self) -> None:
        sight = look(self._world)
        self._job, self._from, self._route = Job(advise(sight)) if sight else None, None, None

    @property
    def goal(self) -> Placement | None:
        return self._job.result if self._job else None

    def update(self) -> None:
        falling = self._world.find(Falling)
        if not (self._job and falling):
            return
        self._job.spend(HINT_SECONDS_PER_FRAME)
        if self.goal and falling.where != self._from:
            self._from = falling.where
            self._route = self._world.resource(State).stack.route(
                falling.tile, falling.where, self.goal
            )

    @property
    def advice(self) -> tuple[str, list[str]] | None:
        """Some words, and the keys to press."""
        if not (self._job and self._job.done):
            slow = self._job and self._job.turns > _PATIENCE_FRAMES
            return ("The bot is still thinking…", []) if slow else None
        if not self._route:
            undo = " Undo with U." if "undo" in self._world.actions else ""
            return (
                "The piece has passed that place." if self.goal else "The bot sees no way."
            ) + undo, []
        keys = {
            action.name: action.keys[0] for action in self._world.actions.values() if action.keys
        }
        return "The bot would press", [keys[action] for action in self._route]


class Rival(Job[float]):
    """The bot's own game on the player's seed."""

    def __init__(self, player: World) -> None:
        self.world = open_world(player.resource(Mode).name, player.seed, registry=player.registry)
        super().__init__(bot.play(self.world, bot.RIVAL_METERS))
