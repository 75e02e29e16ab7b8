"""Replays: a game's commands and the steps at which they came, as JSON. They are only data."""

import base64
import json
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import FailFast
from pydantic import Field as Limits

from engine.ecs.commands import Command
from engine.ecs.entries import LoadedMod
from engine.ecs.field_types import LARGEST, Whole
from engine.ecs.registry import Registry
from engine.ecs.score import Score
from engine.ecs.tick import Streams
from engine.ecs.world import World
from engine.errors import CommandError, EngineError
from engine.notices import notify

FORMAT = 2
"""It adds `pictures`. A replay without any is still written as 1, which every release opens."""
MAX_PICTURE_BYTES = 20_000_000
# More than a day of either game.
_MAX_STEPS = 30_000_000
# No level's file is longer.
_MAX_SOURCE = 1_000_000
_TICKS_A_REPORT = 4

# There can be millions of these, so they are checked with no Python, and only to the first fault.
_Step = Annotated[int, Limits(ge=0, strict=True)]
_Outcome = Annotated[
    tuple[Annotated[float, Limits(ge=-LARGEST, le=LARGEST, strict=True)], ...], FailFast()
]


@dataclass(frozen=True)
class Cue:
    step: Whole
    action: str
    args: dict[str, Any] = field(default_factory=dict)
    released: bool = False


@dataclass(frozen=True, kw_only=True)
class Replay:
    format: int = 1
    game: str
    level: str
    """A bundled name, a path, or a mode."""
    source: Annotated[str, Limits(max_length=_MAX_SOURCE)] = ""
    """The level's own text, so that editing the level does not spoil the replay."""
    pictures: dict[str, str] = field(default_factory=dict)
    """The level's picture files in base64, by the names that it gives them."""
    options: dict[str, str | bool] = field(default_factory=dict)
    mods: dict[str, str] = field(default_factory=dict)
    """The version of each mod with code."""
    seed: Whole
    steps: Annotated[Whole, Limits(le=_MAX_STEPS)]
    """How long it lasts."""
    score: float
    won: bool | None = None
    outcomes: dict[str, Annotated[tuple[_Outcome, ...], FailFast()]] = field(default_factory=dict)
    """What chance decided, by stream. With them every back end follows the same path."""
    breaks: Annotated[tuple[_Step, ...], FailFast()] = ()
    """Where passes ended within a tick, as in slow motion. Only a mod's code can tell."""
    commands: Annotated[tuple[Cue, ...], FailFast()]

    def __post_init__(self) -> None:
        steps = [*(cue.step for cue in self.commands), self.steps]
        if steps != sorted(steps):
            raise ValueError("the commands' steps must rise, and end within `steps`")

    def ends_at(self, score: Score) -> bool:
        """Whether this is the result that it claims. An old replay says nothing of a win."""
        return score.points == self.score and self.won in (None, score.won)

    def to_json(self) -> str:
        """One command a line."""
        head = {key: value for key, value in vars(self).items() if value not in ("", {}, (), None)}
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
    pictures: Mapping[str, bytes] = field(default_factory=dict)


def record(world: World) -> Replay:
    """A world's game so far."""
    mods, origin = mods_of(world.registry), world.resource(Origin)
    pictures = _encoded(origin.pictures)
    return Replay(
        format=FORMAT if pictures else 1,
        game=origin.game,
        level=origin.level,
        source=origin.source,
        pictures=pictures,
        options=origin.options,
        mods=mods,
        seed=world.seed,
        steps=world.reached,
        score=world.score.points,
        won=world.score.won,
        outcomes={name: tuple(each) for name, each in world.resource(Streams).outcomes.items()},
        breaks=tuple(world.breaks) if mods else (),
        commands=cues_of(world),
    )


def _encoded(pictures: Mapping[str, bytes]) -> dict[str, str]:
    if sum(map(len, pictures.values())) > MAX_PICTURE_BYTES:
        notify(
            f"A replay holds at most {MAX_PICTURE_BYTES:,} bytes of pictures, "
            "so this one needs them to stay in its level's folder."
        )
        return {}
    return {name: base64.b64encode(content).decode() for name, content in pictures.items()}


class Playback:
    """Feeds a replay's commands and outcomes to a new world."""

    def __init__(
        self, replay: Replay, world: World, on_command: Callable[[], object] = lambda: None
    ) -> None:
        self.replay, self._world, self._on_command = replay, world, on_command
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
            self._on_command()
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


def result_words(points: float, won: bool | None) -> str:
    return f"a score of {points:.15g}" + (" and a win" if won else "")


def confirm(
    replay: Replay,
    world: World,
    differences: Sequence[str] = (),
    where: str = "",
    report: Callable[[int], object] = lambda _count: None,
) -> str:
    """Play a new world to the end and close it. It raises if the record claims another result.

    `differences` are what sets the round apart from others of its name, and `where` is what it
    was played on. `report` is told of each few steps or commands that have been played.
    """
    with world:
        playback = Playback(replay, world, lambda: report(1))
        playback.advance(0)
        while playback.left:
            playback.advance(steps := min(playback.left, _TICKS_A_REPORT * world.clock.per_tick))
            report(steps)
        if replay.won and not world.score.won:
            world.advance(0)  # On a GPU, a win trails by a pass.
        score, imposed = world.score, world.resource(Streams).imposed
    result = result_words(score.points, score.won)
    if not replay.ends_at(score):
        claim = result_words(replay.score, replay.won)
        raise EngineError(f"The replay claims {claim}, but it plays to {result}.")
    reasons = [*differences]
    if replay.mods:
        reasons.append(f"It was played with mods that hold code: {', '.join(replay.mods)}.")
    if imposed:
        reasons.append(
            f"Its seed does not give {imposed:,} of its recorded outcomes. They were edited, "
            "or drawn by another back end, processor or release."
        )
    if not reasons:
        return f"The replay is confirmed: {result}{where}."
    head = f"The replay plays to {result}{where}, as it claims, but the score is not comparable:"
    return "\n  ".join([head, *reasons])
