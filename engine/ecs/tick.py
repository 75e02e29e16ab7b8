"""What a system sees of the world that it runs in, beyond what esper gives it."""

import zlib
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from engine.ecs.commands import Command
from engine.ecs.resources import resource
from engine.errors import CommandError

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
        self,
        clock: Clock,
        steps: int,
        commands: Sequence[Command],
        held: set[str],
        queue: list[object],
    ) -> None:
        self.start = clock.now
        self.steps = steps
        self.seconds = steps / (clock.per_tick * TICKS_PER_SECOND)
        self.commands = commands
        self._held = held
        self._queue = queue
        self._unread = 0

    def sent(self, action: str) -> list[Command]:
        """This tick's presses of one action, in order."""
        return [each for each in self.commands if each.action == action and not each.released]

    def pressed(self, action: str) -> bool:
        return bool(self.sent(action))

    def held(self, action: str) -> bool:
        """Whether the action has been pressed and not yet released."""
        return action in self._held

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
        streams.outcomes.setdefault(stream, []).append(outcome)
        return outcome

    def emit(self, event: object) -> None:
        self._queue.append(event)

    def events(self, kind: type[T]) -> list[T]:
        """The events of one class since this system last began, oldest first."""
        return [event for event in self._queue[self._unread :] if isinstance(event, kind)]
