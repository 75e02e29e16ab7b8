"""Messages for the user that do not stop the game. They go to the terminal and the window."""

import sys
from collections import deque

from engine.core.documents import plain

unread: deque[str] = deque(maxlen=20)
"""Those that no window has shown yet."""


def notify(text: str) -> None:
    if (text := plain(text)) not in unread:
        print(f"note: {text}", file=sys.stderr)
        unread.append(text)
