"""Running a round of several holes: turns, the card, the ending, and taking it up again."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from engine.ecs import Replay, World, record
from engine.ecs.replay import Playback, mods_of
from engine.files.levels import Level
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT
from engine.notices import notify, reported
from engine.saves.replays import keep_replay
from engine.saves.settings import settings
from engine.ui import App, Chooser, Item, SettingsPage, widgets
from engine.ui.pace import BUDGET_SECONDS
from engine.wave.measurement import RULES
from games.picoputt.levels import load_level
from games.picoputt.matches import Match, save_match
from games.picoputt.model.components import TURNS_PER_TICK, Course, Options
from games.picoputt.plugin import registry
from games.picoputt.session import open_world
from games.picoputt.view.hud.effects import draw_confetti
from games.picoputt.view.menus.cards import Card
from games.picoputt.view.menus.scorecard import Scorecard
from games.picoputt.view.menus.win_card import WinCard
from games.picoputt.view.narration import halves, result
from games.picoputt.view.play_screen import Organiser, PlayScreen
from games.picoputt.view.records import record_best


def _card_of(match: Match) -> tuple[Sequence[float], list[tuple[str, dict[int, float]]]]:
    return match.pars, [(it, dict(enumerate(match.card(n)))) for n, it in enumerate(match.players)]


class Ending(Scorecard):
    overlay = False

    def __init__(self, match: Match, again: Callable[[], object]) -> None:
        title, text = result(match)
        items = [Item("Done", key="ESCAPE"), Item("Play it again", again, "R")]
        super().__init__(title, items, text, *_card_of(match))
        self._age = 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if not settings().reduced_motion:
            draw_confetti(canvas, canvas.box, self._age / 5)


class CatchingUp(Chooser):
    """Plays a saved attempt again, unseen, since the wave itself is not stored."""

    def __init__(self, world: World, attempt: Replay, then: Callable[[World | None], object]):
        super().__init__(1)
        self._world: World | None = world
        self._playback, self._then = Playback(attempt, world), then

    def choose(self, index: int) -> None:
        pass

    def update(self, seconds: float) -> None:
        playback, until, world = self._playback, time.perf_counter() + BUDGET_SECONDS, None
        with reported():
            while playback.progress < 1:
                if time.perf_counter() > until:
                    return
                playback.advance(min(2 * TURNS_PER_TICK, playback.left))
            world, self._world = self._world, None
        self.app.pop()
        self._then(world)

    def draw(self, canvas: Canvas) -> None:
        x, y = canvas.box.centre
        canvas.text("Finding your ball…", (x, y - 24), 20, align="centre", bold=True)
        widgets.bar(canvas, Box(x - 150, y + 6, 300, 8), self._playback.progress, ACCENT)

    def close(self) -> None:
        if self._world:
            self._world.close()


class Referee(Organiser):
    def __init__(self, app: App, match: Match, path: Path | None, backend: str) -> None:
        self._app, self.match, self._path, self.backend = app, match, path, backend
        self._live: PlayScreen | None = None
        """The screen whose turn is not yet on the card."""
        self._cheered = False
        self._help: list[str] = []

    def _keep(self, match: Match) -> None:
        if len(match.scores) != len(self.match.scores):
            self._help = []
        self.match, self._path = match, save_match(match, self._path)

    def go_on(self, before: PlayScreen | None = None, announce: bool = True) -> None:
        """Show whatever comes next, in place of the last screen."""
        app, match, self._cheered = self._app, self.match, False
        if before:
            app.leave(before)
        if match.over:
            rematch = Referee(app, replace(match, scores=()), None, self.backend)
            return app.push(Ending(match, rematch.go_on))
        with reported():
            level = load_level(match.holes[match.hole], registry())
            if not (attempt := match.attempt):
                return self._play(self._open(level, None, settings().measurement), announce)
            rule = str(attempt.options.get("measurement"))
            same = (attempt.source, attempt.mods) == (level.document.text, mods_of(registry()))
            if not same or rule not in RULES:
                return self._resume(None)
            app.push(CatchingUp(self._open(level, attempt.seed, rule), attempt, self._resume))
        return None

    def _open(self, level: Level[Course], seed: int | None, rule: str) -> World:
        name = self.match.holes[self.match.hole]
        return open_world(level, registry(), self.backend, seed, Options(measurement=rule), name)

    def _resume(self, world: World | None) -> None:
        if world:
            return self._play(world, announce=True)
        notify("The hole cannot be taken up as it was, so play goes on from the tee.")
        self._keep(self.match.teed_again(self.match.attempt.score if self.match.attempt else 0))
        return self.go_on()

    def _play(self, world: World, announce: bool) -> None:
        match = self.match
        who = f" · {match.players[match.player].upper()}" if len(match.players) > 1 else ""
        caption = f"HOLE {match.hole + 1} OF {len(match.holes)}{who}"
        self._live = play = PlayScreen(world, caption, self)
        play.carried, play.taught = match.carried, bool(match.scores or match.carried)
        play.caddie.recall(self._help)
        if world.score.points:
            play.struck = play.taught = play.pace.paused = True
            play.pace.waiting = 0
        self._app.push(play)
        if announce:
            self._show_card(play)

    def _show_card(self, play: PlayScreen) -> None:
        match = self.match
        title = f"{match.players[match.player]} to play" if match.players[1:] else match.title
        text = f"Hole {match.hole + 1}: {play.course.name}, par {halves(match.pars[match.hole])}"
        items = [Item("Play"), Item("Save and leave", self._leaver(play), "Q")]
        self._app.push(Scorecard(title, items, text, *_card_of(match), (match.hole, match.player)))

    def _leaver(self, play: PlayScreen) -> Callable[[], None]:
        return lambda: self._app.leave(play)

    def _note(self, play: PlayScreen) -> None:
        if play is self._live and not play.fault:
            self._keep(replace(self.match, attempt=record(play.world) if play.world.log else None))

    def tend(self, play: PlayScreen, seconds: float) -> None:
        score, attempt = play.world.score, self.match.attempt
        if self._cheered:
            self.go_on(play)
        elif play is not self._live:
            return
        elif score.won:  # While catching up, on another back end.
            self.record_win(play)
            self.show_win(play, score.points)
        elif play.carried + score.points > self.match.limit:
            notify(f"That is past the limit, so the hole counts {halves(self.match.limit)}.")
            self._pick_up(play)
        elif score.points != (attempt.score if attempt else 0):
            self._note(play)

    def _pick_up(self, play: PlayScreen) -> None:
        self._live = None
        self._keep(self.match.holed(self.match.limit))
        self.go_on(play)

    def restart(self, play: PlayScreen) -> None:
        if play is self._live:
            self._live, turns = None, len(self.match.scores)
            self._keep(self.match.teed_again(play.world.score.points))
            self.go_on(play, announce=len(self.match.scores) > turns)

    def finish(self, play: PlayScreen) -> None:
        self._note(play)
        keep_replay(record(play.world), worth_it=play.struck)

    def record_win(self, play: PlayScreen) -> None:
        if play is self._live:
            self._live, name = None, self.match.holes[self.match.hole]
            self._keep(self.match.holed(play.world.score.points))
            record_best(name, play.world)

    def show_win(self, play: PlayScreen, score: float) -> None:
        self._cheered, total = True, self.match.scores[-1]
        text = f"{halves(total)} goes on the card."
        if play.carried:
            text += f" The medals are for the {halves(score)} since the tee."
        items, title = [Item("Go on")], play.verdict(score)
        self._app.push(WinCard(title, items, text, play.course, score, "In your notebook"))

    def show_menu(self, play: PlayScreen) -> None:
        if play is not self._live:
            return
        items = [
            Item("Resume", key="ESCAPE"),
            Item("Scorecard", lambda: self._show_card(play), "C"),
            Item("Back to the tee", play.restart, "R"),
            Item(f"Pick up, for {halves(self.match.limit)}", lambda: self._pick_up(play)),
            Item("Settings", lambda: self._app.push(SettingsPage(play)), "S", stays=True),
            Item("Save and leave", self._leaver(play), "Q"),
        ]
        text = "If you go back to the tee, your strokes so far still count."
        self._app.push(Card(self.match.title, items, text, columns=2))
