"""Going from hole to hole: the menus around play, the scores, and reloading a saved level."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine import Command, EngineError
from engine.ecs import record
from engine.files.levels import Level
from engine.files.watching import FileWatch
from engine.notices import notify, reported
from engine.saves.replays import keep_replay
from engine.saves.settings import settings
from engine.ui import App, Item, ModsPage, SettingsPage
from engine.ui.hand_in import hand_in_items
from engine.ui.sharing import share_item
from games.picoputt import levels
from games.picoputt.levels import course_of, is_puzzle, level_files, level_names, load_level
from games.picoputt.matches import Match, latest_match
from games.picoputt.model.components import Course, Options
from games.picoputt.plugin import registry
from games.picoputt.session import open_world
from games.picoputt.systems.strokes import club
from games.picoputt.view.menus.cards import Card
from games.picoputt.view.menus.hole_picker import HolePicker
from games.picoputt.view.menus.match_setup import MatchSetup
from games.picoputt.view.menus.notebook import Notebook
from games.picoputt.view.menus.scorecard import Scorecard
from games.picoputt.view.menus.win_card import WinCard
from games.picoputt.view.narration import halves
from games.picoputt.view.play_screen import Organiser, PlayScreen
from games.picoputt.view.records import TITLES, bests, courses, load_all, record_best
from games.picoputt.view.referee import Referee
from games.picoputt.view.replay_screen import CourseReplay
from games.picoputt.view.shares import shares_of
from games.picoputt.view.solver_startup import preferred_backend
from games.picoputt.view.workshop.screen import screen_for

_READING_SECONDS = 10.0
_GUEST = "shared level"


class Navigator(Organiser):
    offers_practice = True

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
        self._record = self._counts = False
        self._doorstep: str | Path | None = None
        self._help: dict[str, list[str]] = {}
        self._guest: Level[Course] | None = None
        self._to_beat: dict[str, float | None] = {}

    @property
    def _name(self) -> str:
        return str(self.level).lower()

    def _caption(self, mode: str) -> str:
        place = ""
        if self._name in (names := courses().get(course := course_of(self._name), [])):
            place = f"{TITLES[course].upper()} · {names.index(self._name) + 1} OF {len(names)}"
        if (target := self._to_beat.get(self._name)) is not None:
            place = f"SCORE TO BEAT: {halves(target)}"
        return " · ".join(filter(None, (place, mode)))

    def visit(self, level: Level[Course] | None, to_beat: float | None = None) -> PlayScreen:
        """Play what a link has brought: a level with no file, a score to beat, or both."""
        if level:
            self.level, self._guest = _GUEST, level
        self._to_beat[self._name] = to_beat
        return self.play()

    def _guest_at(self, level: str | Path | None) -> Level[Course] | None:
        return self._guest if level == _GUEST else None

    def play(self) -> PlayScreen:
        self.backend = preferred_backend(self._asked)
        level = (guest := self._guest_at(self.level)) or load_level(self.level, registry())
        name = self._name if guest or self._name in level_files(registry()) else ""
        # A building puzzle has undo and a free run anyway, so practice would only cost its medals.
        practice = self._practice and not is_puzzle(level)
        options = Options(practice, settings().measurement)
        world = open_world(level, registry(), self.backend, self._seed, options, name)
        self._playing = screen_for(world, self._caption("PRACTICE" if practice else ""), self)
        self._playing.caddie.recall(self._help.setdefault(self._name, []))
        self._watch.close()
        self._watch = FileWatch([] if guest else [level.document.file, *level.document.attached])
        if self.level == self._doorstep and not bests():
            self._offer_first_hole(self._playing)
        return self._playing

    def welcome(self) -> PlayScreen:
        """As `play`, with an offer of the first hole, or of going on from the last visit."""
        self._doorstep = self.level
        play, last = self.play(), latest_match()
        if last and not last[0].over:
            play.propose("Resume your round", lambda: self._resume_round(play))
        elif (best := bests()) and (name := self.first_unwon()) not in (*best, self._name):
            play.propose("Play your next hole", lambda: self.go(play.app, name))
        return play

    def _offer_first_hole(self, play: PlayScreen) -> None:
        first = level_names()[0]
        play.propose("New here? Start at hole 1", lambda: self.go(play.app, first), lasting=True)
        play.pace.waiting = _READING_SECONDS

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
        switches = {"ghost", "meters"} & {action.name for action in after.actions}
        kept = [Command(name) for name in sorted(switches) if getattr(options, name)]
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

    def first_unwon(self) -> str:
        names, best = [name for each in courses().values() for name in each], bests()
        return next((name for name in names if name not in best), names[0])

    def pick(self, app: App) -> None:
        app.push(HolePicker(self._name, lambda name: self.go(app, name)))

    def show_notebook(self, app: App) -> None:
        app.push(Notebook(self._name, lambda name: self.go(app, name)))

    def show_scorecard(self, app: App) -> None:
        course = course_of(self._name).replace(levels.EXTRA, "tour")
        holes, best = load_all(level_names(course)), bests()
        scores = {place: best[name] for place, name in enumerate(holes) if name in best}
        pars = [level.header.par or 0 for level in holes.values()]
        text = f"{len(scores)} of {len(holes)} holes won, outside practice."
        items = [Item("Back", key="ESCAPE")]
        app.push(Scorecard(TITLES[course], items, text, pars, [("Your best", scores)]))

    def _start_round(self, app: App, match: Match, path: Path | None) -> None:
        Referee(app, match, path, preferred_backend(self._asked)).go_on()

    def _resume_round(self, play: PlayScreen) -> None:
        # Read again, since the round may have been played on from the menu.
        play.offer = None
        if last := latest_match():
            self._start_round(play.app, *last)

    def set_up_round(self, app: App) -> None:
        app.push(MatchSetup(partial(self._start_round, app)))

    def edit(self, app: App, level: str | Path | None = None) -> None:
        # Not at the top, where every start would pay for it.
        from games.picoputt.view.editor.draft import Draft
        from games.picoputt.view.editor.editor_screen import Editor

        with reported():
            guest, rules = self._guest_at(level), registry()
            draft = Draft.copy_of(guest.document, rules) if guest else Draft.open(level, rules)
            app.push(Editor(draft, preferred_backend(self._asked)))

    def _sharing(self, play: PlayScreen) -> Item:
        return share_item(play.app, lambda: shares_of(play.world, self._name))

    def switch_practice(self, play: PlayScreen) -> None:
        self._practice = not self._practice
        self.go(play.app, self.level)

    def _show_solution(self, play: PlayScreen) -> None:
        play.caddie.note("bot_move")
        with reported():
            play.app.push(self.watch())

    def show_menu(self, play: PlayScreen) -> None:
        app = play.app
        practice = "Leave practice" if self._practice else "Practice, with a preview"
        items = [
            Item("Resume", key="ESCAPE"),
            Item("Restart", play.restart, "R"),
            Item("Choose a hole", lambda: self.pick(app), "L", stays=True),
            Item("Play a round", lambda: self.set_up_round(app), "P", stays=True),
            Item("Notebook", lambda: self.show_notebook(app), "N", stays=True),
            Item("Scorecard", lambda: self.show_scorecard(app), stays=True),
            Item("How to play", play.show_help, "H", stays=True),
            Item("Level editor", lambda: self.edit(app, self.level), "E"),
            self._sharing(play),
            Item("Settings", lambda: app.push(SettingsPage(play)), "S", stays=True),
            Item("Mods", lambda: app.push(ModsPage(registry)), stays=True),
            *hand_in_items(app, play.world.registry),
            Item("Quit" if app.scenes[0] is play else "Title screen", lambda: app.leave(play), "Q"),
        ]
        solution = Path(play.world.resource(Level).document.file).with_suffix(".json")
        if solution.exists() and not play.fault:
            items.insert(6, Item("Watch the solution", lambda: self._show_solution(play), "W"))
        if play.course.hints:
            items.insert(6, Item("Hint", play.caddie.show_hints, "B"))
        if not play.report:
            items.insert(6, Item(practice, lambda: self.switch_practice(play), "A"))
        app.push(Card(play.course.name, items, play.course.hint, columns=2))

    def record_win(self, play: PlayScreen) -> None:
        self._counts = self._name in level_files(play.world.registry) and not play.practice
        self._record = self._counts and record_best(self._name, play.world)

    def show_win(self, play: PlayScreen, score: float) -> None:
        app, course, names = play.app, play.course, list(level_files(registry()))
        items = [
            Item("Play again", play.restart, "R"),
            Item("Choose a hole", lambda: self.pick(app), "L", stays=True),
            self._sharing(play),
            Item("Keep building" if play.report else "Keep watching", key="ESCAPE"),
        ]
        if play.practice:
            items.insert(0, Item("Play for real", lambda: self.switch_practice(play), "A"))
        elif self._name in names[:-1]:
            following = names[names.index(self._name) + 1]
            onward = course_of(following)
            label = "Next hole" if onward == course_of(self._name) else TITLES[onward]
            items.insert(0, Item(label, lambda: self.go(app, following), "N"))
            if not play.report:
                play.propose(label, items[0].choose, lasting=True)
        against = "" if course.par is None else f" on par {halves(course.par)}"
        best = ", your best so far" if self._record else ""
        text = f"Score {halves(score)}{against}{best}. {play.world.score.reason}".strip()
        if (target := self._to_beat.get(self._name)) is not None and not play.practice:
            outcome = "beats" if score < target else "equals" if score == target else "misses"
            text += f" That {outcome} the link's {halves(target)}."
        if play.practice:
            text += " In practice, no medal is kept."
        note = "In your notebook" if self._counts else ""
        app.push(WinCard(play.verdict(score), items, text, course, score, note))
