"""What a system sees of the world that it runs in, beyond what esper gives it."""

import zlib
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

import esper
import numpy as np

from engine.audio.sounds import Sound
from engine.ecs.commands import Command
from engine.ecs.registry import Entry
from engine.ecs.resources import RESOURCES, despawn, resource
from engine.ecs.score import Lost, Score, Undone, Won
from engine.ecs.undo import checkpoint
from engine.errors import CommandError, ModError
from engine.notices import plain

if TYPE_CHECKING:
    from engine.ecs.world import World

T = TypeVar("T")

TICKS_PER_SECOND = 60


@dataclass
class Clock:
    """Game time in whole steps. A game chooses how many steps make a tick."""

    per_tick: int
    stride: int
    """The most steps that one pass of the systems may cover. It divides `per_tick`."""
    now: int = 0


@dataclass
class Streams:
    """Named random streams, so that one feature's draws never shift another's."""

    seed: int
    outcomes: dict[str, list[tuple[float, ...]]] = field(default_factory=dict)
    script: dict[str, deque[tuple[float, ...]]] = field(default_factory=dict)
    """The outcomes that a replay has yet to impose."""
    imposed: int = 0
    """How many of those were not what chance gave here."""
    impossible: int = 0
    """How many of the wave's could not have come from the seed on any machine."""
    _open: dict[str, np.random.Generator] = field(default_factory=dict)

    def __getitem__(self, name: str) -> np.random.Generator:
        if name not in self._open:
            # Not hash(): that differs between processes.
            self._open[name] = np.random.default_rng([self.seed, zlib.crc32(name.encode())])
        return self._open[name]


class Tick:
    """One pass of the systems: its commands, the time that it covers, and its events.

    `start` and `steps` count the game's own steps. A pass can be shorter than a sixtieth
    of a second, or take no time at all, so scale by `steps` or `seconds` rather than count.
    """

    def __init__(
        self, world: "World", steps: int, commands: Sequence[Command], starting: bool = False
    ) -> None:
        self._starting = starting
        self.start, self.steps, self.commands = world.clock.now, steps, commands
        self.seconds = steps / (world.clock.per_tick * TICKS_PER_SECOND)
        self._world, self._queue = world, world.queue
        self.unread = 0
        """Where in the queue the running system's events begin."""

    @property
    def stride(self) -> int:
        """The most steps that a pass may cover. It divides a tick."""
        return self._world.clock.stride

    @stride.setter
    def stride(self, steps: int) -> None:
        if steps < 1 or self._world.clock.per_tick % steps:
            raise ModError(f"A stride must divide {self._world.clock.per_tick}, unlike {steps}.")
        self._world.clock.stride = steps

    def sent(self, action: str) -> list[Command]:
        """This tick's presses of one action, in order."""
        self._world.expect(action)
        return [each for each in self.commands if each.action == action and not each.released]

    def pressed(self, action: str) -> bool:
        return bool(self.sent(action))

    def held(self, action: str) -> bool:
        """Whether the action has been pressed and not yet released."""
        self._world.expect(action)
        return action in self._world.held

    def every(self, steps: int) -> bool:
        """Whether this pass ends on, or crosses, a multiple of so many steps."""
        return (self.start + self.steps) // steps > self.start // steps

    def random(self, stream: str) -> np.random.Generator:
        return resource(Streams)[stream]

    def settle(self, stream: str, *drawn: float) -> tuple[float, ...]:
        """Record what chance decided, and return it, or in a replay what it decided then.

        Use it where a draw depends on the wave, whose last digits differ between back ends.
        """
        streams = resource(Streams)
        script = streams.script.get(stream)
        outcome = script.popleft() if script else tuple(map(float, drawn))
        if len(outcome) != len(drawn):
            raise CommandError("The replay's outcomes do not fit its commands. It is damaged.")
        # The last digits of a phase differ between back ends, and decide nothing.
        streams.imposed += any(abs(a - b) > 1e-3 for a, b in zip(outcome, drawn, strict=True))
        streams.outcomes.setdefault(stream, []).append(outcome)
        return outcome

    def emit(self, event: object) -> None:
        self._queue.append(event)

    def events(self, kind: type[T]) -> list[T]:
        """The events of one class since this system last began, oldest first."""
        return [event for event in self._queue[self.unread :] if isinstance(event, kind)]

    def entries(self, kind: type[Entry]) -> Mapping[str, Entry]:
        """What the game and its mods have added of one class, by name."""
        return self._world.registry.all(kind)

    def entry(self, kind: type[Entry], name: str) -> Entry:
        return self._world.registry.get(kind, name)

    def play(self, sound: Sound) -> None:
        if not isinstance(sound, Sound):
            raise ModError(f"Only a Sound can be played, not {sound!r}.")
        self.emit(sound)

    def win(self, reason: str = "") -> None:
        """End the round, unless it has ended already."""
        if not (score := resource(Score)).over:
            score.won, score.reason = True, plain(str(reason))
            self.emit(Won(score.points, score.reason))

    def lose(self, reason: str = "") -> None:
        if not (score := resource(Score)).over:
            score.lost, score.reason = True, plain(str(reason))
            self.emit(Lost(score.points, score.reason))

    def checkpoint(self, most: int = 100_000) -> None:
        """Note all that is remembered, for `undo`. Only the last so many are kept."""
        self._world.checkpoints.append(checkpoint(self._world.registry.remembered))
        del self._world.checkpoints[:-most]

    def undo(self) -> bool:
        """Go back to the last checkpoint, and say whether there was one."""
        if found := bool(self._world.checkpoints):
            self._world.checkpoints.pop()()
            self.emit(Undone())
        return found

    def restart(self, *spared: type) -> None:
        """Delete all entities but those with a spared class, and run `Stage.START` again."""
        if self._starting:
            raise ModError("A round cannot restart in Stage.START, which would never end.")
        for entity in set(esper.get_entities()) - {RESOURCES}:
            if not any(esper.has_component(entity, kind) for kind in spared):
                despawn(entity)
        self._world.start()
