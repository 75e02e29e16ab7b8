"""The screen on which a recorded round plays itself."""

from collections.abc import Callable, Sequence

import esper

from engine import EngineError, resource
from engine.ecs.registry import Action
from engine.ecs.replay import Playback, Replay
from engine.ecs.world import World
from engine.ui import widgets
from engine.ui.help_page import HELP, Help, key_hints
from games.picoputt.content.detectors import Detector
from games.picoputt.model.components import Progress
from games.picoputt.model.events import Detected
from games.picoputt.view.course_screen import VIEWING, CourseScreen
from games.picoputt.view.narration import halves, narrate, verdict


class CourseReplay(CourseScreen):
    actions = (*VIEWING, Action("leave", ("ESCAPE",), "Stop watching"), HELP)

    def __init__(
        self, world: World, replay: Replay, caption: str, say: Callable[[str], None] | None = None
    ) -> None:
        super().__init__(world, caption)
        self._playback, self._say = Playback(replay, world), say

    @property
    def progress(self) -> float:
        return self._playback.progress

    def run(self, turns: int) -> list[object]:
        return self._playback.advance(turns)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        # With nobody watching, a message on the screen would go unread.
        if self.fault and self._say:
            raise EngineError(self.fault)

    def react(self, events: list[object]) -> None:
        super().react(events)
        if self._say:
            with self.world.active():
                told = [event for event in events if not _from_timer(event)]
                for line in narrate(told, resource(Progress).turn, self.course.par):
                    self._say(line)

    def on_action(self, name: str) -> None:
        if name == "leave":
            self.app.pop()
        elif name == "help":
            self.app.push(
                Help("Watching a round", self.course.explanation, key_hints(self.actions))
            )
        else:
            super().on_action(name)

    def hints(self) -> Sequence[widgets.Hint]:
        return [
            (["P"], "Pause"),
            (["TAB"], "Fast-forward"),
            (["S"], "Slow motion"),
            (["C"], "Phase"),
            (["ESCAPE"], "Stop watching"),
            (["H"], "Help"),
        ]

    def message(self) -> str:
        progress = resource(Progress)
        if progress.won:
            return f"{verdict(progress.score, self.course.par)} · Score {halves(progress.score)}"
        return "The recording has ended." if self.progress >= 1 else ""


def _from_timer(event: object) -> bool:
    if not isinstance(event, Detected):
        return False
    return esper.component_for_entity(event.detector, Detector).every is not None
