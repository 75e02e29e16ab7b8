"""Turning pyglet's window events into the app's keys, pointer and text."""

import sys
from pathlib import Path
from typing import Any

from engine.gfx.canvas import Canvas
from engine.gfx.coordinates import Spot
from engine.notices import notify
from engine.platform.desktop.keyboard import system_keyboard
from engine.platform.offscreen.camera import save_screenshot
from engine.saves.settings import change_setting, settings
from engine.ui.app import App, Pointer, Scene
from engine.ui.file_prompt import receive_path
from engine.ui.key_bindings import report_unknown_keys


class Events:
    """pyglet's event handlers. Each returns True where pyglet's default would do harm."""

    def __init__(self, pyglet: Any, native: Any, app: App, canvas: Canvas) -> None:
        self._pyglet, self._native, self._app, self._canvas = pyglet, native, app, canvas
        # With no window manager, X11 reports a loss of focus just before it first gives it.
        self._had_focus = sys.platform != "linux"
        self._checked: Scene | None = None
        shortcuts = {
            "CTRL+V": self._paste,
            "F11": lambda: change_setting("fullscreen", not settings().fullscreen),
            "F12": lambda: save_screenshot(app, native.get_framebuffer_size()),
        }
        self.keyboard = system_keyboard()(pyglet, native, app, shortcuts)
        app.chores += [lambda _: self.keyboard.catch_up(), self._check_keys]

    def _paste(self) -> None:
        if text := self._native.get_clipboard_text():
            self._app.paste(text)
        else:
            notify("Nothing was pasted. The clipboard holds no text, or more than can be fetched.")

    def _check_keys(self, _seconds: float) -> None:
        if self._app.scenes and self._checked is not self._app.top:
            self._checked = self._app.top
            report_unknown_keys(self._checked.controls, self.keyboard.known)

    def _spot(self, x: float, y: float) -> Spot:
        scale = self._canvas.scale
        return ((x + 0.5) / scale, (self._native.get_framebuffer_size()[1] - y - 0.5) / scale)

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
        # pyglet turns macOS's wheel upside down.
        away = -notches if sys.platform == "darwin" else notches
        self._app.point(Pointer("wheel", self._spot(x, y), away))

    def on_file_drop(self, _x: int, _y: int, paths: list[str]) -> None:
        for path in paths:
            receive_path(self._app, Path(path))

    def on_activate(self) -> None:
        self._had_focus = True

    def on_deactivate(self) -> None:
        self.keyboard.release_all()  # Their releases go to another window.
        if self._had_focus:
            self._app.blur()

    def on_close(self) -> bool:
        self._app.ask_to_quit()
        return True
