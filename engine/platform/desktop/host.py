"""The host with a window: pyglet's events in, moderngl's frames out."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing

from engine.ecs.tick import TICKS_PER_SECOND
from engine.errors import BackendError
from engine.gfx.canvas import Canvas
from engine.gfx.device import Size
from engine.platform.desktop import window
from engine.platform.desktop.events import Events
from engine.platform.desktop.gamepad import Gamepads
from engine.platform.desktop.speaker import Speaker
from engine.platform.offscreen.context import starting_driver, use_context
from engine.platform.offscreen.host import Offscreen
from engine.saves.settings import settings
from engine.ui.app import App, Scene


class Desktop(Offscreen):
    @property
    def has_display(self) -> bool:
        return window.has_display()

    def run(self, app: App, title: str, size: Size, first: Callable[[], Scene]) -> None:
        if not self.has_display:
            raise BackendError("There is no display to open a window on. Run this from a desktop.")
        self._pyglet = pyglet = window.load_pyglet()
        self._app, self._gamepads = app, Gamepads(app)
        with ExitStack() as cleanup:
            with starting_driver():
                self._native = cleanup.enter_context(
                    closing(window.open_window(pyglet, title, size))
                )
                use_context(window.drawing_context())
            cleanup.callback(use_context, None)
            cleanup.callback(app.quit)
            self._canvas = Canvas(self.device)
            cleanup.callback(self._canvas.gpu.release)
            self._speaker = cleanup.enter_context(closing(Speaker(pyglet, self)))
            events = Events(pyglet, self._native, app, self._canvas)
            self._fill_screen = window.FullScreen(self._native).set
            app.push(first())
            self._next_frame = self._second_began = time.perf_counter()
            self._frames, self._started, self._fullscreen = 0, False, False
            window.run_loop(pyglet, self._native, events, self._frame)

    def copy(self, text: str) -> None:
        self._native.set_clipboard_text(text)

    def _frame(self, seconds: float) -> None:
        if settings().fullscreen != self._fullscreen:
            self._fullscreen = settings().fullscreen
            self._fill_screen(self._fullscreen)
        self._canvas.begin(None, self._native.get_framebuffer_size())
        self._app.frame(seconds, self._canvas)
        if not self._app.scenes:
            self._pyglet.app.exit()
            return
        self._native.flip()
        # Sound and gamepads are slow to start, so they wait for the first picture.
        if not self._started:
            self._started = True
            window.quit_by_closing()
            self._gamepads.start(self._pyglet)
        self._speaker.update(self.sounds)
        self.sounds.clear()
        self._keep_time()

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
