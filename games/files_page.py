"""The page on which files come in and go out."""

import re
import time
from functools import partial
from pathlib import Path

from engine.files.documents import read_bytes
from engine.files.folders import data_folder
from engine.files.pictures import pictures_in
from engine.notices import plain_line, reported
from engine.saves.progress import MAX_BYTES, export_progress
from engine.ui import Item, Menu
from engine.ui.pages import Page, Row
from engine.ui.sharing import share_item
from games.incoming import link_to, scene_for

_RECENT = 10
_DATED = re.compile(r"(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)\d\d-(.+)")
_OPEN = (
    "A level, puzzle, circuit, picture, replay, pack or progress. Or drop it on this window. "
    "A shared link can be pasted on any screen."
)
_EXPORT = (
    "One file with your scores, replays, levels and puzzles. Open it in another browser or in the "
    "desktop game, which keeps the better of each score."
)


def _described(path: Path, kind: str) -> tuple[str, str]:
    """A recent round's name starts with its time, which reads better apart."""
    if kind == "Recent round" and (found := _DATED.fullmatch(path.stem)):
        return plain_line(found[6]), found.expand(r"Played \1-\2-\3 \4:\5")
    return plain_line(path.stem), kind


class FilesPage(Page):
    title = "Files"

    def __init__(self) -> None:
        super().__init__()
        self._files: list[Row] | None = None

    def rows(self) -> list[Row]:
        if self._files is None:
            home = data_folder()
            recent = sorted(home.glob("replays/*/recent/*.json"), key=lambda path: path.name)
            kinds = {
                "Level": sorted(home.glob("levels/*.toml")),
                "Puzzle": sorted(home.glob("puzzles/*.toml")),
                "Recent round": recent[::-1][:_RECENT],
                "Best round": sorted(home.glob("replays/*/best/*.json")),
            }
            self._files = [
                Row(*_described(path, kind), open=partial(self._choose, path))
                for kind, paths in kinds.items()
                for path in paths
            ]
        return [
            Row("Open a file…", about=_OPEN, open=lambda: self.app.host.ask_for_file(self.app)),
            Row("Export progress", about=_EXPORT, open=self._export),
            *self._files,
        ]

    def on_file(self, name: str, content: bytes) -> bool:
        self._files = None
        return False

    @reported()
    def _export(self) -> None:
        self.app.host.offer(f"progress-{time.strftime('%Y%m%d')}.zip", export_progress())

    def _choose(self, path: Path) -> None:
        self._files = None
        items = [
            Item("Play", partial(self._play, path), "P"),
            Item("Export", partial(self._offer, path), "X"),
            share_item(self.app, lambda: {"": partial(link_to, path)}),
            Item("Back", key="ESCAPE"),
        ]
        self.app.push(Menu(plain_line(path.stem), items))

    @reported()
    def _play(self, path: Path) -> None:
        self.app.push(scene_for(path))

    @reported()
    def _offer(self, path: Path) -> None:
        self.app.host.offer(path.name, content := read_bytes(path, MAX_BYTES))
        for picture in pictures_in(path.parent):
            if plain_line(picture.name).encode() in content:
                self.app.host.offer(picture.name, read_bytes(picture, MAX_BYTES))
