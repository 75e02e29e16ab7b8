"""Asking for a file where the machine has no picker, and reading one that was named or dropped."""

import os
from pathlib import Path

from engine.notices import notify, plain_line
from engine.ui.app import MAX_RECEIVED_BYTES, App
from engine.ui.textfield import TextField


def receive_path(app: App, path: Path) -> None:
    try:
        if not path.is_file():
            notify(f"{plain_line(path)} is not a file.")
            return
        with path.open("rb") as stream:
            content = stream.read(MAX_RECEIVED_BYTES + 1)
    except OSError as error:
        notify(f"{plain_line(path)} cannot be read: {error.strerror}.")
    else:
        app.receive(path.name, content)


class FilePrompt(TextField):
    def __init__(self) -> None:
        about = "Drop the file on this window, or type or paste its path."
        super().__init__("", lambda _: "", self._open, title="Open a file", about=about)

    def _open(self, step: int | None) -> None:
        # Windows copies a path with quotes round it.
        if step is not None and (text := self.text.strip().strip("\"'")):
            receive_path(self.app, Path(os.path.expanduser(text)))  # noqa: PTH111 (never raises)

    def on_file(self, name: str, content: bytes) -> bool:
        self.app.pop()
        self.app.receive(name, content)
        return True
