"""Remembering that the introduction has been seen."""

import os
from pathlib import Path

from engine import FileError
from engine.files.folders import data_folder
from engine.files.writing import write_atomically
from engine.notices import notify

_NOTE = b"# Delete this file to see Quantris's introduction again.\nformat = 1\n"
# Where the note could not be written, it lasts until the player quits.
_unsaved: set[Path] = set()


def note() -> Path:
    return data_folder() / "quantris-introduced.toml"


def is_new() -> bool:
    """A note in any state or format counts, so that none is ever overwritten."""
    # Unlike Path.exists, this does not raise for a folder that cannot be read.
    return not (os.path.exists(note()) or note() in _unsaved)  # noqa: PTH110


def remember() -> None:
    if is_new():
        try:
            write_atomically(note(), _NOTE)
        except FileError as error:
            _unsaved.add(note())
            notify(f"{error} The introduction will show again next time.")
