"""Short animations that follow events. Under reduced motion there are none."""

from collections.abc import Callable, Mapping
from typing import Any

from engine.gfx import Canvas
from engine.saves.settings import settings

Painter = Callable[[Canvas, Any, Any, float], None]
"""Draws, given where the game lies, an event, and its progress from 0 to 1."""


class Animations:
    def __init__(self, by_event: Mapping[type, tuple[float, Painter]]) -> None:
        """For each class of event: how many seconds it takes, and what draws it."""
        self._by_event = by_event
        self._running: list[tuple[object, float]] = []

    def hear(self, event: object) -> None:
        if type(event) in self._by_event and not settings().reduced_motion:
            self._running.append((event, 0))

    def update(self, seconds: float) -> None:
        later = ((it, done + seconds / self._by_event[type(it)][0]) for it, done in self._running)
        self._running = [(event, done) for event, done in later if done < 1]

    def draw(self, canvas: Canvas, place: object) -> None:
        for event, done in self._running:
            self._by_event[type(event)][1](canvas, place, event, done)
