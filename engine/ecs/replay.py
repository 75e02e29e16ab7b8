"""Replays: a game's commands and the steps at which they came, as JSON. They are only data."""

import json
from collections import deque
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any

from pydantic import Field as Limits

from engine.ecs.commands import Command
from engine.ecs.registry import LoadedMod, Registry
from engine.ecs.tick import Streams
from engine.ecs.values import Number, Whole
from engine.ecs.world import World
from engine.errors import CommandError, EngineError

FORMAT = 1
# More than a day of either game.
_MAX_STEPS = 30_000_000


@dataclass(frozen=True)
class Cue:
    step: Whole
    action: str
    args: dict[str, Any] = field(default_factory=dict)
    released: bool = False


@dataclass(frozen=True, kw_only=True)
class Replay:
    format: int = FORMAT
    game: str
    level: str
    """A bundled name, a path, or a mode."""
    source: str = ""
    """The level's own text, so that editing the level does not spoil the replay."""
    options: dict[str, str | bool] = field(default_factory=dict)
    mods: dict[str, str] = field(default_factory=dict)
    """The version of each mod with code."""
    seed: Whole
    steps: Annotated[Whole, Limits(le=_MAX_STEPS)]
    """How long it lasts."""
    score: float
    won: bool | None = None
    outcomes: dict[str, tuple[tuple[Number, ...], ...]] = field(default_factory=dict)
    """What chance decided, by stream. With them every back end follows the same path."""
    breaks: tuple[Whole, ...] = ()
    """Where passes ended within a tick, as in slow motion. Only a mod's code can tell."""
    commands: tuple[Cue, ...]

    def __post_init__(self) -> None:
        steps = [*(cue.step for cue in self.commands), self.steps]
        if steps != sorted(steps):
            raise ValueError("the commands' steps must rise, and end within `steps`")

    def to_json(self) -> str:
        """One command a line."""
        head = {
            key: value for key, value in asdict(self).items() if value not in ("", {}, (), None)
        }
        head.pop("commands", None)
        cues = [
            json.dumps({key: value for key, value in vars(cue).items() if value or key == "step"})
            for cue in self.commands
        ]
        return json.dumps(head)[:-1] + ', "commands": [\n' + ",\n".join(cues) + "\n]}\n"


def cues_of(world: World) -> tuple[Cue, ...]:
    return tuple(Cue(step, each.action, dict(each.args), each.released) for step, each in world.log)


def mods_of(registry: Registry) -> dict[str, str]:
    return {mod.name: mod.version for mod in registry.all(LoadedMod).values() if mod.has_code}


@dataclass(frozen=True)
class Origin:
    """What a world was opened from, as a replay gives it."""

    game: str
    level: str
    source: str
    options: dict[str, str | bool]


def record(world: World) -> Replay:
    """A world's game so far."""
    mods = mods_of(world.registry)
    return Replay(
        **vars(world.resource(Origin)),
        mods=mods,
        seed=world.seed,
        steps=world.reached,
        score=world.score.points,
        won=world.score.won,
        outcomes={name: tuple(each) for name, each in world.resource(Streams).outcomes.items()},
        breaks=tuple(world.breaks) if mods else (),
        commands=cues_of(world),
    )


class Playback:
    """Feeds a replay's commands and outcomes to a new world."""

    def __init__(self, replay: Replay, world: World) -> None:
        self.replay, self._world = replay, world
        self._next = self._now = 0
        self._breaks = deque(sorted(replay.breaks))
        world.resource(Streams).script = {
            name: deque(each) for name, each in replay.outcomes.items()
        }

    @property
    def left(self) -> int:
        return max(self.replay.steps - self._now, 0)

    @property
    def progress(self) -> float:
        done = self._next == len(self.replay.commands)
        return min((self._now + done) / (self.replay.steps + 1), 1.0)

    def advance(self, steps: int) -> list[object]:
        """Let so many steps pass, even beyond the replay's end, and return the events."""
        world, cues = self._world, self.replay.commands
        self._now = end = self._now + steps
        events: list[object] = []
        while self._next < len(cues) and (cue := cues[self._next]).step <= end:
            events += self._run_to(cue.step)
            self._next += 1
            try:
                events += world.advance(0, [Command(cue.action, cue.args, cue.released)])
            except CommandError as error:
                raise CommandError(
                    f"The replay's command {self._next} is refused: {error}"
                ) from None
        if self.replay.mods and end != self.replay.steps:
            # Watching slowly must not cut the passes where the recording did not.
            events += self._run_to(end, only_breaks=True)
            end -= end % world.clock.stride
        return events + self._run_to(end)

    def _run_to(self, step: int, *, only_breaks: bool = False) -> list[object]:
        stops = []
        while self._breaks and self._breaks[0] <= step:
            stops.append(self._breaks.popleft())
        events: list[object] = []
        for stop in stops if only_breaks else (*stops, step):
            if stop > self._world.clock.now:
                events += self._world.advance(stop - self._world.clock.now)
        return events


def confirm(replay: Replay, world: World) -> str:
    """Play a new world to the end and close it. It raises if the record claims another result."""
    with world:
        Playback(replay, world).advance(replay.steps)
        if replay.won and not world.score.won:
            world.advance(0)  # On a GPU, a win trails by a pass.
        points, won = world.score.points, world.score.won
    result = f"a score of {points:g}{' and a win' * won}"
    if points != replay.score or replay.won not in (None, won):
        claim = f"a score of {replay.score:g}{' and a win' * bool(replay.won)}"
        raise EngineError(f"The replay claims {claim}, but it plays to {result}.")
    return f"The replay is confirmed: {result}."
