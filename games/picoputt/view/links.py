"""What a link to picoputt opens."""

from functools import partial

from engine import EngineError
from engine.ecs import Replay, World
from engine.ecs.replay import mods_of
from engine.errors import suggest
from engine.files.levels import Level
from engine.gfx import Box, Canvas, Texture
from engine.saves.links import SharedLink, sealed
from engine.ui import App, Scene
from engine.ui.challenge import Challenge, check_mods
from engine.ui.sharing import guarded
from engine.wave.measurement import RULES
from games.picoputt.levels import level_files, level_from, load_level
from games.picoputt.model.components import Course, Options
from games.picoputt.plugin import registry
from games.picoputt.session import open_world
from games.picoputt.view.menus.thumbnail import thumbnail
from games.picoputt.view.narration import halves
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.replay_screen import CourseReplay
from games.picoputt.view.solver_startup import preferred_backend, start_solver
from games.picoputt.view.title import Title


class _HoleChallenge(Challenge):
    level: Level[Course]
    _picture: tuple[Canvas, Texture] | None = None

    def update(self, seconds: float) -> None:
        if self.app.host.has_display and not self._picture:
            studio = Canvas(self.app.host.device)
            self._picture = studio, thumbnail(studio, (900, 600), self.level, registry())
        super().update(seconds)

    def draw_picture(self, canvas: Canvas, box: Box) -> None:
        if self._picture:
            canvas.image(self._picture[1], box)

    def close(self) -> None:
        if self._picture:
            self._picture[0].gpu.release()
        super().close()


def open_link(app: App, link: SharedLink, backend: str | None = None) -> None:
    # Leaving a hole leads to the title screen.
    if not isinstance(app.top, Title):
        app.push(start_solver(backend, Title))
    if link.name or link.kind:
        app.push(start_solver(backend, partial(guarded, partial(_scene, link, backend))))


def _scene(link: SharedLink, backend: str | None) -> Scene:
    if link.kind == "replay":
        return _challenge(link.replay(), backend)
    if link.kind == "level":
        return Navigator(backend=backend).visit(level_from(link.document(), registry()))
    if link.kind:
        raise EngineError(f"Picoputt cannot open a {link.kind}. It may need a newer release.")
    # Only by the catalogue, as any other name would be taken for a path.
    if link.name not in (names := level_files(registry())):
        raise EngineError(f"There is no hole named {link.name[:60]!r}. {suggest(link.name, names)}")
    return Navigator(link.name, backend).play()


def _result(score: float, won: bool | None) -> str:
    words = f"a score of {halves(score)}"
    if won is None:
        return words
    return f"a win with {words}" if won else f"{words}, with no win"


def _challenge(replay: Replay, backend: str | None) -> Challenge:
    check_mods(replay, mods_of(registry()))
    level = level_from(sealed(replay.source, replay.pictures, "level"), registry())
    if (rule := replay.options.get("measurement", Options.measurement)) not in RULES:
        raise EngineError("It has an unknown measurement rule.")
    options = Options(replay.options.get("practice") is True, str(rule))
    known = replay.level in level_files(registry())
    ours, theirs = known and load_level(replay.level, registry()).document, level.document
    same = ours and (ours.text, ours.enclosed) == (theirs.text, theirs.enclosed)
    caveats = ["The hole came with the link, and keeps no best score."] if not same else []
    if options.practice:
        caveats.append("It was a practice round, in which strokes can be taken back.")
    if rule != Options.measurement:
        caveats.append(f"It uses the {rule} measurement rule.")

    def world() -> World:
        return open_world(level, registry(), preferred_backend(backend), replay.seed, options)

    def play() -> Scene:
        navigator = Navigator(replay.level if same else "", backend)
        return navigator.visit(None if same else level, replay.score if replay.won else None)

    choices = (play, lambda: CourseReplay(world(), "FROM A LINK").watch(replay))
    card = _HoleChallenge(level.header.name, replay, world(), _result, choices, caveats)
    card.level = level
    return card
