"""Showing a game: for a player, or playing itself in a window, as text or into a picture."""

import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from engine.errors import EngineError
from engine.files.writing import write_atomically
from engine.gfx.device import Size
from engine.notices import plain, plain_line
from engine.platform.offscreen.camera import Camera, is_film, to_png
from engine.platform.offscreen.host import Offscreen
from engine.platform.offscreen.reel import Reel
from engine.tools.progress import PERCENT, progress
from engine.ui.app import App, Scene
from engine.ui.host import Host
from engine.ui.sharing import LinkOpener, accept_links

_GIF_FRAMES = 80
# Seconds after the end: to look at the result, or for the closing animations of a picture.
_LINGER, _CURTAIN = 4.0, 0.75

Performance = Callable[[Callable[[str], None]], Scene]
"""Given a function that prints a line, makes a scene that plays itself."""


@dataclass(frozen=True)
class Show:
    host: Host
    title: str
    size: Size
    prepare: Callable[[Callable[[], Scene]], Scene] = lambda first: first()
    """Gives a window its first scene, which may be a loading screen before the real one."""
    links: Mapping[str, LinkOpener] = field(default_factory=dict)

    def window(self, first: Callable[[], Scene], app: App | None = None, link: str = "") -> None:
        app = app or App(self.host)
        if self.links:
            accept_links(app, self.links, link)
        self.host.run(app, self.title, self.size, lambda: self.prepare(first))

    def follow(self, link: str, title: Callable[[], Scene]) -> None:
        if not self.host.has_display:
            raise EngineError("A link opens only in a window, which needs a display.")
        self.window(title, link=link)

    def play(self, first: Callable[[], Scene], demo: Performance, picture: Path | None) -> None:
        if picture is None and self.host.has_display:
            return self.window(first)
        if picture is None:
            print(
                "No display was found, so here is a demo in text. Add --picture FILE.gif to see it."
            )
        return self.demo(demo, picture)

    def replay(
        self, viewer: Performance, check: Callable[[], str], only_check: bool, picture: Path | None
    ) -> None:
        if picture:
            self.demo(viewer, picture)
        elif only_check or not self.host.has_display:
            print(check())
        else:
            self.window(lambda: viewer(_say))

    def demo(self, make: Performance, picture: Path | None) -> None:
        if picture is None and self.host.has_display:
            app = _ending(App(self.host), _LINGER, lambda: None)
            return self.window(lambda: make(_say), app)
        film = picture is not None and is_film(picture)
        reel, stills = Reel(), list[Image.Image]()
        with ExitStack() as cleanup:
            camera = cleanup.enter_context(closing(Camera(self.size))) if picture else None
            bar = cleanup.enter_context(progress(self.title, total=100, bar_format=PERCENT))

            def follow(_seconds: float) -> None:
                done = _progress(app)
                bar.update(int(100 * done) - bar.n)
                if camera and film and len(reel.frames) <= done * _GIF_FRAMES < _GIF_FRAMES:
                    reel.add(camera.shoot(app))

            def last() -> None:
                stills.extend([camera.shoot(app)] if camera else [])

            (app := App(Offscreen())).chores.append(follow)
            _ending(app, _CURTAIN * bool(camera), last)
            app.host.run(app, self.title, self.size, lambda: make(_say))
        if picture:
            if film:
                reel.add(stills[-1])
            write_atomically(picture, reel.to_gif() if film else to_png(stills[-1]))
            print(f"Saved {plain_line(picture)}")
        return None


def _say(text: str) -> None:
    tqdm.write(plain(text))
    sys.stdout.flush()


def _progress(app: App) -> float:
    return max((scene.progress for scene in app.scenes), default=0)


def _ending(app: App, seconds_left: float, last: Callable[[], object]) -> App:
    """Make an app quit some time after its scene is over."""

    def count_down(seconds: float) -> None:
        nonlocal seconds_left
        if _progress(app) >= 1 and (seconds_left := seconds_left - seconds) < 0:
            last()
            app.quit()

    app.chores.append(count_down)
    return app
