"""Messages for the user that do not stop the game. They go to the terminal and the window."""

import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import EngineError

unread: deque[str] = deque(maxlen=20)
"""Those that no window has shown yet."""


def notify(text: str) -> None:
    if (text := plain(text)) not in unread:
        print(f"note: {text}", file=sys.stderr)
        unread.append(text)


@contextmanager
def reported() -> Iterator[None]:
    """Turn an error that is written for the user into a notice."""
    try:
        yield
    except EngineError as error:
        notify(str(error))


def counted(count: int, noun: str) -> str:
    """As in "1 wire" and "3 wires"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


# Whatever can steer a terminal or reorder the text around it, and bytes that were not UTF-8.
_CONTROL = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Text with its control characters spelt out. Tabs and line feeds stay."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def plain_line(text: object) -> str:
    """For a file's name, which may hold anything."""
    return plain(str(text)).replace("\n", "\\n").replace("\t", "\\t")


faults: dict[object, str] = {}
"""What is wrong now, by whatever it is wrong with. Every window shows these until they go."""
