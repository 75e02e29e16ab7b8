"""The host in a browser. The page calls `handle` for each frame and event."""

import importlib
import json
import traceback
import warnings
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, TypeVar

from engine.audio.sounds import Sound
from engine.errors import EngineError
from engine.files.folders import Storage
from engine.files.names import safe_file_name
from engine.gfx import Canvas, Shader, Size
from engine.mods.running import blame
from engine.notices import notify
from engine.platform.web import touch
from engine.platform.web.device import WebDevice
from engine.platform.web.keyboard import WebKeyboard
from engine.saves.crashes import write_crash_report
from engine.saves.settings import change_setting, load_settings, settings
from engine.ui.app import App, Pointer, Scene
from engine.ui.host import Mapper
from engine.ui.textfield import TextField

T = TypeVar("T")

NO_PROCESSES = "A browser cannot run it. Export the level from Files, to use the desktop game."


class BrowserStorage(Storage):
    """A folder in memory, which `storage.js` keeps in step with the browser's database."""

    def folder(self, config: bool) -> Path:
        return Path("/browser")


class Web:
    storage: Storage = BrowserStorage()
    has_display = True

    def __init__(self, page: Any) -> None:
        """`page` is the object that `main.js` makes."""
        self._page = page
        self.device = WebDevice(page.gpu, page.glyphs)
        self.address: str = page.address
        """The site's own, without a fragment."""
        self.on_fragment: Callable[[str], object] = lambda _: None
        """Given what follows the #, at the start and whenever that changes."""
        self.on_clash: Callable[[str, bytes], object] = lambda _path, _content: None
        """Given a file that another tab wrote as this one replaced it."""
        self._jobs: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._sounds: dict[Sound, int] = {}
        self._complete = False
        self._shown: object = None
        Storage.current = self.storage
        warnings.showwarning = lambda message, *_, **__: notify(str(message))
        load_settings()

    def run(self, app: App, title: str, size: Size, first: Callable[[], Scene]) -> None:
        """It returns at once. A page cannot quit, so after the last scene comes the first."""
        self.app, self._first = app, first
        self._canvas, self._keyboard = Canvas(self.device), WebKeyboard(app)
        # No file changes here behind the game's back.
        app.chores.remove(Shader.reload_saved)
        app.push(first())

    def play(self, sound: Sound) -> None:
        if settings().volume:
            if sound not in self._sounds:
                self._sounds[sound] = self._page.speaker.load(sound.wav)
            self._page.speaker.play(self._sounds[sound])

    def copy(self, text: str) -> None:
        self._page.copy(text)

    def offer(self, name: str, content: bytes, tell: Callable[[str], object] = notify) -> None:
        self._page.download(name := safe_file_name(name), content)
        tell(f"Your browser is downloading {name}.")

    def ask_for_file(self, app: App) -> None:
        self._page.pick()

    def start(self, job: Callable[[], T]) -> Future[T]:
        """There are no threads: it runs between two frames, once all of the site has arrived."""
        future: Future[T] = Future()
        self._jobs.append((job, future))
        self._page.want()
        return future

    def pool(self, workers: int, join: Callable[[], object]) -> AbstractContextManager[Mapper]:
        raise EngineError(NO_PROCESSES)

    def handle(self, event: str, *details: Any) -> object:
        try:
            self._tell_page()  # A closed page may come back from the browser's history.
            result = getattr(self, f"_on_{event}")(*details)
            if event != "close":
                self._tell_page()
            return result
        except Exception as error:
            # Closing the scenes while the error is in hand keeps their rounds and drafts.
            while self.app.scenes:
                with suppress(Exception):
                    self.app.pop()
            with suppress(Exception):
                write_crash_report(error)
            cause = str(error) if isinstance(error, EngineError) else blame(error) or repr(error)
            self._page.crash(cause, "".join(traceback.format_exception(error)))
            return None

    def _tell_page(self) -> None:
        if not self.app.scenes:
            self.app.push(self._first())
        top, chosen = self.app.top, settings()
        state = (top, chosen, typing := touch.typing(top), self.app.on_touch and top.actions)
        if state != self._shown:
            self._shown = state
            keys = touch.touch_keys(top) if self.app.on_touch else None
            sound = {"volume": chosen.volume, "music": chosen.music}
            shown = {"scene": id(top), "fullscreen": chosen.fullscreen, "typing": typing}
            self._page.show(json.dumps(shown | sound | {"keys": keys}))

    def _on_frame(self, seconds: float, width: int, height: int) -> None:
        if self._jobs and self._complete:
            job, future = self._jobs.popleft()
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
        if seconds:
            self.app.frame_rate += (1 / seconds - self.app.frame_rate) * min(seconds, 1)
        self._canvas.begin(None, (width, height))
        self.app.frame(seconds, self._canvas)
        self.device.submit()

    def _on_complete(self) -> None:
        importlib.invalidate_caches()
        self._complete = True

    def _on_restored(self) -> None:
        """After a lost context the page has made every object again, but textures are blank."""
        self._canvas.gpu.release()
        self._canvas = Canvas(self.device)
        Shader.reloads += 1

    def _on_key(self, *details: Any) -> bool:
        return self._keyboard.press(*details)

    def _on_key_up(self, code: str) -> None:
        self._keyboard.release(code)

    def _on_button(self, key: str, down: bool) -> None:
        (self.app.key_down if down else self.app.key_up)(key)

    def _on_pointer(self, kind: Any, x: float, y: float, wheel: float) -> None:
        at = (x / self._canvas.scale, y / self._canvas.scale)
        outside = kind == "release" and not self._canvas.box.holds(at)
        self.app.point(Pointer("cancel" if outside else kind, at, wheel))

    def _on_touched(self, touched: bool) -> None:
        self.app.on_touch = touched

    def _on_text(self, text: str) -> None:
        self.app.type(text)

    def _on_paste(self, text: str) -> None:
        self.app.paste(text)

    def _on_retype(self, text: str) -> None:
        if isinstance(field := self.app.top, TextField):
            field.selected = True
            field.on_text(text)

    def _on_file(self, name: str, content: Any) -> None:
        self.app.receive(name, content.to_bytes())

    def _on_fragment(self, text: str) -> None:
        try:
            self.on_fragment(text)
        except EngineError as error:
            notify(str(error))

    def _on_clash(self, path: str, content: Any) -> None:
        self.on_clash(path, content.to_bytes())

    def _on_stored(self) -> None:
        load_settings()

    def _on_fullscreen(self, on: bool) -> None:
        if on != settings().fullscreen:
            change_setting("fullscreen", on)

    def _on_blur(self) -> None:
        self.app.blur()

    def _on_may_close(self) -> bool:
        return all(scene.may_quit() for scene in self.app.scenes[::-1])

    def _on_close(self) -> None:
        self.app.quit()
