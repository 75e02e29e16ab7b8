"""What the games' command lines share."""

import argparse
import io
import sys
import warnings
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
    warnings.showwarning = lambda message, *_, **__: print(f"warning: {message}", file=sys.stderr)
    try:
        return main() or 0
    except EngineError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


class CommandLine:
    """A program with commands. The first one added is the default."""

    def __init__(self, module: str, description: str) -> None:
        self._parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
        self._commands = self._parser.add_subparsers(title="commands", required=True)

    def command(
        self, name: str, run: Callable[[argparse.Namespace], int | None], summary: str
    ) -> argparse.ArgumentParser:
        sentence = f"{summary[0].upper()}{summary[1:]}."
        parser = self._commands.add_parser(name, help=summary, description=sentence)
        parser.set_defaults(run=run)
        return parser

    def run(self) -> int | None:
        words, names = sys.argv[1:], list(self._commands.choices)
        self._parser.epilog = f"With no command it does `{names[0]}`. Each command has a --help."
        # Options may come before the command.
        command = next((word for word in words if word in names), None)
        if command:
            words.remove(command)
        if command or words[:1] not in (["-h"], ["--help"]):
            words.insert(0, command or names[0])
        args = self._parser.parse_args(words)
        status: int | None = args.run(args)
        return status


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
