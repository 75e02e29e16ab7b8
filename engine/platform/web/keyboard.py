"""Turning a browser's key events into the app's keys and text."""

import re

from engine.platform.desktop.layouts import Place
from engine.ui.app import App

_SIGNS = {
    "-": "MINUS", "=": "EQUAL", "+": "PLUS", "[": "BRACKETLEFT", "{": "BRACKETLEFT",
    "]": "BRACKETRIGHT", "}": "BRACKETRIGHT", ",": "COMMA", "<": "COMMA", ".": "PERIOD",
    ">": "PERIOD", "/": "SLASH", "\\": "BACKSLASH", ";": "SEMICOLON", "'": "APOSTROPHE",
    "`": "QUOTELEFT", "?": "QUESTION", " ": "SPACE",
}  # fmt: skip
_CODES = {
    "Quote": "APOSTROPHE", "Backquote": "QUOTELEFT", "NumpadEnter": "ENTER",
    "ShiftLeft": "LSHIFT", "ShiftRight": "RSHIFT", "ControlLeft": "LCTRL", "ControlRight": "RCTRL",
    "AltLeft": "LALT", "AltRight": "RALT", "MetaLeft": "LCOMMAND", "MetaRight": "RCOMMAND",
}  # fmt: skip
_MODIFIERS = ("Shift", "Control", "Alt", "Meta")


def key_names(code: str, key: str, control: bool, shift: bool) -> list[str]:
    """All that a press may mean, the likeliest first. `code` is its place and `key` its effect."""
    usual = _CODES.get(code) or re.sub("^(Key|Digit|Arrow)", "", code or key)
    usual = usual.replace("Numpad", "NUM_").upper()
    letter = len(key) == 1 and key.isascii() and key.isalnum()
    typed = key.upper() if letter else _SIGNS.get(key, "")
    # On another Latin layout, the key in a letter's place is not that letter.
    moved = typed and not usual.isdigit() and not usual.startswith("NUM_")
    names = Place(0, "", "" if moved else usual).names(typed, shift)
    if not control or key in _MODIFIERS:
        return names
    return ["CTRL+Y"] if shift and "Z" in names else [f"CTRL+{name}" for name in names]


class WebKeyboard:
    def __init__(self, app: App) -> None:
        self._app = app
        self._down: dict[str, str] = {}

    def press(self, code: str, key: str, control: bool, shift: bool, repeat: bool) -> bool:
        """It returns whether the key is the game's, so that the browser should leave it alone."""
        app, names = self._app, key_names(code, key, control, shift)
        taken = bool(app.capture) or any(set(names) & set(it.keys) for it in app.top.controls)
        if names and not repeat:
            self.release(code)
            app.key_down(*names)
            self._down[code] = names[0]
            # A shortcut is a tap: macOS reports no release while Cmd is down.
            if names[0].startswith("CTRL+"):
                self.release(code)
        text = "" if control else "\b" if key == "Backspace" else key * (len(key) == 1)
        if text:
            app.type(text)
        return taken or bool(text)

    def release(self, code: str) -> None:
        if name := self._down.pop(code, ""):
            self._app.key_up(name)
