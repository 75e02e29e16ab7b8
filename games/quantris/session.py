"""One game in play, as the window, the bot and the Python API all drive it."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from engine import Command, CommandError, add_resource
from engine.ecs.registry import Action, Registry
from engine.ecs.world import World
from games.quantris import plugin
from games.quantris.content.modes import Mode
from games.quantris.model.components import (
    Handling,
    History,
    Hold,
    Outcome,
    Puzzle,
    Score,
    Workbench,
    optional,
)
from games.quantris.systems.blocks import spawn_block

T = TypeVar("T")

# The actions that exist only where a mode has added a certain singleton.
_NEEDS: dict[str, type] = {
    "hold": Hold,
    "undo": History,
    **dict.fromkeys(("control", "sample", "wipe", "shape", "gate", "wires"), Workbench),
}


class Session:
    def __init__(
        self,
        mode: str = "classic",
        seed: int | None = None,
        puzzle: Puzzle | None = None,
        registry: Registry | None = None,
    ) -> None:
        self.registry = registry or plugin.registry()
        self.mode, self.puzzle = self.registry.get(Mode, mode), puzzle
        if self.mode.needs_puzzle != (puzzle is not None):
            raise CommandError(f"The {mode} mode {'takes no' if puzzle else 'needs a'} puzzle.")
        self.listeners: list[Callable[[object], None]] = []
        """Each is called with every event."""
        self.world = World(self.registry, seed)
        with self.world.active():
            if puzzle:
                add_resource(puzzle)
                for cell, face in puzzle.stack.grid.items():
                    spawn_block(cell, face)
            for value in (self.mode, Score(), Handling()):
                add_resource(value)
            for rule in self.mode.rules():
                add_resource(rule)
        self.advance(0)

    def get(self, kind: type[T]) -> T:
        return self.world.resource(kind)

    def find(self, kind: type[T]) -> T | None:
        with self.world.active():
            return optional(kind)

    @property
    def over(self) -> bool:
        return self.find(Outcome) is not None

    def offers(self, action: str) -> bool:
        return action not in _NEEDS or self.find(_NEEDS[action]) is not None

    @property
    def actions(self) -> list[Action]:
        return [each for each in self.registry.all(Action).values() if self.offers(each.name)]

    def advance(self, ticks: int, *commands: Command) -> None:
        self.tell(self.world.advance(ticks, commands))

    def tell(self, events: list[object]) -> None:
        for event in events:
            for listener in self.listeners:
                listener(event)

    def send(self, command: Command) -> None:
        """Deliver a command in a pass of its own, so that quick presses keep their order."""
        self.registry.get(Action, command.action)
        if not self.offers(command.action):
            raise CommandError(f"The {self.mode.name} mode has no '{command.action}'.")
        logged = len(self.world.log)
        try:
            self.advance(0, command)
        except CommandError:
            # A refused command changed nothing, and must not stop a replay.
            del self.world.log[logged:]
            raise

    def press(self, action: str, **args: Any) -> None:
        """Tap a key, which takes one tick."""
        self.send(Command(action, args))
        self.send(Command(action, released=True))
        self.advance(1)

    def close(self) -> None:
        self.world.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
