"""The screen from which either game starts."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.files.folders import ASSETS
from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Box
from engine.gfx.theme import ACCENT, GROUND, MUTED, PANEL, RAISED, TEXT
from engine.ui import widgets
from engine.ui.app import Scene
from engine.ui.menu import Chooser
from engine.ui.mods_page import ModsPage
from engine.ui.settings_page import SettingsPage
from games.picoputt import plugin as picoputt
from games.picoputt.view.solver_startup import start_solver
from games.picoputt.view.title import Title
from games.quantris import plugin as quantris
from games.quantris.view import title as quantris_title


@dataclass(frozen=True)
class _Game:
    name: str
    about: str
    open: Callable[[], Scene]


_GAMES = (
    _Game("Picoputt", "Minigolf whose ball is a wavefunction.", lambda: start_solver(None, Title)),
    _Game("Quantris", "Falling blocks that are quantum gates.", quantris_title.Title),
)
_BUTTONS = ("Settings", "Mods", "Quit")


class Launcher(Chooser):
    def __init__(self) -> None:
        super().__init__(len(_GAMES) + len(_BUTTONS))

    def on_action(self, name: str) -> None:
        if name in ("up", "down"):
            self.selected = len(_GAMES) if self.selected < len(_GAMES) else 0
        else:
            super().on_action(name)

    def choose(self, index: int) -> None:
        pages = (SettingsPage, lambda: ModsPage(picoputt.registry, quantris.registry))
        scenes: list[Callable[[], Scene]] = [*(game.open for game in _GAMES), *pages]
        if index < len(scenes):
            self.app.push(scenes[index]())
        else:
            self.back()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(880, 580)
        canvas.text("Quantum games", (page.centre[0], page.y + 48), 38, align="centre", bold=True)
        for index, game in enumerate(_GAMES):
            self.boxes[index] = card = Box(page.x + 452 * index, page.y + 100, 428, 360)
            canvas.rect(card, PANEL, 10)
            picture = ASSETS / "pictures" / f"{game.name.lower()}.jpg"
            canvas.picture(picture, Box(card.x + 7, card.y + 7, 414, 276))
            chosen = index == self.selected
            canvas.text(
                game.name, (card.x + 18, card.y + 310), 22, ACCENT if chosen else TEXT, bold=True
            )
            canvas.text(game.about, (card.x + 18, card.y + 337), 14, MUTED)
            if chosen:
                canvas.rect(card.inset(-1), ACCENT, 11, stroke=2.5)
        for index, label in enumerate(_BUTTONS, len(_GAMES)):
            self.boxes[index] = button = Box(
                page.centre[0] + 152 * (index - 3) - 70, page.y + 484, 140, 38
            )
            chosen = index == self.selected
            canvas.rect(button, ACCENT if chosen else RAISED, 8)
            canvas.text(
                label, button.centre, 15, GROUND if chosen else TEXT, align="centre", bold=chosen
            )
        keys = [(["LEFT", "RIGHT"], "Choose"), (["ENTER"], "Open"), (["ESCAPE"], "Quit")]
        widgets.hints(canvas, keys, Box(page.x, page.bottom - 40, page.width, 36))
