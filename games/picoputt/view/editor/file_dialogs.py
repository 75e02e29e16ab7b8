"""The dialogs about files: saving, opening, leaving, and choosing a picture."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from engine import FileError
from engine.files.pictures import pictures_in, read_bitmap
from engine.files.writing import unused
from engine.gfx.theme import DANGER, WARNING
from engine.notices import notify, plain, plain_line
from engine.ui import Item, Menu, Scene
from engine.ui.textfield import TextField
from games.picoputt.levels import LevelName, level_names
from games.picoputt.view.editor.draft import Draft, own_folder
from games.picoputt.view.editor.editing import Editing
from games.picoputt.view.editor.plan import Plan, Sketch

Then = Callable[[], object]

_PAGE = 7


def _shown(path: Path) -> str:
    return plain_line(path).replace(os.path.expanduser("~") + os.sep, "~" + os.sep)  # noqa: PTH111


def error_page(title: str, error: BaseException) -> Menu:
    return Menu(title, [Item("Back", key="ESCAPE")], plain(str(error))[:700], DANGER)


class FileDialogs:
    def __init__(self, scene: Scene, editing: Editing, switch: Callable[[Draft], object]) -> None:
        self._scene, self._editing, self._switch = scene, editing, switch
        self._draft = editing.draft
        self._discarded: Plan | None = None

    def _push(self, scene: Scene) -> None:
        self._scene.app.push(scene)

    def save(self, then: Then = lambda: None) -> None:
        if (path := self._draft.path) is None:
            self.save_as(then)
        elif self._draft.changed_on_disk:
            items = [
                Item("Save mine as a copy", partial(self._write, unused(path), then), "C"),
                Item("Replace the file", partial(self._write, path, then), "R"),
                Item("Cancel", key="ESCAPE"),
            ]
            text = f"Another program has changed {plain_line(path.name)} since it was opened here."
            self._push(Menu("The file has changed", items, text, WARNING))
        else:
            self._write(path, then)

    def save_as(self, then: Then = lambda: None) -> None:
        def finish(step: int | None) -> None:
            if step is not None:
                name = field.text.strip()
                self._draft.keep(self._draft.plan.with_header({"name": name}))
                self._write(self._draft.free_path(name), then)

        def attempt(text: str) -> str:
            return "" if text.strip() else "Type a name."

        name = self._editing.live.course.name or "My level"
        about = f"It goes into a new file in {_shown(self._draft.folder)}"
        self._push(field := TextField(name, attempt, finish, title="Name the level", about=about))

    def _write(self, path: Path, then: Then) -> None:
        try:
            self._draft.write_to(path)
        except FileError as error:
            copy = Item("Save a copy instead", partial(self._copy, path.stem, then), "C")
            items = [copy, Item("Back", key="ESCAPE")]
            self._push(Menu("Not saved", items, plain(str(error))[:700], DANGER))
        else:
            self._saved(path, then)

    def _copy(self, name: str, then: Then) -> None:
        try:
            path = self._draft.save_copy(name)
        except FileError as error:
            self._push(error_page("Not saved", error))
        else:
            self._saved(path, then)

    def _saved(self, path: Path, then: Then) -> None:
        but = ", but it has problems" if self._editing.live.problems else ""
        self._editing.notify(f"Saved as {_shown(path)}{but}")
        then()

    def leave(self, then: Then) -> None:
        """Do something that ends this draft, asking first if work would be lost."""
        if not self._draft.unsaved:
            then()
            return
        items = [
            Item("Save", partial(self.save, then), "S"),
            Item("Discard the changes", partial(self._discard, then), "D"),
            Item("Keep editing", key="ESCAPE"),
        ]
        self._push(Menu("Save your changes?", items, "The level has unsaved work.", WARNING))

    def _discard(self, then: Then) -> None:
        self._discarded = self._draft.plan
        then()

    def rescue(self) -> None:
        """Keep unsaved work that nobody gave up, as after Ctrl+C or a crash."""
        if self._draft.unsaved and self._draft.plan is not self._discarded:
            try:
                path = self._draft.save_copy(f"rescued {self._editing.live.course.name}")
            except FileError as error:
                notify(str(error))
            else:
                notify(f"The unsaved level is kept as {_shown(path)}")

    def open(self, name: LevelName | None) -> None:
        def go() -> None:
            try:
                self._switch(Draft.open(name, self._draft.everyones))
            except FileError as error:
                self._push(error_page("It cannot be opened", error))

        self.leave(go)

    def choose_level(self) -> None:
        folders = dict.fromkeys((self._draft.folder, own_folder()))
        paths = [path for folder in folders for path in sorted(folder.glob("*.toml"))]
        items = [Item(plain_line(path.name), partial(self.open, path)) for path in paths]
        items += [Item(f"Copy of {name}", partial(self.open, name)) for name in level_names()]
        self._list("Open a level", f"Your own are in {_shown(own_folder())}", items)

    def _list(self, title: str, text: str, items: Sequence[Item], first: int = 0) -> None:
        page = list(items[first : first + _PAGE])
        if len(items) > _PAGE:
            following = first + _PAGE if first + _PAGE < len(items) else 0
            page.append(Item("More…", partial(self._list, title, text, items, following), "M"))
        self._push(Menu(title, [*page, Item("Cancel", key="ESCAPE")], text))

    def choose_picture(self, sketch: Sketch, key: str) -> None:
        def use(path: Path) -> None:
            try:
                name = self._draft.adopt(path)
            except FileError as error:
                self._push(error_page("The picture cannot be used", error))
            else:
                self._editing.notify(self._editing.attempt([sketch.changed({key: name})]))
                self._draft.keep()

        folders = dict.fromkeys((self._draft.folder, own_folder(), Path.cwd()))
        paths = [path for folder in folders for path in pictures_in(folder)]
        items = [Item(plain_line(path.name), partial(use, path)) for path in paths]
        text = "A PNG from the level's folder or the current one, or one dropped on this window."
        by_path = Item("Type a path…", partial(self._ask, use))
        app = self._scene.app
        if app.openers:
            items.append(Item("Add one to this list…", partial(app.host.ask_for_file, app)))
        self._list("Choose a picture", text, [by_path, *items])

    def _ask(self, use: Callable[[Path], None]) -> None:
        def typed() -> Path:
            return Path(os.path.expanduser(field.text.strip().strip("\"'")))  # noqa: PTH111

        def attempt(_text: str) -> str:
            try:
                read_bitmap(typed())
            except ValueError as error:
                return f"{error}."
            return ""

        def finish(step: int | None) -> None:
            if step is not None:
                use(typed())

        self._push(field := TextField("~/", attempt, finish, title="The path of a PNG"))
