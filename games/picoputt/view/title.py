"""Picoputt's title screen."""

from engine.core.paths import ASSETS
from engine.shell import widgets
from engine.shell.canvas import Canvas
from engine.shell.layout import Box
from engine.shell.menu import Item, Menu
from engine.shell.mods_page import ModsPage
from engine.shell.settings_page import SettingsPage
from games.picoputt.plugin import registry
from games.picoputt.view.tour import Tour

POSTER = ASSETS / "pictures" / "picoputt.jpg"


class Title(Menu):
    overlay = False

    def __init__(self) -> None:
        tour = Tour()
        choices = {
            "Play the course": lambda: tour.go(self.app, tour.first_unwon()),
            "Play Classic": lambda: tour.go(self.app, "classic"),
            "Choose a hole": lambda: tour.pick(self.app),
            "Scorecard": lambda: tour.show_scorecard(self.app),
            "Level editor": lambda: tour.edit(self.app),
            "Settings": lambda: self.app.push(SettingsPage()),
            "Mods": lambda: self.app.push(ModsPage(registry)),
        }
        items = [Item(label, choose, stays=True) for label, choose in choices.items()]
        super().__init__(
            "Picoputt", [*items, Item("Back", key="ESCAPE")], "Minigolf with a wave for a ball."
        )

    def place(self, canvas: Canvas, width: float, height: float) -> Box:
        page = canvas.box.inset(28)
        side = page._replace(width=width).centred(width, height)
        canvas.picture(
            POSTER, Box(side.right + 28, page.y, page.width - width - 28, page.height).fit(3, 2)
        )
        widgets.panel(canvas, side, 14)
        return side
