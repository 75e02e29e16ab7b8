"""The bot playing by itself, with a line of commentary on each clear and measurement."""

from collections.abc import Callable

from engine import Command
from engine.circuit.analysis import bits
from engine.ecs.registry import Action
from engine.gfx.canvas import Canvas
from engine.gfx.theme import MUTED
from engine.ui import widgets
from engine.ui.app import Pacer, Pointer
from games.quantris.model.components import Score, State, Workbench
from games.quantris.model.events import Cleared, Landed, Measured
from games.quantris.session import Session
from games.quantris.tools import bot
from games.quantris.view.layout import Layout
from games.quantris.view.play_screen import BoardScreen
from games.quantris.view.readout import name_wires, spell_chances
from games.quantris.view.sandbox_screen import SandboxScreen
from games.quantris.view.score_screen import draw_scores

# Three meters and most of a fourth round, so that the last picture shows a circuit.
LANDINGS = 41

_PACE = 9
_ACTIONS = (Action("leave", ("ESCAPE",)),)
_KEYS: list[widgets.Hint] = [(["ESCAPE"], "Leave the demo")]
_TOUR_RATE = 2
_TOUR = (
    *map(Command, ("up", "drop")),
    Command("shape", {"name": "pair"}),
    *map(Command, ("up", "drop", "drop", "down", "drop", "sample")),
)


class Demo(BoardScreen):
    game = ""
    kept = False

    def __init__(self, session: Session, say: Callable[[str], None]) -> None:
        super().__init__(session)
        self.actions = _ACTIONS
        self._say, self._beat = say, Pacer()
        self._total = len(session.puzzle.tiles) if session.puzzle else LANDINGS
        self._moves = bot.play(session, self._total, _PACE)
        self._name = session.puzzle.name if session.puzzle else session.mode.title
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

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        box = layout.header
        x = box.x + canvas.text(self._name, (box.x, box.centre[1]), 22, bold=True, width=420)
        canvas.text("The bot is playing.", (x + 24, box.centre[1] + 1), 14, MUTED)
        draw_scores(canvas, box, self.session)

    def keys(self) -> list[widgets.Hint]:
        return _KEYS


class SandboxDemo(SandboxScreen):
    """The sandbox has no goal for the bot, so its demo builds a GHZ state and samples it."""

    game = ""
    kept = False

    def __init__(self, session: Session, say: Callable[[str], None]) -> None:
        super().__init__(session)
        self.actions = _ACTIONS
        self._say, self._beat, self._beats = say, Pacer(), 0
        say("Quantris: the sandbox builds a GHZ state on four wires, and samples it.")

    @property
    def progress(self) -> float:
        return min(self._beats / len(_TOUR), 1)

    def on_action(self, name: str) -> None:
        self.app.leave(self)

    def on_pointer(self, pointer: Pointer) -> None:
        """The palette is only on show."""

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for _ in range(self._beat.due(seconds, _TOUR_RATE)):
            if self.progress < 1:
                self.tap(_TOUR[self._beats].action, **_TOUR[self._beats].args)
            self._beats += 1
            if self._beats == len(_TOUR):
                self._report()

    def _report(self) -> None:
        circuit, counts = self.session.get(State).stack.circuit, self.session.get(Workbench).counts
        self._say(str(circuit))
        for index, count in enumerate(() if counts is None else counts):
            if count:
                self._say(f"  {bits(index, circuit.wires)}: {count} shots")

    def keys(self) -> list[widgets.Hint]:
        return _KEYS


def demo_of(session: Session, say: Callable[[str], None]) -> Demo | SandboxDemo:
    return (SandboxDemo if session.find(Workbench) else Demo)(session, say)
