"""Going from hole to hole: the menus around play, and the scores."""

from collections.abc import Callable
from functools import cached_property

from engine import EngineError
from engine.core.levels import Level
from engine.core.world import World
from engine.shell.app import Scene
from engine.shell.loading import Loading
from engine.shell.menu import Item, Menu
from engine.shell.theme import ACCENT
from engine.wave.backends import choose_backend, load_backend
from games.picoputt.components import Course, Options
from games.picoputt.levels import LevelName, level_names, load_level, load_solution, solution_path
from games.picoputt.narration import halves, verdict
from games.picoputt.plugin import registry
from games.picoputt.session import open_world
from games.picoputt.view.picker import Picker
from games.picoputt.view.play import Play
from games.picoputt.view.scorecard import Scorecard
from games.picoputt.view.watch import Watch


class Tour:
    def __init__(
        self,
        level: LevelName = "classic",
        backend: str = "auto",
        seed: int | None = None,
        measurement: str = "joint",
        practice: bool = False,
    ) -> None:
        self.level, self.backend, self._seed = level, backend, seed
        self._measurement, self._practice = measurement, practice
        self._names = level_names()
        self._best: dict[int, float] = {}

    @cached_property
    def _levels(self) -> list[Level[Course]]:
        return [load_level(name, registry()) for name in self._names]

    @property
    def _index(self) -> int | None:
        name = str(self.level).lower()
        return self._names.index(name) if name in self._names else None

    def start(self, first: Callable[[], Scene]) -> Scene:
        """Lead up to a scene that needs the solver. OpenGL must be ready."""
        self.backend = choose_backend(self.backend)
        if self.backend != "cpu":
            return first()
        message = "Preparing the solver. The first run compiles it, which takes a few seconds."
        return Loading(message, lambda: load_backend("cpu"), lambda _: first())

    def open(self, seed: int | None, options: Options) -> World:
        self.backend = choose_backend(self.backend)
        return open_world(
            load_level(self.level, registry()), registry(), self.backend, seed, options
        )

    def caption(self, mode: str) -> str:
        place = "" if self._index is None else f"HOLE {self._index + 1} OF {len(self._names)}"
        return " · ".join(filter(None, (place, mode)))

    def play(self) -> Play:
        world = self.open(self._seed, Options(self._practice, self._measurement))
        return Play(world, self.caption("PRACTICE" * self._practice), self)

    def watch(self, say: Callable[[str], None] | None = None) -> Watch:
        replay = load_solution(self.level)
        return Watch(self.open(replay.seed, Options()), replay, self.caption("SOLUTION"), say)

    def _go(self, play: Play, level: LevelName) -> None:
        before, self.level = self.level, level
        try:
            successor = self.play()
        except EngineError as error:
            self.level = before
            play.notify(str(error))
        else:
            successor.instruments.on = play.instruments.on
            play.app.replace(play, successor)

    def _pick(self, play: Play) -> None:
        def go(index: int) -> None:
            self._go(play, self._names[index])

        play.app.push(Picker(self._levels, registry(), self._best, self._index or 0, go))

    def _show_scorecard(self, play: Play) -> None:
        play.app.push(Scorecard([level.header for level in self._levels], self._best))

    def _switch_practice(self, play: Play) -> None:
        self._practice = not self._practice
        self._go(play, self.level)

    def show_menu(self, play: Play) -> None:
        app = play.app
        items = [
            Item("Resume", key="ESCAPE"),
            Item("Restart", play.restart, "R"),
            Item("Choose a hole", lambda: self._pick(play), "L"),
            Item("Scorecard", lambda: self._show_scorecard(play), stays=True),
            Item(
                "Leave practice mode" if self._practice else "Practice mode",
                lambda: self._switch_practice(play),
            ),
            Item("How to play", play.show_help, "H", stays=True),
            Item(
                "Quit" if app.scenes[0] is play else "Leave picoputt", lambda: app.leave(play), "Q"
            ),
        ]
        if solution_path(self.level).exists():
            items.insert(4, Item("Watch the solution", lambda: app.push(self.watch()), "W"))
        app.push(Menu(play.course.name, items, play.course.hint))

    def record_win(self, play: Play, score: float) -> None:
        if self._index is not None and not play.practice:
            self._best[self._index] = min(score, self._best.get(self._index, score))

    def show_win(self, play: Play, score: float) -> None:
        course = play.course
        items = [
            Item("Play again", play.restart, "R"),
            Item("Keep watching", key="ESCAPE"),
            Item("Choose a hole", lambda: self._pick(play), "L"),
            Item("Scorecard", lambda: self._show_scorecard(play), stays=True),
        ]
        if self._index is not None and self._index + 1 < len(self._names):
            following = self._names[self._index + 1]
            items.insert(0, Item("Next hole", lambda: self._go(play, following), "N"))
        against = "" if course.par is None else f" on par {halves(course.par)}"
        text = f"Score {halves(score)}{against}.\n\n{course.explanation}".strip()
        play.app.push(Menu(verdict(score, course.par), items, text, ACCENT))
