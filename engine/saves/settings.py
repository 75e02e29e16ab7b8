"""The player's settings, kept as TOML that may also be edited by hand."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field as Limits

from engine.ecs.field_types import Number, Whole
from engine.errors import FileError, Problem
from engine.files.documents import Document, read_text
from engine.files.folders import Storage
from engine.files.statements import Keys, Statements
from engine.files.validation import build, check_format
from engine.files.writing import unwritable, write_atomically
from engine.notices import notify

FORMAT = 1
_MOST_NOTICES = 10
# How many keys lead to one value of these tables.
_DEPTHS = {"keys": 3, "mods": 2}
# A comment in a legacy code page spoils nothing, and is written back as it was.
_ODD_BYTES = "surrogateescape"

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
    site: Annotated[str, Limits(max_length=2000)] = ""
    """The address with which shared links begin."""


_active = Settings()


def settings_path() -> Path:
    return Storage.current.folder(config=True) / "settings.toml"


def settings() -> Settings:
    """The settings in force: the defaults, until a command line calls `load_settings`."""
    return _active


def load_settings() -> None:
    """A line that is wrong is reported and left in the file, and spoils no other."""
    global _active
    _active = Settings()
    try:
        file = _read()
    except FileError as error:
        notify(f"{error} The default settings are used, and the file is left as it is.")
        return
    problems = list(file.problems)
    for statement in file.assignments:
        for keys, value in _values(statement.keys, statement.value):
            try:
                _active = _changed(keys, _checked(keys, value))
                causes = _misplaced(keys, value)
            except FileError as error:
                causes = _misplaced(keys, value) or [each.cause for each in error.problems]
            line, key = statement.start + 1, ".".join(keys)
            problems += (Problem(str(settings_path()), each, line, key) for each in causes)
    for problem in sorted(problems, key=lambda each: each.line or 0)[:_MOST_NOTICES]:
        notify(str(problem))


def _values(keys: Keys, value: Any) -> Iterator[tuple[Keys, Any]]:
    if isinstance(value, dict) and len(keys) < _DEPTHS.get(keys[0], 1):
        for key, each in value.items():
            yield from _values((*keys, key), each)
    else:
        yield keys, value


def _checked(keys: Keys, value: Any) -> Any:
    document = Document("", "", _with({}, list(keys), value))
    check_format(document, FORMAT)
    checked = getattr(build(Settings, document.data, document), keys[0])
    for key in keys[1:]:
        checked = checked[key]
    return checked


def _misplaced(keys: Keys, value: Any) -> list[str]:
    """TOML gives a key at the end of a file to the last table, which surprises people."""
    try:
        _checked(keys[-1:], value)
    except FileError:
        return []
    return ["belongs to no table. Move it above the first [table]."] if len(keys) > 1 else []


def _changed(keys: Keys, value: Any) -> Settings:
    top, *rest = keys
    return replace(_active, **{top: _with(getattr(_active, top), rest, value)})


def change_setting(key: str, value: Any, within: tuple[str, ...] = ()) -> None:
    """Change one value now and in the file. `within` names its table; None removes it.

    Only that value is written, so another running game's changes and all other lines survive.
    """
    global _active
    _active = _changed(keys := (*within, key), value)
    path = settings_path()
    try:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with Storage.current.lock(path):
                write_atomically(path, _read().edited(keys, value).encode(errors=_ODD_BYTES))
        except OSError as error:
            raise unwritable(path, error) from None
    except FileError as error:
        notify(f"{error} The change lasts until you quit.")


def _with(old: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    table = {**(old or {}), path[0]: _with((old or {}).get(path[0]), path[1:], value)}
    return {key: each for key, each in table.items() if each is not None}


def _read() -> Statements:
    """The file, or a blank one if there is none. It raises for one that is not to be touched."""
    path = settings_path()
    exists = os.path.exists(path)  # noqa: PTH110 (Path.exists raises in a forbidden folder)
    text = read_text(path, errors=_ODD_BYTES) if exists else f"format = {FORMAT}\n"
    file = Statements(text, str(path))
    for each in file.assignments:
        if each.keys == ("format",) and type(each.value) in (int, float, str):
            with suppress(ValueError, OverflowError):
                if float(each.value) > FORMAT:
                    check_format(Document(str(path), text, {"format": each.value}), FORMAT)
    return file
