"""What a mod draws with, and a window for a game of one's own."""

from collections.abc import Callable
from functools import partial

from engine.ecs.registry import Mod
from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Box, Frame
from engine.ui.app import App
from engine.ui.plain_game import PlainGame

__all__ = ["Box", "Canvas", "Frame", "run_game"]


def run_game(
    setup: Callable[[Mod], None], title: str, size: tuple[int, int], about: str = ""
) -> int:
    """Play a game in a window and return the exit status. Layers draw on a field of `size`."""
    # Only here, so that a mod which just draws can be loaded on any host.
    from engine.platform.desktop.host import Desktop
    from engine.tools.command_line import run_main

    host, first = Desktop(), partial(PlainGame, setup, title, size, about)
    return run_main(host, lambda: host.run(App(host), title, (960, 640), first))
