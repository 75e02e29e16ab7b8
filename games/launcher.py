"""The screen from which either game starts."""

from collections.abc import Callable
from functools import partial

from engine.files.folders import ASSETS
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, MUTED, PANEL, TEXT
from engine.mods.packs import Pack
from engine.ui import Chooser, ModsPage, Scene, SettingsPage, widgets
from games.classroom import opening
from games.picoputt import plugin as picoputt
from games.picoputt.view.solver_startup import start_solver
from games.picoputt.view.title import Title
from games.quantris import plugin as quantris
from games.quantris.view import title as quantris_title

_GAMES: dict[str, tuple[str, Callable[[], Scene]]] = {
    "Picoputt": ("Minigolf whose ball is a wavefunction.", lambda: start_solver(None, Title)),
    "Quantris": ("Falling blocks that are quantum gates.", quantris_title.Title),
}
_BUTTONS = ("Assignments", "Settings", "Mods", "Quit")


class Launcher(Chooser):
    def __init__(self, assignment: Pack | None = None) -> None:
        super().__init__(len(_GAMES) + len(_BUTTONS))
        self._assignment = assignment

    def update(self, seconds: float) -> None:
        if pack := self._assignment:
            self._assignment = None
            opening.show(self.app, pack)

    def on_action(self, name: str) -> None:
        if name in ("up", "down"):
            self.selected = len(_GAMES) if self.selected < len(_GAMES) else 0
        else:
            super().on_action(name)

    def choose(self, index: int) -> None:
        mods = partial(ModsPage, picoputt.registry, quantris.registry)
        pages = (lambda: opening.chooser(self.app), SettingsPage, mods)
        scenes: list[Callable[[], Scene]] = [*(make for _, make in _GAMES.values()), *pages]
        if index < len(scenes):
            self.app.push(scenes[index]())
        else:
            self.back()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(880, 580)
        canvas.text("Quantum games", (page.centre[0], page.y + 48), 38, align="centre", bold=True)
        for index, (name, (about, _)) in enumerate(_GAMES.items()):
            self.boxes[index] = card = Box(page.x + 452 * index, page.y + 100, 428, 360)
            canvas.rect(card, PANEL, 10)
            picture = ASSETS / "pictures" / f"{name.lower()}.jpg"
            canvas.picture(picture, Box(card.x + 7, card.y + 7, 414, 276))
            chosen = index == self.selected
            ink = ACCENT if chosen else TEXT
            canvas.text(name, (card.x + 18, card.y + 310), 22, ink, bold=True)
            canvas.text(about, (card.x + 18, card.y + 337), 14, MUTED)
            if chosen:
                canvas.rect(card.inset(-1), ACCENT, 11, stroke=2.5)
        for index, label in enumerate(_BUTTONS, len(_GAMES)):
            self.boxes[index] = Box(page.centre[0] + 152 * index - 602, page.y + 484, 140, 38)
            widgets.button(canvas, self.boxes[index], label, index == self.selected)
        keys = [(["LEFT", "RIGHT"], "Choose"), (["ENTER"], "Open"), (["ESCAPE"], "Quit")]
        widgets.hints(canvas, keys, Box(page.x, page.bottom - 40, page.width, 36))
