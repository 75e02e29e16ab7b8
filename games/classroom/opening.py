"""The ways into an assignment: a folder or a .zip by name, a file that arrives, or the launcher."""

from functools import partial
from pathlib import Path

from engine.mods.archives import install, read_archive
from engine.mods.packs import Pack, assignments, pack_folder, read_pack
from engine.saves.settings import settings
from engine.ui import App, Item, Menu
from games.classroom.assignment_screen import AssignmentScreen
from games.classroom.subjects import SUBJECTS, subject_of


def load(name: Path) -> Pack:
    """A .zip is installed, and a folder is used where it lies."""
    zipped = name.suffix.lower() == ".zip"
    return _load(install(str(name), read_archive(name)) if zipped else pack_folder(name))


def _load(folder: Path) -> Pack:
    pack = read_pack(folder)
    for game in {subject_of(task, pack).registry for task in pack.tasks}:
        game.choose([*game.named, folder], settings().mods)
    return pack


def show(app: App, pack: Pack) -> None:
    app.push(AssignmentScreen(pack))


def open_archive(app: App, name: str, content: bytes) -> bool:
    if taken := name.lower().endswith(".zip"):
        show(app, _load(install(name, content)))
    return taken


def loaded() -> list[Pack]:
    return assignments(*(subject.registry() for subject in SUBJECTS.values()))


def chooser(app: App) -> Menu:
    items = [Item(it.title, partial(show, app, it)) for it in loaded()]
    other = Item("Open a pack…", lambda: app.host.ask_for_file(app))
    text = "" if items else "A teacher's pack is a .zip file of holes and puzzles."
    return Menu("Assignments", [*items, other, Item("Back", key="ESCAPE")], text)
