"""The screen on which a recorded round plays itself."""

from collections.abc import Sequence

from engine import EngineError
from engine.ui import ReplayViewer
from games.picoputt.model.components import TURNS_PER_SECOND, Progress
from games.picoputt.model.events import Detected
from games.picoputt.systems.detectors import untimed_detectors
from games.picoputt.view.course_screen import CourseScreen
from games.picoputt.view.hud.rails import Button
from games.picoputt.view.narration import halves, narrate, verdict
from games.picoputt.view.viewing import VIEWING


class CourseReplay(ReplayViewer, CourseScreen):
    runs_on, own_actions = True, VIEWING

    def update(self, seconds: float) -> None:
        self.about = self.course.explanation
        super().update(seconds)
        # With nobody watching, a message on the screen would go unread.
        if self.fault and self.say:
            raise EngineError(self.fault)

    def hear(self, event: object) -> None:
        super().hear(event)
        turn = self.world.resource(Progress).turn
        with self.world.active():
            timed = isinstance(event, Detected) and event.detector not in untimed_detectors()
        if self.say and not timed and (line := narrate(event, turn, self.course.par)):
            self.say(f"{turn / TURNS_PER_SECOND:5.1f} s  {line}")

    def rails(self) -> tuple[Sequence[Button], Sequence[Button]]:
        left, right = super().rails()
        speed = [Button("faster", "+", "Faster"), Button("slower", "−", "Slower")]
        return [Button("leave", "✕", "Stop"), *left, Button("help", "?", "Help")], [*right, *speed]

    def message(self) -> str:
        if (score := self.world.score).won:
            return f"{verdict(score.points, self.course.par)} · Score {halves(score.points)}"
        return self.status if self.progress >= 1 or self.pace.speed > 1 else ""
