"""Playing the draft, and coming back to it."""

from collections.abc import Callable

from engine import EngineError
from engine.ecs import Action, Registry, Replay
from engine.files.levels import Level
from engine.gfx.theme import ACCENT
from engine.saves.settings import settings
from engine.ui import App, Item, Menu, Scene, widgets
from games.picoputt.model.components import Course, Options
from games.picoputt.model.workshop import Bench
from games.picoputt.session import open_world
from games.picoputt.view.editor.file_dialogs import error_page
from games.picoputt.view.narration import halves
from games.picoputt.view.play_screen import Organiser, PlayScreen
from games.picoputt.view.replay_screen import CourseReplay
from games.picoputt.view.solver_startup import start_solver
from games.picoputt.view.workshop.screen import WorkshopScreen

TEST = Action("test", ("T", "F5"), "Play-test, and come back")


class PlayTestScreen(PlayScreen):
    def on_action(self, name: str) -> None:
        if name == TEST.name:
            self.app.leave(self)
        else:
            super().on_action(name)

    def hints(self) -> list[widgets.Hint]:
        usual = [hint for hint in super().hints() if hint[0] != ["ESCAPE"]]
        return [(["T"], "Back to the editor"), *usual]


class BuildTestScreen(PlayTestScreen, WorkshopScreen):
    pass


class PlayTest(Organiser):
    """The organiser of a trial round. It records nothing."""

    def __init__(self, registry: Registry, backend: str, set_par: Callable[[float], None]) -> None:
        self._registry, self.backend, self._set_par = registry, backend, set_par

    def play(self, app: App, level: Level[Course]) -> None:
        self._start(app, lambda: self._trial(level))

    def _trial(self, level: Level[Course]) -> Scene:
        options = Options(measurement=settings().measurement)
        world = open_world(level, self._registry, self.backend, None, options)
        scene = (BuildTestScreen if world.find(Bench) else PlayTestScreen)(world, "PLAY-TEST", self)
        # First, so that a mod keeps the key if it wants it. Escape also comes back.
        scene.actions = (TEST, *scene.actions)
        return scene

    def watch(self, app: App, level: Level[Course], replay: Replay) -> None:
        def film() -> Scene:
            world = open_world(level, self._registry, self.backend, replay.seed, Options())
            return CourseReplay(world, "THE SOLVER'S ROUND").watch(replay)

        self._start(app, film)

    def _start(self, app: App, make: Callable[[], Scene]) -> None:
        # Nothing may escape from here, as that would end the program with the draft unsaved.
        def guarded() -> Scene:
            try:
                return make()
            except EngineError as error:
                return error_page("It cannot be played", error)

        app.push(start_solver(self.backend, guarded))

    def restart(self, play: PlayScreen) -> None:
        play.app.replace(play, self._trial(play.world.resource(Level)))

    def show_win(self, play: PlayScreen, score: float) -> None:
        def take_as_par() -> None:
            self._set_par(score)
            play.app.leave(play)

        items = [Item("Back to the editor", lambda: play.app.leave(play), "T")]
        if score > 0:
            items.append(Item(f"Set the par to {halves(score)}", take_as_par, "P"))
        items += [Item("Play again", play.restart, "R"), Item("Keep watching", key="ESCAPE")]
        words = f"Score {halves(score)}."
        play.app.push(Menu(play.verdict(score), items, words, ACCENT))
