"""Slow work, in slices."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
# Slow work that pauses every millisecond or so, so that it can be spread over frames.
Work = Generator[None, None, T]


def finish(work: Work[T], after_slice: Callable[[], object] = lambda: None) -> T:
    while True:
        try:
            next(work)
            after_slice()
        except StopIteration as stop:
            result: T = stop.value
            return result
