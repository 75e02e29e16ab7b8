"""Opening pyglet's window, and running its loop."""

import math
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import moderngl

from engine.platform.desktop.events import Events
from engine.platform.offscreen.context import DRAWING_VERSION, no_opengl, require_libraries

_SMALLEST = (480, 300)
_MOST_OF_SCREEN = 0.9
_CLIPBOARD_SECONDS = 1.5


def load_pyglet() -> Any:
    import pyglet

    # Before any submodule is imported: the shadow window needs a display.
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    # Cocoa's own loop. pyglet's usual one takes a single event between two frames there.
    pyglet.options.osx_alt_loop = True
    # Sounds are WAV. Left to look for other codecs, pyglet would load FFmpeg and GStreamer.
    for codec in ("ffmpeg_lib", "gstreamer"):
        sys.modules.setdefault(f"pyglet.media.codecs.{codec}", None)  # type: ignore[arg-type]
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


def quit_by_closing() -> None:
    """On macOS, Cmd+Q and Ctrl+C would end the process at once, with nothing asked or saved."""
    if sys.platform == "darwin":
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with suppress(Exception):
            from pyglet.libs.darwin import cocoapy

            bar = cocoapy.ObjCClass("NSApplication").sharedApplication().mainMenu()
            item = bar.itemAtIndex_(0).submenu().itemWithTitle_(cocoapy.CFSTR("Quit!"))
            # pyglet's delegate answers this. In full screen, performClose: finds no close button.
            item.setAction_(cocoapy.get_selector("windowShouldClose:"))


def fitted(size: tuple[int, int], screen: Any) -> tuple[int, int]:
    """Enlarged for a dense screen, which macOS does itself, and never past the screen's edges."""
    wanted = 1 if sys.platform == "darwin" else screen.get_scale()
    room = _MOST_OF_SCREEN * min(screen.width / size[0], screen.height / size[1])
    return round(size[0] * min(wanted, room)), round(size[1] * min(wanted, room))


def open_window(pyglet: Any, title: str, size: tuple[int, int]) -> Any:
    class Window(pyglet.window.Window):  # type: ignore[misc]
        deadline = math.inf

        def get_clipboard_text(self) -> str:
            """On X11, pyglet dispatches until the clipboard's owner answers, which may be never."""
            self.deadline = time.monotonic() + _CLIPBOARD_SECONDS
            try:
                return str(super().get_clipboard_text())
            except (TimeoutError, UnicodeError):
                return ""
            finally:
                self.deadline = math.inf

        def draw(self, _seconds: float) -> None:
            """While a window is dragged on Windows, pyglet would flip again after each frame."""

        def see(self, event: Any) -> None:
            """X11's events, before pyglet's handlers."""

        def dispatch_platform_event(self, event: Any) -> None:
            if time.monotonic() > self.deadline:
                raise TimeoutError
            self.see(event)
            super().dispatch_platform_event(event)

        def dispatch_platform_event_view(self, event: Any) -> None:
            self.see(event)
            super().dispatch_platform_event_view(event)

    size = fitted(size, pyglet.display.get_display().get_default_screen())
    for major, minor in ((4, 3), (3, 3)):
        config = pyglet.gl.Config(major_version=major, minor_version=minor, double_buffer=True)
        try:
            native = Window(*size, title, resizable=True, file_drops=True, config=config)
        # Windows ignores the version, so an old driver fails later, in one of many ways.
        except Exception as error:
            reason = error
            for half_made in list(pyglet.app.windows):
                with suppress(Exception):
                    half_made.close()
        else:
            native.set_minimum_size(*_SMALLEST)
            return native
    raise no_opengl(reason, "libglx-mesa0")


def drawing_context() -> moderngl.Context:
    """The window's, which on Windows is of whatever version the driver has."""
    moderngl.init_context()
    context = moderngl.get_context()
    if context.version_code < DRAWING_VERSION:
        raise no_opengl("the driver's is older", "libglx-mesa0")
    return context


class FullScreen:
    """On a Retina screen, pyglet saves the window's size in pixels and restores it in points."""

    def __init__(self, native: Any) -> None:
        self._native = native
        self._size: dict[str, int] = {}

    def set(self, on: bool) -> None:
        if on and sys.platform == "darwin":
            width, height = (round(side / self._native.scale) for side in self._native.get_size())
            self._size = {"width": width, "height": height}
        self._native.set_fullscreen(on, **({} if on else self._size))


def run_loop(pyglet: Any, native: Any, events: Events, frame: Callable[[float], None]) -> None:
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

    for source in (events, events.keyboard):
        names = (name for name in dir(source) if name.startswith("on_"))
        native.push_handlers(**{name: carried_out(getattr(source, name)) for name in names})
    events.keyboard.attach()
    pyglet.clock.schedule(tick := carried_out(frame))
    try:
        pyglet.app.run(None)
    finally:
        pyglet.clock.unschedule(tick)
    if failures:
        raise failures[0]
