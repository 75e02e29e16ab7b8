"""The player's settings, kept as TOML that may also be edited by hand."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import tomlkit
from pydantic import Field as Limits

from engine.ecs.values import Number, Whole
from engine.errors import FileError
from engine.files.documents import Document, parse_document, read_text
from engine.files.folders import Storage
from engine.files.validation import build, check_format
from engine.files.writing import set_aside, unwritable, write_atomically
from engine.notices import notify

FORMAT = 1

Share = Annotated[Number, Limits(ge=0, le=1)]
Milliseconds = Annotated[Whole, Limits(ge=10, le=1000)]


@dataclass(frozen=True)
class Settings:
    format: int = FORMAT
    volume: Share = 0.7
    music: Share = 0.5
    fullscreen: bool = False
    palette: Literal["standard", "red-green", "blue-yellow"] = "standard"
    reduced_motion: bool = False
    quality: Literal["auto", "high", "low"] = "auto"
    backend: Literal["auto", "gl", "cpu", "numpy"] = "auto"
    measurement: Literal["joint", "ideal"] = "joint"
    repeat_delay: Milliseconds = 167
    repeat_interval: Milliseconds = 33
    keys: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """By game and action, the keys and buttons that replace the usual ones."""
    mods: dict[str, bool] = field(default_factory=dict)
    """The mods that the player has switched on or off."""


_active = Settings()


def settings_path() -> Path:
    return Storage.current.folder(config=True) / "settings.toml"


def settings() -> Settings:
    """The settings in force: the defaults, until a command line calls `load_settings`."""
    return _active


def load_settings() -> None:
    """A value that is wrong is reported, left in the file, and stands at its default."""
    global _active
    _active = Settings()
    try:
        document = _read()
    except FileError as error:
        notify(f"{error} The default settings are used, and the file is left as it is.")
        return
    for key, value in document.data.items():
        try:
            _active = replace(
                _active, **{key: getattr(build(Settings, {key: value}, document), key)}
            )
        except FileError as error:
            notify(str(error))


def change_setting(key: str, value: Any, within: tuple[str, ...] = ()) -> None:
    """Change one value now and in the file. `within` names its table; None removes it.

    Only that value is written, so another running game's changes and any comments survive.
    """
    global _active
    top, *rest = (*within, key)
    _active = replace(_active, **{top: _with(getattr(_active, top), rest, value)})
    path = settings_path()
    try:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with Storage.current.lock(path):
                write_atomically(path, _edited(_read().text, (*within, key), value).encode())
        except OSError as error:
            raise unwritable(path, error) from None
    except FileError as error:
        notify(f"{error} The change lasts until you quit.")


def _with(old: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    table = {**(old or {}), path[0]: _with((old or {}).get(path[0]), path[1:], value)}
    return {key: each for key, each in table.items() if each is not None}


def _edited(text: str, path: tuple[str, ...], value: Any) -> str:
    table: Any = tomlkit.parse(text)
    document = table
    for depth, part in enumerate(path, 1):
        name = next((each for each in table if each.lower() == part), part)
        if depth < len(path):
            if not isinstance(table.get(name), dict):
                table[name] = {}
            table = table[name]
        elif value is None:
            table.pop(name, None)
        else:
            table[name] = list(value) if isinstance(value, tuple) else value
    return tomlkit.dumps(document)


def _read() -> Document:
    """The file, or a blank one in place of one that is missing or damaged."""
    path = settings_path()
    blank = f"format = {FORMAT}\n"
    try:
        with path.open("rb"):
            pass
    except (FileNotFoundError, NotADirectoryError):
        return parse_document(blank, str(path))
    except OSError:
        read_text(path)  # It raises. A file that cannot be opened may be perfectly sound.
    try:
        document = parse_document(read_text(path), str(path))
    except FileError as error:
        set_aside(path, error.problems[0].cause)
        return parse_document(blank, str(path))
    check_format(document, FORMAT)
    return document
