"""The level being edited: its file, its history and what is selected."""

import itertools
import os
import posixpath
import re
from collections.abc import Callable
from pathlib import Path

from engine import FileError
from engine.ecs import Registry
from engine.errors import Problem
from engine.files.documents import Document, parse_document, read_document
from engine.files.folders import ASSETS, data_folder
from engine.files.levels import MAX_THINGS, Level, tables_of
from engine.files.names import safe_file_name
from engine.files.pictures import read_bitmap
from engine.files.validation import check_format
from engine.files.writing import unused, write_atomically
from engine.saves.progress import keep_beside
from games.picoputt.levels import LevelName, level_from, level_path
from games.picoputt.model.components import FORMAT, Course
from games.picoputt.view.editor.level_text import Source
from games.picoputt.view.editor.plan import Plan, Sketch

# Small and with a sticky cup, so that a play-test is won in seconds.
_NEW = f"""\
format = {FORMAT}
size = [241, 161]

[ball]
at = [48, 80.5]
sigma = 8

[hole]
at = [188, 80.5]
radius = 32
depth = 0.02
drag = 0.03
"""


def own_folder() -> Path:
    return data_folder() / "levels"


def _on_disk(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


class Draft:
    """`plan` is what shows. A change is tried there first, and then kept or dropped."""

    def __init__(self, document: Document, registry: Registry, path: Path | None) -> None:
        check_format(document, FORMAT)
        if sum(1 for _ in tables_of(document, registry)) > MAX_THINGS:
            raise FileError(document.problem((), f"holds more than {MAX_THINGS:,} things."))
        self.everyones, self.path = registry, path
        self.registry = registry.seen_from(document.file, document.text)
        self._source = Source(document, self.registry)
        self.plan = self.kept = self._saved = self._source.plan
        self.selection: set[int] = set()
        self.undos: list[Plan] = []
        self.redos: list[Plan] = []
        self._ids = itertools.count(len(self.plan.sketches))
        self._seen = path and _on_disk(path)
        self._newline = "\r\n" if b"\r" in (self._seen or b"") else "\n"

    @classmethod
    def open(cls, name: LevelName | None, registry: Registry) -> "Draft":
        """A level by name or path. With neither, or a .toml that does not exist, a new one."""
        if name is None or (str(name).lower().endswith(".toml") and not os.path.lexists(name)):
            return cls(parse_document(_NEW, ""), registry, Path(name).absolute() if name else None)
        path = level_path(name, registry)
        if not _is_bundled(path):
            return cls(read_document(path), registry, path.absolute())
        copy = cls(read_document(path), registry, None)
        copy.plan = copy.kept = copy._saved = copy._with_pictures_from(path.parent)
        return copy

    @classmethod
    def copy_of(cls, sealed: Document, registry: Registry) -> "Draft":
        """A level that has no file. Its pictures join the player's own, and replace none."""

        def kept(name: str) -> str:
            content = sealed.enclosed[posixpath.normpath(name.replace("\\", "/"))]
            file = Path(safe_file_name(name)).with_suffix(".png")
            return keep_beside(own_folder() / file, content)[0].name

        copy = cls(sealed, registry, None)
        copy.plan = copy.kept = copy._saved = copy._with_pictures(kept)
        return copy

    @property
    def folder(self) -> Path:
        return self.path.parent if self.path else own_folder()

    @property
    def file(self) -> str:
        return str(self.path or self.folder / "untitled.toml")

    @property
    def selected(self) -> list[Sketch]:
        return [sketch for id, sketch in self.plan.sketches.items() if id in self.selection]

    @property
    def unsaved(self) -> bool:
        return self.plan != self._saved

    @property
    def changed_on_disk(self) -> bool:
        return self.path is not None and _on_disk(self.path) not in (self._seen, None)

    def new_id(self) -> int:
        return next(self._ids)

    def keep(self, plan: Plan | None = None) -> None:
        """Make what has been tried, or another plan, one step of the history."""
        self.plan = plan or self.plan
        if self.plan != self.kept:
            self.undos.append(self.kept)
            self.redos.clear()
            self.kept = self.plan

    def drop(self) -> None:
        self.plan = self.kept

    def undo(self) -> None:
        self._travel(self.undos, self.redos)

    def redo(self) -> None:
        self._travel(self.redos, self.undos)

    def _travel(self, source: list[Plan], sink: list[Plan]) -> None:
        if source:
            sink.append(was := self.kept)
            self.plan = self.kept = source.pop()
            # Selecting what changed shows what the step was.
            sketches = self.plan.sketches.items()
            self.selection = {id for id, sketch in sketches if was.sketches.get(id) != sketch}

    def text(self) -> str:
        return self._source.write(self.plan)

    def level(self) -> Level[Course]:
        """What the game would load if the draft were saved."""
        return level_from(parse_document(self.text(), self.file), self.registry)

    def free_path(self, name: str) -> Path:
        """Where a level of this name would go, if nothing is to be replaced."""
        stem = re.sub(r"[\W_]+", "-", name.lower())[:50].strip("-") or "level"
        return unused(self.folder / f"{stem}.toml")

    def write_to(self, path: Path) -> None:
        if _is_bundled(path):
            raise FileError(Problem(str(path), "lies among the bundled files. Save it elsewhere."))
        content = self.text().replace("\n", self._newline).encode()
        write_atomically(path, content, replace=path == self.path)
        self.path, self._seen, self._saved = path, content, self.plan

    def save_copy(self, name: str) -> Path:
        """Under a free name: beside the level, or failing that among the player's own."""
        try:
            self.write_to(path := self.free_path(name))
        except FileError:
            was, home, self.path = self.path, self.folder, None
            try:
                self.keep(self._with_pictures_from(home))
                self.write_to(path := self.free_path(name))
            except FileError:
                self.path = was
                raise
        return path

    def _with_pictures_from(self, folder: Path) -> Plan:
        return self._with_pictures(lambda name: self.adopt(folder / name))

    def _with_pictures(self, rename: Callable[[str], str]) -> Plan:
        return self.plan.with_sketches(
            sketch.changed({name: rename(sketch.get(name))})
            for sketch in self.plan.sketches.values()
            for name, key in sketch.keys.items()
            if key.is_picture and sketch.get(name)
        )

    def adopt(self, picture: Path) -> str:
        """A picture's name in the level's folder. One from elsewhere is copied there."""
        try:
            read_bitmap(picture)
        except ValueError as error:
            raise FileError(Problem(str(picture.parent), f"{error}.")) from None
        content, copy = picture.read_bytes(), self.folder / picture.name
        if _on_disk(copy) != content or copy.is_symlink():
            write_atomically(copy := unused(copy), content, replace=False)
        return copy.name


def _is_bundled(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(ASSETS))
