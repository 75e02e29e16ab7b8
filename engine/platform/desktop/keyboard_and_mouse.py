"""Turning pyglet's window events into the app's keys, pointer and text."""

import re
import sys
from typing import Any

from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Spot
from engine.platform.offscreen.camera import save_screenshot
from engine.saves.settings import change_setting, settings
from engine.ui.app import App, Pointer, Scene
from engine.ui.key_bindings import report_unknown_keys

_UNSHIFTED = {
    "BRACELEFT": "BRACKETLEFT",
    "BRACERIGHT": "BRACKETRIGHT",
    "LESS": "COMMA",
    "GREATER": "PERIOD",
    "RETURN": "ENTER",
    "NUM_ENTER": "ENTER",
    "65056": "TAB",
}


class Events:
    """pyglet's event handlers. Each returns True where pyglet's default would do harm."""

    def __init__(self, pyglet: Any, native: Any, app: App, canvas: Canvas) -> None:
        self._pyglet, self._native, self._app, self._canvas = pyglet, native, app, canvas
        # With no window manager, X11 reports a loss of focus just before it first gives it.
        self._had_focus = sys.platform != "linux"
        self._checked: Scene | None = None
        constants = vars(pyglet.window.key).items()
        self._key_names = {
            self._key(v) for name, v in constants if re.fullmatch("[A-Z0-9_]+", name)
        }
        app.chores.append(self._check_keys)

    def _check_keys(self, _seconds: float) -> None:
        if self._app.scenes and self._checked is not self._app.top:
            self._checked = self._app.top
            report_unknown_keys(self._checked.controls, self._key_names)

    def _key(self, symbol: int) -> str:
        name = str(self._pyglet.window.key.symbol_string(symbol)).lstrip("_")
        # Shift changes the symbol that X11 reports, even between a press and its release.
        return _UNSHIFTED.get(name, name)

    def _spot(self, x: float, y: float) -> Spot:
        scale = self._canvas.scale
        return ((x + 0.5) / scale, (self._native.get_framebuffer_size()[1] - y - 0.5) / scale)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        control = modifiers & self._pyglet.window.key.MOD_ACCEL
        key = "CTRL+" * bool(control) + self._key(symbol)
        if key == "CTRL+Z" and modifiers & self._pyglet.window.key.MOD_SHIFT:
            key = "CTRL+Y"
        if key == "CTRL+V":
            self.on_text(" ".join(self._native.get_clipboard_text().split()))
        elif key == "F11":
            change_setting("fullscreen", not settings().fullscreen)
        elif key == "F12":
            save_screenshot(self._app, self._native.get_framebuffer_size())
        else:
            self._app.key_down(key)
            # A shortcut is a tap: macOS reports no release while Cmd is down.
            if control:
                self._app.key_up(key)
        return True

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        self._app.key_up(self._key(symbol))

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self._app.type(text)

    def on_text_motion(self, motion: int) -> None:
        if motion == self._pyglet.window.key.MOTION_BACKSPACE:
            self._app.type("\b")

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        self._app.point(Pointer("move", self._spot(x, y)))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, _modifiers: int) -> None:
        left = button == self._pyglet.window.mouse.LEFT
        self._app.point(Pointer("press" if left else "cancel", self._spot(x, y)))

    def on_mouse_release(self, x: float, y: float, button: int, _modifiers: int) -> None:
        if button == self._pyglet.window.mouse.LEFT:
            at = self._spot(x, y)
            self._app.point(Pointer("release" if self._canvas.box.holds(at) else "cancel", at))

    def on_mouse_scroll(self, x: float, y: float, _across: float, notches: float) -> None:
        self._app.point(Pointer("wheel", self._spot(x, y), notches))

    def on_activate(self) -> None:
        self._had_focus = True

    def on_deactivate(self) -> None:
        # X11 never reports these releases, and pyglet would swallow the next presses.
        getattr(self._native, "pressed_keys", set()).clear()
        if self._had_focus:
            self._app.blur()

    def on_close(self) -> bool:
        self._app.ask_to_quit()
        return True
