"""The screen from which either game starts."""

from functools import partial

from engine.files.folders import ASSETS
from engine.gfx import Box, Canvas
from engine.gfx.theme import ACCENT, MUTED, PANEL, TEXT
from engine.mods.packs import Pack
from engine.ui import App, Chooser, ModsPage, SettingsPage, widgets
from games.loading import with_picoputt
from games.quantris import plugin as quantris
from games.quantris.view import title as quantris_title

GAMES = {
    "Picoputt": "Minigolf whose ball is a wavefunction.",
    "Quantris": "Falling blocks that are quantum gates.",
}
_PITCH = 152


def open_game(app: App, name: str) -> None:
    def picoputt() -> None:
        from games.picoputt.view.solver_startup import start_solver
        from games.picoputt.view.title import Title

        app.push(start_solver(None, Title))

    if name == "Picoputt":
        with_picoputt(app, picoputt)
    else:
        app.push(quantris_title.Title())


class Launcher(Chooser):
    def __init__(self, assignment: Pack | None = None, can_quit: bool = True) -> None:
        self._buttons = {
            "Assignments": lambda: with_picoputt(self.app, self._show_assignments),
            "Files": lambda: with_picoputt(self.app, self._show_files),
            "Settings": lambda: self.app.push(SettingsPage()),
            "Mods": lambda: with_picoputt(self.app, self._show_mods),
        } | ({"Quit": self.back} if can_quit else {})
        super().__init__(len(GAMES) + len(self._buttons))
        self._assignment = assignment
        if not can_quit:
            self.actions = [action for action in self.actions if action.name != "back"]

    def update(self, seconds: float) -> None:
        if pack := self._assignment:
            self._assignment = None
            with_picoputt(self.app, partial(self._show_assignments, pack))

    def _show_assignments(self, pack: Pack | None = None) -> None:
        from games.classroom import opening

        if pack:
            opening.show(self.app, pack)
        else:
            self.app.push(opening.chooser(self.app))

    def _show_files(self) -> None:
        from games.files_page import FilesPage

        self.app.push(FilesPage())

    def _show_mods(self) -> None:
        from games.picoputt import plugin as picoputt

        self.app.push(ModsPage(picoputt.registry, quantris.registry))

    def on_action(self, name: str) -> None:
        if name in ("up", "down"):
            self.selected = len(GAMES) if self.selected < len(GAMES) else 0
        else:
            super().on_action(name)

    def choose(self, index: int) -> None:
        if index < len(GAMES):
            open_game(self.app, list(GAMES)[index])
        else:
            list(self._buttons.values())[index - len(GAMES)]()

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(880, 580)
        canvas.text("Quantum games", (page.centre[0], page.y + 48), 38, align="centre", bold=True)
        for index, (name, about) in enumerate(GAMES.items()):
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
        left = page.centre[0] - _PITCH * len(self._buttons) / 2 + 6
        for place, label in enumerate(self._buttons):
            index = len(GAMES) + place
            self.boxes[index] = Box(left + _PITCH * place, page.y + 484, _PITCH - 12, 38)
            widgets.button(canvas, self.boxes[index], label, index == self.selected)
        keys = [(["LEFT", "RIGHT"], "Choose"), (["ENTER"], "Open")]
        if "Quit" in self._buttons:
            keys.append((["ESCAPE"], "Quit"))
        widgets.hints(canvas, keys, Box(page.x, page.bottom - 40, page.width, 36))
