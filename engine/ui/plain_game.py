"""The screen of a game that is one `setup(mod)`: keys, ticks, layers, pause and help."""

from collections.abc import Callable

from engine.ecs.entries import Action
from engine.ecs.registry import Mod, Registry
from engine.ecs.world import World
from engine.gfx import Box, Canvas, Frame
from engine.ui import widgets
from engine.ui.help_page import HELP, Help, key_hints
from engine.ui.menu import Item, Menu
from engine.ui.settings_page import SettingsPage
from engine.ui.world_screen import WorldScreen, draw_layers

_MENU = Action("menu", ("ESCAPE",), "Menu")


class PlainGame(WorldScreen):
    def __init__(self, setup: Callable[[Mod], None], title: str, size: tuple[int, int], about: str):
        self.game, self._title, self._size, self._about = title.lower(), title, size, about
        (world := World(Registry(game=setup))).advance(0)
        super().__init__(world)
        self.actions = (_MENU, HELP, *self.world.registry.all(Action).values())

    def on_action(self, name: str) -> None:
        if name in self.world.registry.all(Action):
            super().on_action(name)
        elif name == HELP.name:
            self.app.push(Help(self._title, self._about, key_hints(self.controls)))
        else:
            self.on_blur()

    def on_blur(self) -> None:
        settings = Item("Settings", lambda: self.app.push(SettingsPage(self)), stays=True)
        items = [Item("Resume", key="ESCAPE"), settings, Item("Quit", self.app.quit, "Q")]
        self.app.push(Menu(self._title, items, self._about))

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box.inset(16, 44)
        draw_layers(self.world, canvas, Frame(room.fit(*self._size), self._size))
        if (score := self.world.score).over:
            ending = f"{'You win!' if score.won else 'Game over.'} {score.reason}"
            widgets.banner(canvas, ending, room.centre)
        keys = self.hints()
        widgets.hints(canvas, [*keys[2:], *keys[:2]], Box(room.x, room.bottom, room.width, 44))
