"""Picoputt's title screen."""

from engine.files.folders import ASSETS
from engine.gfx import Box, Canvas
from engine.ui import Item, Menu, ModsPage, SettingsPage, widgets
from games.picoputt.plugin import registry
from games.picoputt.view.navigation import Navigator

POSTER = ASSETS / "pictures" / "picoputt.jpg"


class Title(Menu):
    overlay = False

    def __init__(self) -> None:
        navigator = Navigator()
        choices = {
            "Play the next hole": lambda: navigator.go(self.app, navigator.first_unwon()),
            "Play or resume a round": lambda: navigator.set_up_round(self.app),
            "Choose a hole": lambda: navigator.pick(self.app),
            "Play Classic": lambda: navigator.go(self.app, "classic"),
            "Notebook": lambda: navigator.show_notebook(self.app),
            "Scorecard": lambda: navigator.show_scorecard(self.app),
            "Level editor": lambda: navigator.edit(self.app),
            "Settings": lambda: self.app.push(SettingsPage()),
            "Mods": lambda: self.app.push(ModsPage(registry)),
        }
        items = [Item(label, choose, stays=True) for label, choose in choices.items()]
        about = "Minigolf with a wave for a ball."
        super().__init__("Picoputt", [*items, Item("Back", key="ESCAPE")], about)

    def place(self, canvas: Canvas, width: float, height: float) -> Box:
        page = canvas.box.inset(28)
        side = page._replace(width=width).centred(width, height)
        room = Box(side.right + 28, page.y, page.width - width - 28, page.height)
        canvas.picture(POSTER, room.fit(3, 2))
        widgets.panel(canvas, side, 14)
        return side
