"""Progress on standard error: a bar on a terminal, and now and then a plain line in a file."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

from engine.notices import plain_line

PERCENT = "{l_bar}{bar}| {elapsed}"
"""A `bar_format` for a count that would mean nothing to the reader."""
_SECONDS_A_LINE = 3.0


class _Lines:
    """tqdm redraws with carriage returns and spaces, which a file would keep."""

    def write(self, text: str) -> None:
        if text.strip():
            print(text.strip(), file=sys.stderr, flush=True)

    def flush(self) -> None:
        pass


def progress(title: str, items: Iterable[Any] | None = None, **options: Any) -> "tqdm[Any]":
    """A bar that leaves nothing behind. The options are tqdm's."""
    # A notebook is no terminal, but redraws a line as one does.
    if not (sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")):
        counted = "{percentage:.0f}%" if items is not None or "total" in options else "{n}{unit}"
        options |= {
            "file": _Lines(),
            "bar_format": f"{{desc}}: {counted} after {{elapsed}}{{postfix}}",
            "delay": _SECONDS_A_LINE,
            "mininterval": _SECONDS_A_LINE,
            "miniters": 0,
        }
    return tqdm(items, plain_line(title), leave=False, **options)
