"""A game in play: a named esper world, and the one way to advance it."""

import itertools
import numbers
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import esper

from engine.ecs.commands import Command
from engine.ecs.registry import Action, Registry, Stage, System
from engine.ecs.resources import RESOURCES, resource
from engine.ecs.tick import Clock, Streams, Tick
from engine.errors import CommandError

T = TypeVar("T")

_serial = itertools.count(1)


def whole_number(value: object, name: str) -> int:
    """Check an argument that counts something."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or value % 1 or value < 0:
        raise CommandError(f"{name} must be a whole number, 0 or more, not {value!r}.")
    return int(value)  # type: ignore[call-overload,no-any-return]


class _StageProcessor(esper.Processor):
    """Runs one stage's systems, and shows each of them every event exactly once."""

    def __init__(self, systems: list[System]) -> None:
        self.systems = systems
        self.read = [0] * len(systems)

    def process(self, tick: Tick, dropped: int) -> None:
        for index, system in enumerate(self.systems):
            tick._unread = max(self.read[index] - dropped, 0)
            self.read[index] = dropped + len(tick._queue)
            system.run(tick)


class World:
    """Any number can be open at once, but esper's state is global: use them from one thread."""

    def __init__(self, registry: Registry, seed: int | None = None, steps_per_tick: int = 1):
        self.registry = registry
        self.seed = secrets.randbelow(2**31) if seed is None else whole_number(seed, "seed")
        self.clock = Clock(steps_per_tick, stride=steps_per_tick)
        self.log: list[tuple[int, Command]] = []
        """Every command so far, with the step at which it arrived."""
        self.breaks: list[int] = []
        """The steps at which a caller stopped time short of a whole stride."""
        self.reached = 0
        """The step at which the last pass ended, or would have if a system had not failed."""
        self._name: str | None = f"world-{next(_serial)}"
        self._held: set[str] = set()
        self._queue: list[object] = []
        self._dropped = 0
        with self.active():
            esper.create_entity(registry, self.clock, Streams(self.seed))
            for stage in Stage:
                systems = [each for each in registry.all(System).values() if each.stage == stage]
                esper.add_processor(_StageProcessor(systems), priority=-stage)

    @contextmanager
    def active(self) -> Iterator[None]:
        """Point esper's functions at this world, and afterwards back at the last one."""
        if self._name is None:
            raise CommandError("This game has been closed. Open a new one.")
        last = esper.current_world
        esper.switch_world(self._name)
        try:
            yield
        finally:
            esper.switch_world(last)

    def resource(self, kind: type[T]) -> T:
        with self.active():
            return resource(kind)

    def advance(self, steps: int, commands: Sequence[Command] = ()) -> list[object]:
        """Deliver the commands, let so many steps pass, and return the events.

        Passes end on multiples of the clock's stride, so the result does not depend on how
        a caller divides the time. With no steps the systems run once and no time passes.
        """
        for command in commands:
            self.registry.get(Action, command.action)
        events: list[object] = []
        end = self.clock.now + steps
        with self.active():
            while True:
                left = self.clock.stride - self.clock.now % self.clock.stride
                events += self._run_systems(min(left, end - self.clock.now), commands)
                commands = ()
                if self.clock.now >= end:
                    if steps and end % self.clock.stride:
                        self.breaks.append(end)
                    return events

    def _run_systems(self, steps: int, commands: Sequence[Command]) -> list[object]:
        for command in commands:
            self.log.append((self.clock.now, command))
            (self._held.discard if command.released else self._held.add)(command.action)
        old, self.reached = len(self._queue), self.clock.now + steps
        esper.process(Tick(self.clock, steps, commands, self._held, self._queue), self._dropped)
        self.clock.now += steps
        # Events stay for one more pass, for the systems that ran before they were emitted.
        del self._queue[:old]
        self._dropped += old
        return self._queue

    def close(self) -> None:
        """Delete the world, first closing each singleton that can be closed."""
        if self._name is not None:
            with self.active():
                values: tuple[object, ...] = esper.components_for_entity(RESOURCES)
            for value in values:
                getattr(value, "close", lambda: None)()
            esper.delete_world(self._name)
            self._name = None
