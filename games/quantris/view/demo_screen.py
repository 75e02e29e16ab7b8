"""The bot playing by itself, with a line of commentary on each clear and measurement."""

from collections.abc import Callable, Sequence

from engine import Command, Lost, Won
from engine.circuit.analysis import bits
from engine.ecs import Action, World
from engine.gfx import Canvas
from engine.ui import Pointer, key_hints, widgets
from engine.ui.pace import Pacer
from games.quantris.content.modes import Mode
from games.quantris.model import Puzzle, State
from games.quantris.model.events import Cleared, Landed, Measured
from games.quantris.model.rules import Workbench
from games.quantris.tools import bot
from games.quantris.view.forge_screen import ForgeScreen
from games.quantris.view.layout import LOW_TRAY, Layout
from games.quantris.view.panels import draw_heading
from games.quantris.view.readout import name_wires, spell_chances
from games.quantris.view.sandbox_screen import SandboxScreen
from games.quantris.view.score_screen import draw_scores

# Three meters and most of a fourth round, so that the last picture shows a circuit.
LANDINGS = 41

_PACE = 9
_TOUR_RATE = 2
_TOUR = (
    *map(Command, ("up", "drop")),
    Command("shape", {"name": "pair"}),
    *map(Command, ("up", "drop", "drop", "down", "drop", "sample")),
)


class _OnShow(ForgeScreen):
    game, kept = "", False

    def __init__(self, world: World, say: Callable[[str], None]) -> None:
        super().__init__(world)
        self._say, self.actions = say, (Action("leave", ("ESCAPE",), "Leave the demo"),)

    def on_action(self, name: str) -> None:
        self.app.leave(self)

    def on_pointer(self, pointer: Pointer) -> None:
        """Nothing answers the mouse."""

    def hints(self) -> Sequence[widgets.Hint]:
        return key_hints(self.actions)


class Demo(_OnShow):
    tray = LOW_TRAY

    def __init__(self, world: World, say: Callable[[str], None]) -> None:
        super().__init__(world, say)
        puzzle = world.find(Puzzle)
        self._total = len(puzzle.tiles) if puzzle else LANDINGS
        self._moves = bot.play(world, self._total, _PACE)
        self._name = puzzle.name if puzzle else world.resource(Mode).title
        self.landings = 0
        say(f"Quantris: the bot plays {self._name}, seed {world.seed}.")

    @property
    def progress(self) -> float:
        return 1 if self.world.score.over else min(self.landings / self._total, 1)

    def hear(self, event: object) -> None:
        super().hear(event)
        if isinstance(event, Landed):
            self.landings += 1
        elif isinstance(event, Won | Lost) and event.reason:
            self._say(f"  {event.reason}")
        elif isinstance(event, Cleared):
            self._say(f"  Cleared {event.lines} line{'s' * (event.lines > 1)}: +{event.points}")
        elif isinstance(event, Measured) and self.forge:
            for trial in self.forge.behaviour.trials(self.world.resource(State).stack.circuit):
                self._say(f"  Input {trial.given}: wanted {trial.wanted}, found {trial.found}")
        elif isinstance(event, Measured):
            verdict = event.verdict
            ending = f"passed, +{event.points}" if verdict.passed else "failed"
            found = f"{name_wires(verdict)} read {spell_chances(verdict.chances)}"
            found += f" (wire {verdict.wire} first)" * (verdict.objective.size > 1)
            self._say(f"  Objective {verdict.objective.label}: {found}: {ending}")

    def run(self, steps: int) -> None:
        if self.progress == 1:
            return super().run(steps)
        next(self._moves, None)
        if self.progress == 1:
            self._say(f"Score {self.world.score.points:,}. The board:")
            self._say(str(self.world.resource(State).stack.circuit))
        return None

    def draw_header(self, canvas: Canvas, layout: Layout) -> None:
        draw_heading(canvas, layout, self._name, "The bot is playing.")
        draw_scores(canvas, layout.header, self.world)


class SandboxDemo(_OnShow, SandboxScreen):
    """The sandbox has no goal for the bot, so its demo builds a GHZ state and samples it."""

    def __init__(self, world: World, say: Callable[[str], None]) -> None:
        super().__init__(world, say)
        self._beat, self._beats = Pacer(), 0
        say("Quantris: the sandbox builds a GHZ state on four wires, and samples it.")

    @property
    def progress(self) -> float:
        return min(self._beats / len(_TOUR), 1)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        for _ in range(self._beat.due(seconds, _TOUR_RATE)):
            if self.progress < 1:
                self.tap(_TOUR[self._beats].action, **_TOUR[self._beats].args)
            self._beats += 1
            if self._beats == len(_TOUR):
                self._report()

    def _report(self) -> None:
        circuit, counts = (
            self.world.resource(State).stack.circuit,
            self.world.resource(Workbench).counts,
        )
        self._say(f"{circuit}\nOutcomes, wire 0 first:")
        for index, count in enumerate(() if counts is None else counts):
            if count:
                self._say(f"  {bits(index, circuit.wires)}: {count} shots")


def demo_of(world: World, say: Callable[[str], None]) -> Demo | SandboxDemo:
    return (SandboxDemo if world.find(Workbench) else Demo)(world, say)
