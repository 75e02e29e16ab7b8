"""Turning pyglet's key and text events, which differ on each system, into the app's."""

import ctypes
import importlib
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from engine.platform.desktop.layouts import SCAN_CODES, Place, mac_place, pc_place
from engine.ui.app import App

_SAME = {"RETURN": "ENTER", "NUM_ENTER": "ENTER"}
_UNSHIFTED = {
    "BRACELEFT": "BRACKETLEFT",
    "BRACERIGHT": "BRACKETRIGHT",
    "LESS": "COMMA",
    "GREATER": "PERIOD",
}
_CONTROL_KEYS = ("LCTRL", "RCTRL", "LCOMMAND", "RCOMMAND")
_X11_KEY_PRESS, _X11_KEY_RELEASE = 2, 3
# Bits of an event's state. The Alts are Alt and AltGr.
_X11_SHIFT, _X11_CTRL, _X11_ALTS, _X11_LAYOUT = 0x1, 0x4, 0x88, 0x6000
_X11_FIRST_CODE = 8
_SCAN_CODE_TO_KEY, _KEY_TO_CHARACTER = 1, 2  # For MapVirtualKeyW.
_MAC_KEY_EVENTS = (10, 11, 12)  # NSEventType's keyDown, keyUp and flagsChanged.


class Keyboard:
    """pyglet's key handlers. `shortcuts` are the keys that mean the same in every scene."""

    def __init__(
        self, pyglet: Any, native: Any, app: App, shortcuts: Mapping[str, Callable[[], object]]
    ) -> None:
        self._key, self._native, self._app = pyglet.window.key, native, app
        self._shortcuts = shortcuts
        constants = (v for name, v in vars(self._key).items() if re.fullmatch("[A-Z0-9_]+", name))
        self.known = set(map(self._name, constants)) - {""}
        self._down: dict[int, str] = {}
        self._shortcut: int | None = None

    def _name(self, symbol: int | None) -> str:
        """Empty if pyglet has none, when it spells the symbol by its number."""
        name = str(self._key.symbol_string(symbol or 0))
        return "" if name.isdigit() or "(" in name else _SAME.get(name, name.lstrip("_"))

    def _typed(self, text: str) -> str:
        """pyglet's symbols for ASCII are its codes."""
        return self._name(ord(text.lower())) if len(text) == 1 and " " < text <= "~" else ""

    def attach(self) -> None:
        """Called before the first event."""

    def catch_up(self) -> None:
        """Pass on what has waited for a second event, which now will not come."""

    def _press(self, place: Place, modifiers: int, typed: str) -> None:
        key = self._key
        self._release(place.code)
        # Windows reports AltGr as Ctrl with Alt.
        control = modifiers & (key.MOD_ACCEL | key.MOD_ALT) == key.MOD_ACCEL
        control &= place.plain not in _CONTROL_KEYS
        names = place.names(typed, bool(modifiers & (key.MOD_SHIFT | key.MOD_ALT)))
        names += [_UNSHIFTED[name] for name in names if name in _UNSHIFTED]
        # A key with no name can still be bound.
        names = [
            ("CTRL+" if control else "") + name
            for name in names or [f"USER_KEY({abs(place.code):X})"]
        ]
        if "CTRL+Z" in names and modifiers & key.MOD_SHIFT:
            names = ["CTRL+Y"]
        self._shortcut = place.code if control else None
        self._down[place.code] = ""
        if shortcut := next(filter(None, map(self._shortcuts.get, names)), None):
            shortcut()
        else:
            self._down[place.code] = names[0]
            self._app.key_down(*names)
            # A shortcut is a tap: macOS reports no release while Cmd is down.
            if control:
                self._app.key_up(names[0])

    def _release(self, code: int) -> None:
        if code == self._shortcut:
            self._shortcut = None
        if name := self._down.pop(code, ""):
            self._app.key_up(name)

    def release_all(self) -> None:
        self.catch_up()
        for code in list(self._down):
            self._release(code)

    def on_text(self, text: str) -> None:
        self._type("".join(char for char in text if unicodedata.category(char) != "Cc"))

    def on_text_motion(self, motion: int) -> None:
        self.catch_up()
        if motion == self._key.MOTION_BACKSPACE:
            self._type("\b")

    # With Shift down, pyglet reports Backspace so.
    on_text_motion_select = on_text_motion

    def _type(self, text: str) -> None:
        # The S of Ctrl+S repeats as text if Ctrl is let go first.
        if text and self._shortcut is None:
            self._app.type(text)


class X11Keyboard(Keyboard):
    """pyglet tells keys by symbols, which Shift and the layout change. X11 has their codes."""

    def attach(self) -> None:
        self._native.see = self._see
        # pyglet asks for the category of a key's whole text. That raises if there are several
        # characters, as from Arabic's lam-alef key.
        module: Any = sys.modules["pyglet.window.xlib"]
        module.unicodedata = SimpleNamespace(category=lambda text: unicodedata.category(text[0]))

    def _see(self, event: Any) -> None:
        """Each of the window's events comes here before pyglet has it."""
        code = event.xkey.keycode - _X11_FIRST_CODE
        if event.type == _X11_KEY_RELEASE:
            self._release(code)
        # A composed character's event has no code, and a key that is down is repeating.
        elif event.type == _X11_KEY_PRESS and code >= 0 and code not in self._down:
            state, key = event.xkey.state, self._key
            meanings = {_X11_SHIFT: key.MOD_SHIFT, _X11_CTRL: key.MOD_CTRL, _X11_ALTS: key.MOD_ALT}
            modifiers = sum(meaning for bits, meaning in meanings.items() if state & bits)
            layout = {
                each: self._look_up(event, each, state & _X11_LAYOUT)
                for each in (code, *SCAN_CODES)
            }
            self._press(pc_place(code, layout), modifiers, self._look_up(event, code, state))

    def _look_up(self, event: Any, code: int, state: int) -> str:
        from pyglet.libs.x11 import xlib

        asked, symbol = xlib.XKeyEvent.from_buffer_copy(event.xkey), xlib.KeySym()
        asked.keycode, asked.state = code + _X11_FIRST_CODE, state
        xlib.XLookupString(asked, None, 0, symbol, None)
        return self._name(ord(chr(symbol.value).lower()) if symbol.value < 0x80 else symbol.value)

    def on_key_press(self, _symbol: int, _modifiers: int) -> bool:
        return True  # Or pyglet closes the window on Escape.


class WindowsKeyboard(Keyboard):
    """A symbol ignores Shift and AltGr: what they make of a key is in the text that follows."""

    _waiting: tuple[int, int] | None = None
    _half = ""

    def _symbol(self, code: int) -> int:
        """As pyglet would have it. Windows gives every layout the Latin letters and the digits."""
        look_up = ctypes.windll.user32.MapVirtualKeyW  # type: ignore[attr-defined]
        virtual: int = look_up(code, _SCAN_CODE_TO_KEY)
        if chr(virtual).isascii() and chr(virtual).isalnum():
            return ord(chr(virtual).lower())
        character: int = look_up(virtual, _KEY_TO_CHARACTER)
        return character if 0x20 < character < 0x7F else virtual << 32

    def _place(self, symbol: int) -> Place:
        symbols = {code: self._symbol(code) for code in SCAN_CODES}
        code = next((code for code in symbols if symbols[code] == symbol), -symbol)
        layout = {code: symbol} | symbols
        return pc_place(code, {each: self._name(layout[each]) for each in layout})

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self.catch_up()
        self._waiting = symbol, modifiers
        if self._place(symbol).code not in SCAN_CODES:
            self.catch_up()
        return True

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        self.catch_up()
        self._release(self._place(symbol).code)

    def catch_up(self, text: str = "") -> None:
        if self._waiting:
            (symbol, modifiers), self._waiting = self._waiting, None
            self._press(self._place(symbol), modifiers, self._typed(text))

    def on_text(self, text: str) -> None:
        self.catch_up(text)
        # A character beyond U+FFFF comes in two halves.
        text, self._half = self._half + text, text if "\ud800" <= text <= "\udbff" else ""
        super().on_text(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))


class MacKeyboard(Keyboard):
    """A key's text comes before its press, and a key that types no ASCII has no symbol."""

    _text = ""

    def _place(self, symbol: int | None) -> Place:
        cocoapy = importlib.import_module("pyglet.libs.darwin.cocoapy")
        event = cocoapy.ObjCClass("NSApplication").sharedApplication().currentEvent()
        # Asking any other kind of event for its key would abort the process.
        known = event and event.type() in _MAC_KEY_EVENTS
        return mac_place(event.keyCode() if known else -(symbol or 1), self._name(symbol))

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        text, self._text = self._text, ""
        self._press(self._place(symbol), modifiers, self._typed(text))
        super().on_text(text)
        return True

    def on_key_release(self, symbol: int | None, _modifiers: int) -> None:
        self.catch_up()
        self._release(self._place(symbol).code)
        # Keys that were let go while Cmd was down are never reported.
        if symbol in (self._key.LCOMMAND, self._key.RCOMMAND):
            self.release_all()

    def on_text(self, text: str) -> None:
        self.catch_up()
        self._text = text

    def catch_up(self) -> None:
        text, self._text = self._text, ""
        super().on_text(text)


def system_keyboard() -> type[Keyboard]:
    return {"win32": WindowsKeyboard, "darwin": MacKeyboard}.get(sys.platform, X11Keyboard)
