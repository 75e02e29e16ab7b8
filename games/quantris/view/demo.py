"""The bot playing by itself, with a line of commentary on each clear and measurement."""

from collections.abc import Callable

from engine import CommandError
from engine.core.registry import Action
from engine.shell import widgets
from engine.shell.app import Pacer
from engine.shell.canvas import Canvas
from engine.shell.theme import MUTED
from games.quantris import pilot
from games.quantris.components import Round, Score, State
from games.quantris.events import Cleared, Landed, Measured
from games.quantris.readout import name_wires, spell_chances
from games.quantris.session import Session
from games.quantris.view.layout import Layout
from games.quantris.view.play import Play
from games.quantris.view.race import draw_scores

# Three meters and most of a fourth round, so that the last picture shows a circuit.
LANDINGS = 41

_PACE = 9
_CURTAIN_SECONDS = 4


class Demo(Play):
    def __init__(self, session: Session, say: Callable[[str], None]) -> None:
        if not session.get(Round).objective:
            session.close()
            raise CommandError(
                f"The {session.mode.name} mode has no objective for the bot to play."
            )
        super().__init__(session)
        self.actions = (Action("leave", ("ESCAPE",)),)
        self._say, self._beat = say, Pacer()
        self._total = len(session.puzzle.tiles) if session.puzzle else LANDINGS
        self._moves = pilot.play(session, self._total, _PACE)
        self._name = session.puzzle.name if session.puzzle else session.mode.title
        self._ended_for = 0.0
        self.landings = 0
        session.listeners.append(self._comment)
        say(f"Quantris: the bot plays {self._name}, seed {session.world.seed}.")

    @property
    def progress(self) -> float:
        return 1 if self.session.over else min(self.landings / self._total, 1)

    def _comment(self, event: object) -> None:
        if isinstance(event, Landed):
            self.landings += 1
        elif isinstance(event, Cleared):
            self._say(f"  Cleared {event.lines} line{'s' * (event.lines > 1)}: +{event.points}")
        elif isinstance(event, Measured):
            verdict = event.verdict
            ending = f"passed, +{event.points}" if verdict.passed else "failed"
            found = f"{name_wires(verdict)} read {spell_chances(verdict.chances)}"
            self._say(f"  Objective {verdict.objective.label}: {found}: {ending}")

    def on_action(self, name: str) -> None:
        self.app.leave(self)

    def update(self, seconds: float) -> None:
        self.table.update(seconds)
        for _ in range(self._beat.due(seconds)):
            if self.progress < 1:
                next(self._moves, None)
                if self.progress == 1:
                    self._say(f"Score {self.session.get(Score).points:,}. The board:")
                    self._say(str(self.session.get(State).stack.circuit))
            else:
                self.session.advance(1)
        self._ended_for += seconds * (self.progress == 1)
        if self._ended_for > _CURTAIN_SECONDS:
            self.app.leave(self)

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        box = layout.header
        x = box.x + canvas.text(self._name, (box.x, box.centre[1]), 22, bold=True, width=420)
        canvas.text("The bot is playing.", (x + 24, box.centre[1] + 1), 14, MUTED)
        draw_scores(canvas, box, self.session)

    def keys(self) -> list[widgets.Hint]:
        return [(["ESCAPE"], "Leave the demo")]
