"""All that differs between machines. Input comes the other way, through the `App`."""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from engine.audio.sounds import Sound
from engine.files.folders import Storage
from engine.gfx import Device, Size

if TYPE_CHECKING:
    from engine.ui.app import App, Scene

IN_BROWSER = sys.platform == "emscripten"

T = TypeVar("T")
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
Pool = Callable[[int, Callable[[], object]], AbstractContextManager[Mapper]]


class Host(Protocol):
    storage: Storage
    address: str
    """Of the page that the game runs in, without a fragment. Elsewhere it is empty."""

    @property
    def has_display(self) -> bool: ...

    @property
    def device(self) -> Device: ...

    def run(self, app: "App", title: str, size: Size, first: Callable[[], "Scene"]) -> None:
        """Make the first scene once the device is ready, and call `app.frame` while one lasts."""

    def play(self, sound: Sound) -> None: ...

    def copy(self, text: str) -> None:
        """Put text on the clipboard."""

    def offer(self, name: str, content: bytes, tell: Callable[[str], object] = ...) -> None:
        """Give the user a file, and `tell` where it is, by default in a notice."""

    def ask_for_file(self, app: "App") -> None:
        """Let the user choose a file. Like one that is dropped, it comes to `app.receive`."""

    def start(self, job: Callable[[], T]) -> Future[T]:
        """Run a long job that touches neither esper nor the device. It never delays quitting."""

    def pool(self, workers: int, join: Callable[[], object]) -> AbstractContextManager[Mapper]:
        """A `map` over other processes, each of which first calls `join`."""
