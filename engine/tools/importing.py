"""Importing a game quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """Modules last for good, so searching them for garbage only delays the start, and frames."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
