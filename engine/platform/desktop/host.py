"""The real window: pyglet's events in, moderngl's frames out."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Any

import moderngl

from engine.ecs.tick import TICKS_PER_SECOND
from engine.errors import BackendError
from engine.gfx.canvas import Canvas
from engine.platform.desktop.gamepad import Gamepads
from engine.platform.desktop.keyboard_and_mouse import Events
from engine.platform.desktop.speaker import Speaker
from engine.platform.offscreen.context import require_libraries, starting_driver, use_context
from engine.saves.settings import settings
from engine.ui.app import App, Scene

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
    app = app or App()
    with ExitStack() as cleanup:
        with starting_driver():
            native = cleanup.enter_context(closing(_open(pyglet, title, size)))
            moderngl.init_context()
            use_context(context := moderngl.get_context())
        cleanup.callback(use_context, None)
        cleanup.callback(app.quit)
        window = cleanup.enter_context(closing(_Window(native, app, Canvas(context))))
        events = Events(pyglet, native, app, window.canvas)
        app.push(first())
        _loop(pyglet, native, events, window.frame)


def _loop(pyglet: Any, native: Any, events: Events, frame: Callable[[float], None]) -> None:
    failures: list[BaseException] = []

    def carried_out(handler: Callable[..., object]) -> Callable[..., object]:
        # Windows and macOS call these from C, where an exception is printed and dropped.
        def guarded(*args: object) -> object:
            try:
                return None if failures else handler(*args)
            except BaseException as error:
                failures.append(error)
                pyglet.app.exit()
                return True

        return guarded

    names = (name for name in dir(events) if name.startswith("on_"))
    native.push_handlers(**{name: carried_out(getattr(events, name)) for name in names})
    pyglet.clock.schedule(tick := carried_out(frame))
    try:
        pyglet.app.run(None)
    finally:
        pyglet.clock.unschedule(tick)
    if failures:
        raise failures[0]


def _quit_by_closing() -> None:
    """On macOS, Cmd+Q would end the process at once, with nothing asked and nothing saved."""
    if sys.platform == "darwin":
        with suppress(Exception):
            from pyglet.libs.darwin import cocoapy

            bar = cocoapy.ObjCClass("NSApplication").sharedApplication().mainMenu()
            item = bar.itemAtIndex_(0).submenu().itemWithTitle_(cocoapy.CFSTR("Quit!"))
            item.setAction_(cocoapy.get_selector("performClose:"))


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
    """Draws frames at the tick rate, and carries out what the app asks of the platform."""

    def __init__(self, native: Any, app: App, canvas: Canvas) -> None:
        self._native, self._app, self.canvas = native, app, canvas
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
        self.canvas.begin(self.canvas.gpu.context.screen, self._native.get_framebuffer_size())
        self._app.draw(self.canvas)
        self._native.flip()
        # Sound and gamepads are slow to start, so they wait for the first picture.
        if not self._started:
            self._started = True
            _quit_by_closing()
            self._gamepads.start(self._pyglet)
        self._speaker.update(self._app.sounds)
        self._app.sounds.clear()
        self._keep_time()

    def close(self) -> None:
        self._speaker.close()
        self.canvas.gpu.release()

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
