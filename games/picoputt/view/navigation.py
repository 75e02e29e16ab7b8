"""Going from hole to hole: the menus around play, the scores, and reloading a saved level."""

from collections.abc import Callable
from pathlib import Path

from engine import Command, EngineError
from engine.ecs import record
from engine.files.levels import Level
from engine.files.watching import FileWatch
from engine.gfx.theme import ACCENT
from engine.notices import notify
from engine.saves.replays import keep_replay
from engine.saves.scores import best_scores, record_score, score_name
from engine.saves.settings import settings
from engine.ui import App, Item, Menu, ModsPage, Scene, SettingsPage
from games.picoputt import levels
from games.picoputt.levels import level_files, level_names, load_level
from games.picoputt.model.components import Options
from games.picoputt.plugin import registry
from games.picoputt.session import GAME, open_world
from games.picoputt.systems.strokes import club
from games.picoputt.view.editor.draft import Draft
from games.picoputt.view.editor.editor_screen import Editor
from games.picoputt.view.hole_picker import HolePicker
from games.picoputt.view.narration import halves, verdict
from games.picoputt.view.play_screen import Organiser, PlayScreen
from games.picoputt.view.replay_screen import CourseReplay
from games.picoputt.view.scorecard import Scorecard
from games.picoputt.view.solver_startup import preferred_backend


def _open(app: App, make: Callable[[], Scene]) -> None:
    try:
        app.push(make())
    except EngineError as error:
        notify(str(error))


class Navigator(Organiser):
    def __init__(
        self,
        level: str | Path = "classic",
        backend: str | None = None,
        seed: int | None = None,
        practice: bool = False,
    ) -> None:
        self.level, self._asked, self._seed, self._practice = level, backend, seed, practice
        self.backend = "auto"
        self._playing: PlayScreen | None = None
        self._watch = FileWatch(())
        self._record = False

    @property
    def _name(self) -> str:
        return str(self.level).lower()

    def _caption(self, mode: str) -> str:
        course = level_names()
        number = course.index(self._name) + 1 if self._name in course else 0
        place = f"HOLE {number} OF {len(course)}" * bool(number)
        return " · ".join(filter(None, (place, mode)))

    def play(self) -> PlayScreen:
        self.backend = preferred_backend(self._asked)
        level = load_level(self.level, registry())
        name = self._name if self._name in level_files(registry()) else ""
        options = Options(self._practice, settings().measurement)
        world = open_world(level, registry(), self.backend, self._seed, options, name)
        self._playing = PlayScreen(world, self._caption("PRACTICE" * self._practice), self)
        self._watch.close()
        self._watch = FileWatch([level.document.file, *level.document.attached])
        return self._playing

    def watch(self, say: Callable[[str], None] | None = None) -> CourseReplay:
        level, replay = load_level(self.level, registry()), levels.load_solution(self.level)
        backend = preferred_backend(self._asked)
        world = open_world(level, registry(), backend, replay.seed, Options())
        return CourseReplay(world, self._caption("SOLUTION")).watch(replay, say)

    def _reopen(self, app: App) -> None:
        """Start a new round, with the instruments and the club as they were."""
        before, after = self._playing, self.play()
        if before not in app.scenes or before is None:
            app.push(after)
            return
        options = before.world.resource(Options)
        kept = [Command(name) for name in ("ghost", "meters") if getattr(options, name)]
        if before.course.size == after.course.size:
            with before.world.active():
                kept.append(Command("club", {"radius": club().radius}))
        for command in kept:
            after.world.advance(0, [command])
        after.instruments.on, after.taught = before.instruments.on, before.taught
        app.replace(before, after)

    def go(self, app: App, level: str | Path) -> None:
        before, self.level = self.level, level
        try:
            self._reopen(app)
        except EngineError as error:
            self.level = before
            notify(str(error))

    def restart(self, play: PlayScreen) -> None:
        # Each attempt is a round of its own, with its own replay and its own luck.
        self._seed = None if self._seed is None else self._seed + 1
        self.go(play.app, self.level)

    def tend(self, play: PlayScreen, seconds: float) -> None:
        self._watch.poll(seconds, lambda: self._reopen(play.app))

    def finish(self, play: PlayScreen) -> None:
        keep_replay(record(play.world), worth_it=play.struck)
        if play is self._playing:
            self._watch.close()

    def _best(self, names: list[str]) -> dict[int, float]:
        scores = best_scores(GAME)
        keys = (score_name(name, registry()) for name in names)
        return {index: scores[key] for index, key in enumerate(keys) if key in scores}

    def first_unwon(self) -> str:
        names = level_names()
        best = self._best(names)
        return next((name for index, name in enumerate(names) if index not in best), names[0])

    def pick(self, app: App) -> None:
        holes = levels.readable_levels(registry())
        names = list(holes)
        selected = names.index(self._name) if self._name in names else 0
        best, play = self._best(names), lambda index: self.go(app, names[index])
        app.push(HolePicker([*holes.values()], registry(), best, selected, play))

    def show_scorecard(self, app: App) -> None:
        holes = [load_level(name, registry()).header for name in level_names()]
        app.push(Scorecard(holes, self._best(level_names())))

    def edit(self, app: App, level: str | Path | None = None) -> None:
        _open(app, lambda: Editor(Draft.open(level, registry()), preferred_backend(self._asked)))

    def _switch_practice(self, app: App) -> None:
        self._practice = not self._practice
        self.go(app, self.level)

    def show_menu(self, play: PlayScreen) -> None:
        app = play.app
        practice = "Leave practice mode" if self._practice else "Practice mode"
        items = [
            Item("Resume", key="ESCAPE"),
            Item("Restart", play.restart, "R"),
            Item("Choose a hole", lambda: self.pick(app), "L", stays=True),
            Item("Scorecard", lambda: self.show_scorecard(app), stays=True),
            Item(practice, lambda: self._switch_practice(app)),
            Item("Level editor", lambda: self.edit(app, self.level), "E"),
            Item("Settings", lambda: app.push(SettingsPage(play)), "S", stays=True),
            Item("Mods", lambda: app.push(ModsPage(registry)), stays=True),
            Item("How to play", play.show_help, "H", stays=True),
            Item("Quit" if app.scenes[0] is play else "Title screen", lambda: app.leave(play), "Q"),
        ]
        solution = Path(play.world.resource(Level).document.file).with_suffix(".json")
        if solution.exists() and not play.fault:
            items.insert(4, Item("Watch the solution", lambda: _open(app, self.watch), "W"))
        app.push(Menu(play.course.name, items, play.course.hint))

    def record_win(self, play: PlayScreen) -> None:
        rules = play.world.registry
        counts = self._name in level_files(rules) and not play.practice
        name = score_name(self._name, rules)
        self._record = counts and record_score(name, record(play.world), lowest=True)

    def show_win(self, play: PlayScreen, score: float) -> None:
        app, course, names = play.app, play.course, list(level_files(registry()))
        items = [
            Item("Play again", play.restart, "R"),
            Item("Keep watching", key="ESCAPE"),
            Item("Choose a hole", lambda: self.pick(app), "L", stays=True),
            Item("Scorecard", lambda: self.show_scorecard(app), stays=True),
        ]
        if self._name in names[:-1]:
            following = names[names.index(self._name) + 1]
            items.insert(0, Item("Next hole", lambda: self.go(app, following), "N"))
        against = "" if course.par is None else f" on par {halves(course.par)}"
        best = ", your best so far" * self._record
        text = f"Score {halves(score)}{against}{best}. {play.world.score.reason}".strip()
        text = f"{text}\n\n{course.explanation}".strip()
        app.push(Menu(verdict(score, course.par), items, text, ACCENT))
