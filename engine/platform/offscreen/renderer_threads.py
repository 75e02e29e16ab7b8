"""Giving each of a software renderer's threads a core of its own.

They wake for a fraction of a millisecond at a time, too briefly for Linux to balance them, so
it often leaves them all on one core. On two cores that halves their speed.
"""

import itertools
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path


def native_threads() -> set[int]:
    """The threads of this process that Python did not start. Only Linux lists them."""
    ids = {int(task.name) for task in Path("/proc/self/task").glob("*")}
    return ids - {thread.native_id for thread in threading.enumerate()}


def spread(threads: set[int]) -> None:
    """A renderer starts its workers in a row, so neighbours in number go to different cores."""
    if sys.platform == "linux":
        cores = itertools.cycle(sorted(os.sched_getaffinity(0)))
        for thread, core in zip(sorted(threads), cores, strict=False):
            with suppress(OSError):
                os.sched_setaffinity(thread, {core})
