"""What the games' command lines share."""

import argparse
import io
import sys
from collections.abc import Callable
from pathlib import Path

from engine.core.errors import EngineError
from engine.shell.window import has_display


def run_main(main: Callable[[], int | None]) -> int:
    """Run a program, turning the errors that a user can mend into one message and exit code 1."""
    for stream in (sys.stdout, sys.stderr):
        # A console with a legacy code page must not crash on ψ or ½.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return main() or 0
    except EngineError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def add_picture_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--picture",
        type=Path,
        metavar="FILE",
        default=argparse.SUPPRESS,
        help="play the demo with no window and save it as a .png or .gif",
    )


def can_play() -> bool:
    """Whether a window can open. If not, it tells the user that a demo runs instead."""
    if has_display():
        return True
    print("No display was found, so here is a demo in text. Add --picture FILE.gif to see it.")
    return False
