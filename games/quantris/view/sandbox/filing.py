"""The sandbox's dialogs for opening, saving and copying."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine import EngineError
from engine.circuit import Circuit
from engine.files.writing import NameTakenError
from engine.gfx.theme import DANGER
from engine.notices import plain, plain_line
from engine.ui import App, Item, Menu
from engine.ui.pages import Page, Row
from engine.ui.textfield import TextField
from games.quantris.view.sandbox.desk import Desk
from games.quantris.view.sandbox.sheet import (
    Sheet,
    as_qasm,
    circuits_folder,
    drafts_folder,
    is_circuit,
    newest_first,
)

_EXAMPLES = {
    "Bell pair": "H Cv M\n. X M",
    "Teleportation": """
        RY(2*pi/3) .  Cv H M .        .
        H          Cv X  . M .        .
        .          X  .  . . X?c[1]=1 Z?c[0]=1
    """,
    "Fourier transform": """
        X . .       C>2     . Cv      H SWAP>2
        . . Cv      .       H P(pi/2) . .
        . H P(pi/2) P(pi/4) . .       . SWAP>0
    """,
}
Opener = Callable[[Callable[[], Sheet]], None]


def refuse(app: App, title: str, error: EngineError) -> None:
    app.push(Menu(title, [Item("Back")], plain(str(error)), DANGER))


def _example(name: str) -> Sheet:
    return Sheet(Circuit.parse(_EXAMPLES[name]).schedule, name)


class OpenPage(Page):
    title = "Open"

    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._opener = opener
        about = "You can also drop a file on the window, or paste OpenQASM or a Quirk link."
        self._list = [
            Row("An empty circuit", "", about, open=partial(self._open, Sheet.blank)),
            Row("A file…", "", about, open=self._ask_for_file),
        ]
        for name in _EXAMPLES:
            make = partial(_example, name)
            self._list.append(Row(name, "Example", about, open=partial(self._open, make)))
        for kind, folder in (("Saved", circuits_folder()), ("Draft", drafts_folder())):
            for path in newest_first(folder):
                load = partial(self._open, partial(Sheet.load, path))
                self._list.append(Row(plain_line(path.name), kind, plain_line(path), open=load))

    def rows(self) -> list[Row]:
        return self._list

    def _open(self, make: Callable[[], Sheet]) -> None:
        self.app.leave(self)
        self._opener(make)

    def _ask_for_file(self) -> None:
        self.app.leave(self)
        self.app.host.ask_for_file(self.app)

    def on_paste(self, text: str) -> None:
        self._open(partial(Sheet.pasted, text))

    def on_file(self, name: str, content: bytes) -> bool:
        self.app.leave(self)
        return self.app.top.on_file(name, content)


def save(app: App, desk: Desk, path: Path | None = None, *, replace: bool = False) -> None:
    path = path or desk.sheet.destination()
    try:
        desk.sheet.save(path, replace=replace)
    except NameTakenError:
        items = [
            Item("Choose another name", partial(_save_as, app, desk)),
            Item("Replace it", partial(save, app, desk, path, replace=True)),
            Item("Cancel"),
        ]
        app.push(Menu("That file exists", items, plain_line(path)))
    except EngineError as error:
        refuse(app, "It was not saved", error)
    else:
        desk.say(f"✓ Saved as {plain_line(path)}")


def _save_as(app: App, desk: Desk) -> None:
    source, usual = desk.sheet.source, desk.sheet.destination()
    folder = source.absolute().parent if source else usual.parent

    def finish(step: int | None) -> None:
        # Windows copies a path with quotes round it.
        if step is not None and (text := field.text.strip().strip("\"'")):
            if not is_circuit(text):
                text += ".qasm"
            save(app, desk, folder / os.path.expanduser(text))  # noqa: PTH111 (never raises)

    about = f"A whole path, or a name in {plain_line(folder)}"
    app.push(field := TextField(usual.name, lambda _: "", finish, title="Save as", about=about))


def _export(app: App, desk: Desk) -> None:
    app.host.offer(f"{desk.sheet.stem}.qasm", as_qasm(desk.schedule).encode())


def copy(app: App, desk: Desk, what: str) -> None:
    circuit = Circuit.of(desk.schedule)
    try:
        text = circuit.to_qasm(int(what[-1])) if "QASM" in what else circuit.to_quirk_url()
    except EngineError as error:
        refuse(app, "It was not copied", error)
    else:
        app.host.copy(text)
        desk.say(f"✓ The circuit is on the clipboard: {what}.")


def save_menu(app: App, desk: Desk) -> Menu:
    usual = desk.sheet.destination()
    copies = {"Q": "Quirk link", "2": "OpenQASM 2", "3": "OpenQASM 3"}
    items = [
        Item(f"Save {plain_line(usual.name)}", partial(save, app, desk), "S"),
        Item("Save as…", partial(_save_as, app, desk), "A"),
        Item("Export, or download", partial(_export, app, desk), "E"),
        *(Item(f"Copy: {it}", partial(copy, app, desk, it), key) for key, it in copies.items()),
        Item("Back"),
    ]
    return Menu("Save or copy", items, f"In {plain_line(usual.parent)}")
