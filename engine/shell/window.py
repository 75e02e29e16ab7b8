"""The real window: pyglet's events in, moderngl's frames out."""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

import moderngl

from engine.core.errors import BackendError
from engine.core.settings import change_setting, settings
from engine.core.tick import TICKS_PER_SECOND
from engine.shell.app import App, Pointer, Scene
from engine.shell.audio import Speaker
from engine.shell.canvas import Canvas
from engine.shell.context import require_libraries, use_context
from engine.shell.gamepad import Gamepads
from engine.shell.layout import Spot
from engine.shell.pictures import save_screenshot

_SMALLEST = (480, 300)


def load_pyglet() -> Any:
    import pyglet

    # Before any submodule is imported: the shadow window needs a display.
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    return pyglet


def has_display() -> bool:
    if sys.platform != "linux":
        return True
    if not os.environ.get("DISPLAY"):
        return False
    require_libraries("X11", "GL")
    from pyglet.display.xlib import NoSuchDisplayException

    try:
        load_pyglet().display.get_display()
    except NoSuchDisplayException:
        return False
    return True


def run_window(
    title: str, size: tuple[int, int], first: Callable[[], Scene], app: App | None = None
) -> None:
    """Show scenes until the last one ends. `first` is called once OpenGL is ready."""
    if not has_display():
        raise BackendError("There is no display to open a window on. Run this from a desktop.")
    pyglet = load_pyglet()
    native = _open(pyglet, title, size)
    app = app or App()
    try:
        moderngl.init_context()
        use_context(context := moderngl.get_context())
        window = _Window(native, app, Canvas(context))
        native.push_handlers(window)
        app.push(first())
        pyglet.clock.schedule(window.frame)
        try:
            pyglet.app.run(None)
        finally:
            pyglet.clock.unschedule(window.frame)
            window.close()
    finally:
        app.quit()
        use_context(None)
        native.close()


def _open(pyglet: Any, title: str, size: tuple[int, int]) -> Any:
    refusals = (pyglet.window.NoSuchConfigException, pyglet.gl.ContextException)
    for major, minor in ((4, 3), (3, 3)):
        config = pyglet.gl.Config(major_version=major, minor_version=minor, double_buffer=True)
        try:
            native = pyglet.window.Window(*size, title, resizable=True, config=config)
        except (*refusals, pyglet.gl.GLException) as error:
            reason = error
        else:
            native.set_minimum_size(*_SMALLEST)
            return native
    raise BackendError(
        f"No window with OpenGL 3.3 can be opened ({reason}). Update the graphics driver; "
        "on Debian or Ubuntu: sudo apt install libgl1-mesa-dri libglx-mesa0"
    )


class _Window:
    """pyglet's event handlers. Each returns True where pyglet's default would do harm."""

    def __init__(self, native: Any, app: App, canvas: Canvas) -> None:
        self._native, self._app, self._canvas = native, app, canvas
        self._pyglet = load_pyglet()
        self._next_frame = self._second_began = time.perf_counter()
        self._frames = 0
        self._speaker, self._gamepads = Speaker(self._pyglet), Gamepads(app)
        self._started = self._fullscreen = False

    def frame(self, seconds: float) -> None:
        self._app.update(seconds)
        if not self._app.scenes:
            self._pyglet.app.exit()
            return
        if self._app.clipboard is not None:
            self._native.set_clipboard_text(self._app.clipboard)
            self._app.clipboard = None
        if settings().fullscreen != self._fullscreen:
            self._fullscreen = settings().fullscreen
            self._native.set_fullscreen(self._fullscreen)
        self._canvas.begin(self._canvas.gpu.context.screen, self._native.get_framebuffer_size())
        self._app.draw(self._canvas)
        self._native.flip()
        # Sound and gamepads are slow to start, so they wait for the first picture.
        if not self._started:
            self._started = True
            self._gamepads.start(self._pyglet)
        self._speaker.update(self._app.sounds)
        self._app.sounds.clear()
        self._keep_time()

    def close(self) -> None:
        self._speaker.close()
        self._canvas.gpu.release()

    def _keep_time(self) -> None:
        now = time.perf_counter()
        self._frames += 1
        if now - self._second_began >= 1:
            self._app.frame_rate = self._frames / (now - self._second_began)
            self._frames, self._second_began = 0, now
        # Not every driver waits for the screen. A frame of slack lets a late one be made up.
        period = 1 / TICKS_PER_SECOND
        self._next_frame = max(self._next_frame + period, now - period)
        time.sleep(max(self._next_frame - now, 0))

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
            # The other common way to ask for redo. It is a tap, as its release reads as Z.
            self._app.key_down("CTRL+Y")
            self._app.key_up("CTRL+Y")
        elif key == "CTRL+V":
            self.on_text(" ".join(self._native.get_clipboard_text().split()))
        elif key == "F11":
            change_setting("fullscreen", not settings().fullscreen)
        elif key == "F12":
            save_screenshot(self._app, self._native.get_framebuffer_size())
        else:
            self._app.key_down(key)
        return True

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        self._app.key_up(self._key(symbol))
        self._app.key_up("CTRL+" + self._key(symbol))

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

    def on_deactivate(self) -> None:
        # X11 never reports these releases, and pyglet would swallow the next presses.
        getattr(self._native, "pressed_keys", set()).clear()
        self._app.blur()

    def on_close(self) -> bool:
        self._app.ask_to_quit()
        return True


_UNSHIFTED = {
    "BRACELEFT": "BRACKETLEFT",
    "BRACERIGHT": "BRACKETRIGHT",
    "LESS": "COMMA",
    "GREATER": "PERIOD",
    "RETURN": "ENTER",
    "NUM_ENTER": "ENTER",
    "65056": "TAB",
}
