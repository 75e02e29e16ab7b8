"""The bot playing by itself, with a line of commentary on each clear and measurement."""

from collections.abc import Callable, Sequence

from engine import Lost, Won
from engine.ecs import Action, World
from engine.gfx import Canvas
from engine.notices import counted
from engine.ui import Pointer, key_hints, widgets
from games.quantris.content.modes import Mode
from games.quantris.model import Puzzle, State
from games.quantris.model.arcade import Chained, Reactive, Sampled
from games.quantris.model.events import Cleared, Landed, Measured
from games.quantris.model.versus import ErrorsLanded, ErrorsSent, Opponent
from games.quantris.tools import bot
from games.quantris.view.arcade.screen import ArcadeScreen
from games.quantris.view.arcade.versus_screen import VersusScreen
from games.quantris.view.layout import LOW_TRAY, Layout
from games.quantris.view.panels import draw_heading
from games.quantris.view.puzzles.forge_screen import ForgeScreen
from games.quantris.view.readout import name_wires, percent, spell_chances
from games.quantris.view.score_screen import draw_scores

# Three meters and most of a fourth round, so that the last picture shows a circuit.
LANDINGS = 41

_PACE = 9


class Demo(ForgeScreen):
    game, kept = "", False
    tray = LOW_TRAY

    def __init__(self, world: World, say: Callable[[str], None]) -> None:
        super().__init__(world)
        self._say, self.actions = say, (Action("leave", ("ESCAPE",), "Leave the demo"),)
        puzzle = world.find(Puzzle)
        self._total = len(puzzle.tiles) if puzzle else LANDINGS
        self._moves = bot.play(world, self._total, _PACE)
        self._name = puzzle.name if puzzle else world.resource(Mode).title
        self.landings = 0
        say(f"Quantris: the bot plays {self._name}, seed {world.seed}.")

    def on_action(self, name: str) -> None:
        self.app.leave(self)

    def on_pointer(self, pointer: Pointer) -> None:
        """Nothing answers the mouse."""

    def hints(self) -> Sequence[widgets.Hint]:
        return key_hints(self.actions)

    @property
    def progress(self) -> float:
        return 1 if self.world.score.over else min(self.landings / self._total, 1)

    def hear(self, event: object) -> None:
        super().hear(event)
        if isinstance(event, Landed):
            self.landings += 1
        elif isinstance(event, Won | Lost) and event.reason:
            self._say(f"  {event.reason}")
        self.narrate(event)

    def narrate(self, event: object) -> None:
        if isinstance(event, Cleared):
            self._say(f"  Cleared {counted(event.lines, 'line')}: +{event.points}")
        elif isinstance(event, Measured) and self.forge:
            for trial in self.forge.behaviour.trials(self.world.resource(State).stack.circuit):
                self._say(f"  Input {trial.given}: wanted {trial.wanted}, found {trial.found}")
        elif isinstance(event, Measured):
            verdict = event.verdict
            ending = f"passed, +{event.points}" if verdict.passed else "failed"
            found = f"{name_wires(verdict)} read {spell_chances(verdict.chances)}"
            if verdict.objective.size > 1:
                found += f" (wire {verdict.wire} first)"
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


class ArcadeDemo(Demo, ArcadeScreen):
    def narrate(self, event: object) -> None:
        if isinstance(event, Chained):
            identities = ", ".join(each.identity for each in event.reactions)
            self._say(f"{'  ' * event.link}{identities}: +{event.points}")
        elif isinstance(event, Sampled):
            ending = f"a hit, +{event.points}" if event.hit else "a miss"
            self._say(
                f"  The meter read {event.outcome} at odds of {percent(event.chance)}: {ending}"
            )
        elif isinstance(event, ErrorsSent):
            self._say(f"  Errors sent: {event.count}, and parried: {event.parried}")
        elif isinstance(event, ErrorsLanded):
            self._say(f"  Errors landed: {len(event.blocks)}")


class VersusDemo(ArcadeDemo, VersusScreen):
    pass


def demo_of(world: World, say: Callable[[str], None]) -> Demo:
    if world.find(Reactive):
        return (VersusDemo if world.find(Opponent) else ArcadeDemo)(world, say)
    return Demo(world, say)
