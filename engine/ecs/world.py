"""A session of any game: a named esper world, and the one way to advance it."""

import itertools
import math
import numbers
import os
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from copy import deepcopy
from typing import Any, TypeVar

import esper

from engine.ecs import resources
from engine.ecs.commands import Command
from engine.ecs.entries import Action, Remembered, Stage, System
from engine.ecs.registry import Registry
from engine.ecs.resources import add_resource, find_resource, remove_resource, resource
from engine.ecs.score import Score, Started
from engine.ecs.tick import Clock, Streams, Tick
from engine.ecs.undo import Restore
from engine.errors import CommandError, suggest
from engine.notices import notify

T = TypeVar("T")

_serial = itertools.count(1)


def whole_number(value: Any, name: str, most: float = math.inf) -> int:
    """Check an argument that counts something."""
    real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (real and 0 <= value < math.inf and value % 1 == 0):
        raise CommandError(f"{name} must be a whole number, 0 or more, not {value!r}.")
    if value > most:
        raise CommandError(f"{name} can be at most {most:,}, not {value!r}.")
    return int(value)


def path_or_name(value: Any, name: str) -> str | os.PathLike[str]:
    """Check an argument that says where something is."""
    if not (isinstance(value, str | os.PathLike) and isinstance(os.fspath(value), str)):
        raise CommandError(f"{name} must be a name or a path, not {value!r}.")
    return value


class _StageProcessor(esper.Processor):
    """Runs one stage's systems, and shows each of them every event exactly once."""

    def __init__(self, systems: list[System]) -> None:
        self.systems = systems
        self.read = [0] * len(systems)

    def process(self, tick: Tick, world: "World") -> None:
        for index, system in enumerate(self.systems):
            tick.unread = max(self.read[index] - world.dropped, 0)
            self.read[index] = world.dropped + len(world.queue)
            system.run(tick)


class World(AbstractContextManager["World"]):
    """What the window, a bot, a replay and the Python API all drive. Any number can be open."""

    def __init__(
        self,
        registry: Registry,
        seed: int | None = None,
        steps_per_tick: int = 1,
        singletons: Iterable[object] = (),
    ) -> None:
        self.registry = registry
        self.seed = secrets.randbelow(2**31) if seed is None else whole_number(seed, "seed")
        self.clock = Clock(steps_per_tick, stride=steps_per_tick)
        self.log: list[tuple[int, Command]] = []
        """Every command so far, with the step at which it arrived."""
        self.breaks: list[int] = []
        """The steps at which a caller stopped time short of a whole stride."""
        self.reached = 0
        """The step at which the last pass ended, or would have if a system had not failed."""
        self.listeners: list[Callable[[object], None]] = []
        self.opening: list[object] = []
        """The events of the first pass, which came before any listener."""
        self.checkpoints: list[Restore] = []
        self.held: set[str] = set()
        self._expected = set(registry.all(Action))
        self.queue: list[object] = []
        self.dropped = self._told = 0
        self._name: str | None = f"world-{next(_serial)}"
        with self.closed_on_error(), self.active():
            esper.create_entity(Streams(self.seed), *singletons)
            for stage in list(Stage)[1:]:
                esper.add_processor(_StageProcessor(registry.systems(stage)), priority=-stage)
            self.start()

    def start(self) -> None:
        for kept in self.registry.all(Remembered).values():
            remove_resource(kept.kind)
            if kept.initial is not None:
                add_resource(deepcopy(kept.initial))
        add_resource(Score())
        self.checkpoints.clear()
        _StageProcessor(self.registry.systems(Stage.START)).process(Tick(self, 0, (), True), self)
        self.queue.append(Started())

    def active(self) -> AbstractContextManager[None]:
        """Point esper's functions at this world."""
        if self._name is None:
            raise CommandError("This game has been closed. Open a new one.")
        return resources.SwitchedTo(self._name)

    def resource(self, kind: type[T]) -> T:
        with self.active():
            return resource(kind)

    def find(self, kind: type[T]) -> T | None:
        with self.active():
            return find_resource(kind)

    @property
    def score(self) -> Score:
        return self.resource(Score)

    @property
    def actions(self) -> dict[str, Action]:
        """Those that are on offer."""
        every = self.registry.all(Action).items()
        return {name: it for name, it in every if not it.needs or self.find(it.needs) is not None}

    def expect(self, action: str) -> None:
        """Only a notice, since a mod may listen for another that is not loaded."""
        if action not in self._expected:
            advice = suggest(action, self.registry.all(Action))
            notify(f"A system waits for the action {action!r}, which no mod adds. {advice}")
            self._expected.add(action)

    def send(self, command: Command) -> None:
        """Deliver a command in a pass of its own, so that quick presses keep their order."""
        if self.registry.get(Action, command.action).needs and command.action not in self.actions:
            raise CommandError(f"This mode has no '{command.action}'.")
        self.advance(0, [command])

    def press(self, action: str, **args: Any) -> None:
        """Tap a key, which takes one step."""
        self.send(Command(action, args))
        self.send(Command(action, released=True))
        self.advance(1)

    def advance(self, steps: int, commands: Sequence[Command] = ()) -> list[object]:
        """Deliver the commands, let so many steps pass, and return the events.

        Passes end on multiples of the clock's stride, so the result does not depend on how
        a caller divides the time. With no steps the systems run once and no time passes.
        """
        for command in commands:
            self.registry.get(Action, command.action)
        clock, end, logged = self.clock, self.clock.now + steps, len(self.log)
        with self.active():
            try:
                events = self._run_systems(end, commands)
            except CommandError:
                # A refused command changed nothing, and must not stop a replay.
                if not steps and sum(not command.released for command in commands) < 2:
                    del self.log[logged:]
                raise
            while clock.now < end:
                events += self._run_systems(end, ())
        if steps and end % clock.stride:
            self.breaks.append(end)
        self.opening = self.opening or events
        for event, listener in itertools.product(events, self.listeners):
            listener(event)
        return events

    def _run_systems(self, end: int, commands: Sequence[Command]) -> list[object]:
        clock = self.clock
        for command in commands:
            self.log.append((clock.now, command))
            (self.held.discard if command.released else self.held.add)(command.action)
        self.reached = min(clock.now + clock.stride - clock.now % clock.stride, end)
        esper.process(Tick(self, self.reached - clock.now, commands), self)
        clock.now = self.reached
        # Events stay for one more pass, for the systems that ran before they were emitted.
        del self.queue[: self._told]
        self.dropped, self._told = self.dropped + self._told, len(self.queue)
        return self.queue.copy()

    def close(self) -> None:
        """Delete the world, first closing each singleton that can be closed."""
        if self._name is not None:
            with self.active():
                values: tuple[object, ...] = esper.components_for_entity(resources.RESOURCES)
            for value in values:
                getattr(value, "close", lambda: None)()
            esper.delete_world(self._name)
            self._name = None

    @contextmanager
    def closed_on_error(self) -> Iterator[None]:
        with ExitStack() as cleanup:
            cleanup.callback(self.close)
            yield
            cleanup.pop_all()

    def __exit__(self, *_: object) -> None:
        self.close()
