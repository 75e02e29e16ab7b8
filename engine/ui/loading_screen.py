"""A sign of life while slow work runs in the background."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from engine.gfx import Canvas
from engine.gfx.theme import MUTED, phase_colour
from engine.ui.app import Scene

T = TypeVar("T")


class Loading(Scene, Generic[T]):
    """Shows a travelling wave until `work` ends, then gives way to the scene that `then` makes."""

    def __init__(self, message: str, work: Callable[[], T], then: Callable[[T], Scene]) -> None:
        self._message, self._work, self._then = message, work, then
        self._result: Future[T] | None = None
        self._age = 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds
        self._result = self._result or self.app.host.start(self._work)
        if self._result.done():
            self.app.replace(self, self._then(self._result.result()))

    def draw(self, canvas: Canvas) -> None:
        x, y = canvas.box.centre
        for dot in range(-16, 17):
            phase = 0.55 * dot - 5 * self._age
            lift = 30 * math.exp(-((dot / 8) ** 2)) * math.cos(phase)
            canvas.circle((x + 9 * dot, y - 24 - lift), 3, phase_colour(phase))
        canvas.text(self._message, (x, y + 44), 15, MUTED, align="centre")
