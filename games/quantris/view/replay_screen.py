"""The screen on which a recorded game plays itself."""

from collections.abc import Callable

from engine.ecs.registry import Action
from engine.ecs.replay import Playback, Replay
from engine.ecs.tick import TICKS_PER_SECOND
from engine.gfx.canvas import Canvas
from engine.gfx.theme import MUTED
from engine.ui import widgets
from games.quantris.model.components import Score
from games.quantris.session import Session
from games.quantris.view.layout import Layout
from games.quantris.view.play_screen import BoardScreen
from games.quantris.view.score_screen import draw_scores

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)


class BoardReplay(BoardScreen):
    game = ""
    kept = False

    def __init__(self, session: Session, replay: Replay, say: Callable[[str], None]) -> None:
        super().__init__(session)
        self.actions = (
            Action("stop", ("P", "SPACE", "ENTER")),
            Action("slower", ("LEFT",)),
            Action("faster", ("RIGHT",)),
            Action("leave", ("ESCAPE",)),
        )
        self._playback, self._say = Playback(replay, session.world), say
        self._speed, self._stopped = _SPEEDS.index(1), False

    @property
    def progress(self) -> float:
        return self._playback.progress

    def on_action(self, name: str) -> None:
        if name == "leave":
            self.app.leave(self)
        elif name == "stop":
            self._stopped = not self._stopped
        else:
            self._speed = min(
                max(self._speed + (1 if name == "faster" else -1), 0), len(_SPEEDS) - 1
            )

    def on_blur(self) -> None:
        self._stopped = True

    def update(self, seconds: float) -> None:
        self.table.update(seconds)
        if self.progress < 1 and not self._stopped:
            due = self._pacer.due(seconds, TICKS_PER_SECOND * _SPEEDS[self._speed])
            self.session.tell(self._playback.advance(min(due, self._playback.left)))
            if self.progress == 1:
                self._say(f"The replay ends with a score of {self.session.get(Score).points:,}.")

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        box, y = layout.header, layout.header.centre[1]
        x = box.x + canvas.text("Replay", (box.x, y), 22, bold=True) + 24
        state = "Paused" if self._stopped else f"Speed {_SPEEDS[self._speed]:g}×"
        words = "It has ended." if self.progress == 1 else f"{state} · {self.progress:.0%}"
        canvas.text(words, (x, y + 1), 14, MUTED)
        draw_scores(canvas, box, self.session)

    def keys(self) -> list[widgets.Hint]:
        return [(["P"], "Pause"), (["LEFT", "RIGHT"], "Speed"), (["ESCAPE"], "Leave")]
