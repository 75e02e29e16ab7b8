"""Replays: a game's commands and the steps at which they came, as JSON. They are only data."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from engine.core.commands import Command
from engine.core.documents import Document, read_text
from engine.core.errors import FileError, Problem
from engine.core.schema import build, check_format
from engine.core.values import Whole
from engine.core.world import World

FORMAT = 1
_MAX_BYTES = 50_000_000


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
    seed: Whole
    steps: Whole
    """How long it lasts."""
    score: float
    commands: tuple[Cue, ...]

    def __post_init__(self) -> None:
        steps = [*(cue.step for cue in self.commands), self.steps]
        if steps != sorted(steps):
            raise ValueError("the commands' steps must rise, and end within `steps`")

    def to_json(self) -> str:
        """One command a line."""
        head = asdict(self)
        cues = [
            json.dumps({key: value for key, value in cue.items() if value or key == "step"})
            for cue in head.pop("commands")
        ]
        return json.dumps(head)[:-1] + ', "commands": [\n' + ",\n".join(cues) + "\n]}\n"


def cues_of(world: World) -> tuple[Cue, ...]:
    return tuple(Cue(step, each.action, dict(each.args), each.released) for step, each in world.log)


def read_replay(path: Path) -> Replay:
    try:
        data = json.loads(read_text(path, _MAX_BYTES))
    except (ValueError, RecursionError) as error:
        cause = f"is not a replay: {getattr(error, 'msg', 'it is not plain JSON')}."
        raise FileError(Problem(str(path), cause, getattr(error, "lineno", None))) from None
    document = Document(str(path), "", data if isinstance(data, dict) else {})
    check_format(document, FORMAT)
    return build(Replay, data, document)


class Playback:
    """Feeds a replay's commands to a new world at their steps."""

    def __init__(self, replay: Replay, world: World) -> None:
        self.replay, self._world = replay, world
        self._next = 0

    @property
    def progress(self) -> float:
        if self._next < len(self.replay.commands):
            return self._world.clock.now / (self.replay.steps + 1)
        return min((self._world.clock.now + 1) / (self.replay.steps + 1), 1.0)

    def advance(self, steps: int) -> list[object]:
        """Let so many steps pass, even beyond the replay's end, and return the events."""
        world, cues = self._world, self.replay.commands
        end = world.clock.now + steps
        events: list[object] = []
        while self._next < len(cues) and (cue := cues[self._next]).step <= end:
            if cue.step > world.clock.now:
                events += world.advance(cue.step - world.clock.now)
            events += world.advance(0, [Command(cue.action, cue.args, cue.released)])
            self._next += 1
        if end > world.clock.now:
            events += world.advance(end - world.clock.now)
        return events
