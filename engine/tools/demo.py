"""Playing a demonstration with nobody at the keys: as text, or into a picture."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PIL import Image
from tqdm import tqdm

from engine.ecs.tick import TICKS_PER_SECOND
from engine.platform.desktop.host import has_display, run_window
from engine.platform.offscreen.camera import Camera, is_film, save_picture
from engine.ui.app import App, Scene

_GIF_FRAMES = 120
_CURTAIN_TICKS = 45
_LINGER_SECONDS = 4.0


class Performer(Protocol):
    """Whatever plays a demonstration's scene."""

    @property
    def progress(self) -> float:
        """From 0 to 1, where the demonstration is over."""


Performance = Callable[[Callable[[str], None]], tuple[Scene, Performer]]
"""Given a function that prints a line, makes a scene that plays itself."""

Starter = Callable[[Callable[[], Scene]], Scene]
"""Gives a window its first scene, which may be a loading screen before the real one."""


def _at_once(begin: Callable[[], Scene]) -> Scene:
    return begin()


def _in_window(title: str, size: tuple[int, int], make: Performance, start: Starter) -> None:
    app = App()
    lingering = _LINGER_SECONDS

    def begin() -> Scene:
        scene, performer = make(partial(print, flush=True))

        def close_when_over(seconds: float) -> None:
            nonlocal lingering
            lingering -= seconds * (performer.progress >= 1)
            if lingering < 0:
                app.quit()

        app.chores.append(close_when_over)
        return scene

    run_window(title, size, lambda: start(begin), app)


def run_replay(
    title: str,
    size: tuple[int, int],
    args: argparse.Namespace,
    check: Callable[[], str],
    make: Performance,
    start: Starter = _at_once,
) -> None:
    """The `replay` command: into a picture, in a window, or else only checked."""
    if "picture" in args:
        run_demo(title, size, make, args.picture)
    elif args.check or not has_display():
        print(check())
    else:
        run_window(title, size, lambda: start(lambda: make(print)[0]))


def run_demo(
    title: str,
    size: tuple[int, int],
    make: Performance,
    picture: Path | None,
    start: Starter = _at_once,
) -> None:
    """Play in a window if there is a display and no picture is wanted, and otherwise unseen."""
    if picture is None and has_display():
        _in_window(title, size, make, start)
        return
    film = picture is not None and is_film(picture)
    camera = Camera(size) if picture else None
    frames: list[Image.Image] = []
    app = App()
    try:
        with tqdm(total=100, desc=title, bar_format="{l_bar}{bar}| {elapsed}", leave=False) as bar:
            scene, performer = make(tqdm.write)
            app.push(scene)
            while performer.progress < 1:
                if camera and film and performer.progress * _GIF_FRAMES >= len(frames):
                    frames.append(camera.shoot(app).quantize(method=Image.Quantize.FASTOCTREE))
                app.update(1 / TICKS_PER_SECOND)
                app.sounds.clear()
                bar.update(int(100 * performer.progress) - bar.n)
        if camera and picture:
            # Let the closing animations end.
            for _ in range(_CURTAIN_TICKS):
                app.update(1 / TICKS_PER_SECOND)
            save_picture([*frames, camera.shoot(app)], picture)
            print(f"Saved {picture}")
    finally:
        app.quit()
        if camera:
            camera.close()
