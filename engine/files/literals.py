"""Single TOML values, to and from the text that someone types."""

from typing import Any

import tomlkit

from engine.errors import FileError
from engine.files.documents import parse_document


def write_value(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {write_value(v)}" for key, v in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(write_value, value))}]"
    return str(tomlkit.item(value).as_string())


def read_value(text: str, as_list: bool = False) -> Any:
    """What the text stands for. Failing that it is the text itself, for a check to refuse."""
    if as_list:
        # Brackets may be left out, and between plain numbers so may commas.
        tries = [f"[{text}]", f"[{', '.join(text.split())}]"]
    else:
        tries = [text, text.lower(), text.replace(".", "0.", 1), f"{text}0"]
    for each in tries:
        try:
            return parse_document(f"value = {each}", "").data["value"]
        except FileError:
            continue
    return text
