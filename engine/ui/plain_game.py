"""A whole window for a game that is one `setup(mod)`: keys, ticks, layers, pause and help."""

from collections.abc import Callable

from engine.ecs.commands import Command
from engine.ecs.registry import Action, Mod, Registry
from engine.ecs.world import World
from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Box, Frame
from engine.platform.desktop.host import run_window
from engine.tools.command_line import run_main
from engine.ui import widgets
from engine.ui.app import Pacer, Scene
from engine.ui.help_page import HELP, Help, key_hints
from engine.ui.menu import Item, Menu
from engine.ui.settings_page import SettingsPage
from engine.ui.world_screen import draw_layers

_MENU = Action("menu", ("ESCAPE",), "Menu")


class SimpleGame(Scene):
    def __init__(self, setup: Callable[[Mod], None], title: str, size: tuple[int, int], about: str):
        self.game, self._title, self._size, self._about = title.lower(), title, size, about
        self.world = World(Registry(game=setup))
        self.actions = (_MENU, HELP, *self.world.registry.all(Action).values())
        self._pacer = Pacer()
        self.world.advance(0)

    def update(self, seconds: float) -> None:
        if ticks := self._pacer.due(seconds):
            self.world.advance(ticks)

    def on_action(self, name: str) -> None:
        if name in self.world.registry.all(Action):
            self.world.advance(0, [Command(name)])
        elif name == HELP.name:
            self.app.push(Help(self._title, self._about, key_hints(self.controls)))
        else:
            self.on_blur()

    def on_release(self, name: str) -> None:
        if name in self.world.registry.all(Action):
            self.world.advance(0, [Command(name, released=True)])

    def on_blur(self) -> None:
        settings = Item("Settings", lambda: self.app.push(SettingsPage(self)), stays=True)
        items = [Item("Resume", key="ESCAPE"), settings, Item("Quit", self.app.quit, "Q")]
        self.app.push(Menu(self._title, items, self._about))

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box.inset(16, 44)
        draw_layers(self.world, canvas, Frame(room.fit(*self._size), self._size))
        keys = key_hints(self.controls)
        widgets.hints(canvas, [*keys[2:], *keys[:2]], Box(room.x, room.bottom, room.width, 44))

    def close(self) -> None:
        self.world.close()


def run_game(
    setup: Callable[[Mod], None], title: str, size: tuple[int, int], about: str = ""
) -> int:
    """Play a game in a window and return the exit status. Layers draw on a field of `size`."""
    return run_main(
        lambda: run_window(title, (960, 640), lambda: SimpleGame(setup, title, size, about))
    )
