"""Opening pyglet's window, and running its loop."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from engine.errors import BackendError
from engine.platform.desktop.keyboard_and_mouse import Events
from engine.platform.offscreen.context import require_libraries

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


def quit_by_closing() -> None:
    """On macOS, Cmd+Q would end the process at once, with nothing asked and nothing saved."""
    if sys.platform == "darwin":
        with suppress(Exception):
            from pyglet.libs.darwin import cocoapy

            bar = cocoapy.ObjCClass("NSApplication").sharedApplication().mainMenu()
            item = bar.itemAtIndex_(0).submenu().itemWithTitle_(cocoapy.CFSTR("Quit!"))
            item.setAction_(cocoapy.get_selector("performClose:"))


def open_window(pyglet: Any, title: str, size: tuple[int, int]) -> Any:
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

    names = (name for name in dir(events) if name.startswith("on_"))
    native.push_handlers(**{name: carried_out(getattr(events, name)) for name in names})
    pyglet.clock.schedule(tick := carried_out(frame))
    try:
        pyglet.app.run(None)
    finally:
        pyglet.clock.unschedule(tick)
    if failures:
        raise failures[0]
