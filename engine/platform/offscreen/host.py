"""The host with nobody at it: for demos in text, pictures and tests."""

import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TypeVar

from engine.audio.sounds import Sound
from engine.ecs.tick import TICKS_PER_SECOND
from engine.errors import EngineError, FileError
from engine.files.folders import Storage, data_folder
from engine.files.names import safe_file_name
from engine.files.writing import unused, write_atomically
from engine.gfx.device import Device, Size
from engine.notices import notify
from engine.platform.offscreen.context import current_context
from engine.platform.offscreen.device import GlDevice
from engine.ui.app import App, Scene
from engine.ui.file_prompt import FilePrompt
from engine.ui.host import Mapper

T = TypeVar("T")

_LOCK_SECONDS = 5


class SharedStorage(Storage):
    def lock(self, path: Path) -> AbstractContextManager[object]:
        from filelock import FileLock  # Slow to import, as multiprocessing is.

        return FileLock(path.with_suffix(".lock"), timeout=_LOCK_SECONDS)


def _join(join: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    join()


class Offscreen:
    storage: Storage = SharedStorage()
    address = ""

    def __init__(self) -> None:
        self.sounds: set[Sound] = set()
        self.clipboard = ""

    @property
    def has_display(self) -> bool:
        return False

    @property
    def device(self) -> Device:
        return GlDevice(current_context())

    def run(self, app: App, title: str, size: Size, first: Callable[[], Scene]) -> None:
        """As fast as it can, and drawing nothing: a `Camera` looks when it wants to."""
        with closing(app):
            app.push(first())
            while app.scenes:
                app.frame(1 / TICKS_PER_SECOND)

    def play(self, sound: Sound) -> None:
        self.sounds.add(sound)

    def copy(self, text: str) -> None:
        self.clipboard = text

    def offer(self, name: str, content: bytes, tell: Callable[[str], object] = notify) -> None:
        try:
            path = unused(data_folder() / "exports" / safe_file_name(name))
            write_atomically(path, content, replace=False)
        except FileError as error:
            tell(str(error))
        else:
            tell(f"Saved {path}")

    def ask_for_file(self, app: App) -> None:
        app.push(FilePrompt())

    def start(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        return future

    @contextmanager
    def pool(self, workers: int, join: Callable[[], object]) -> Iterator[Mapper]:
        import multiprocessing
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

        pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _join, (join,))
        try:
            yield pool.map
        except BrokenProcessPool:
            raise EngineError(
                "A worker of the search stopped. Try fewer workers if memory is short. "
                "A script must call search() under `if __name__ == '__main__':`."
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)
