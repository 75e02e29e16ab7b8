"""Freeing the worlds of rounds that nobody closed, as when a notebook's cell is run again."""

import os
import threading
import weakref

from engine.ecs import World

_mine = threading.local()


def close_after(owner: object, world: World) -> None:
    """Once its owner has gone, the world is closed by this thread's next call.

    The collector cannot do that itself. It may run in any thread, and amid another world's pass.
    """
    # A forked process must leave its parent's OpenGL alone.
    dropped: list[World] = vars(_mine).setdefault(str(os.getpid()), [])
    while dropped:
        dropped.pop().close()
    weakref.finalize(owner, dropped.append, world)
