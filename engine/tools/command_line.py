"""What the games' command lines share."""

import argparse
import io
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path

from engine.errors import EngineError, FileError
from engine.mods.loading import choose_mods
from engine.mods.running import blame
from engine.notices import notify, plain
from engine.platform.desktop.host import has_display
from engine.saves.crashes import write_crash_report
from engine.saves.settings import load_settings


def run_main(main: Callable[[], int | None]) -> int:
    """Run a program, turning the errors that a user can mend into one message and exit code 1."""
    for stream in (sys.stdout, sys.stderr):
        # A console with a legacy code page must not crash on ψ or ½.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_, **__: notify(str(message))
    try:
        load_settings()
        return main() or 0
    except EngineError as error:
        print(plain(f"error: {error}"), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Whatever read the output has gone. This stops Python from complaining on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        _report_crash(error)
        return 1


def _report_crash(error: Exception) -> None:
    cause = blame(error) or f"Something unexpected went wrong: {type(error).__name__}: {error}"
    print(plain(f"error: {cause}"), file=sys.stderr)
    try:
        files = write_crash_report(error)
    except FileError:
        traceback.print_exception(error)
    else:
        print("The details, and the round that led here:", *files, sep="\n  ", file=sys.stderr)


class CommandLine:
    """A program with commands. The first one added is the default."""

    def __init__(self, module: str, description: str) -> None:
        self._parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
        self._commands = self._parser.add_subparsers(title="commands", required=True)

    def command(
        self,
        name: str,
        run: Callable[[argparse.Namespace], int | None],
        summary: str,
        *,
        mods: bool = True,
    ) -> argparse.ArgumentParser:
        sentence = f"{summary[0].upper()}{summary[1:]}."
        parser = self._commands.add_parser(name, help=summary, description=sentence)
        parser.set_defaults(run=run, mod=[], no_mods=True)
        if mods:
            group = parser.add_argument_group("mods")
            group.add_argument(
                "--mod",
                action="append",
                metavar="PATH",
                help="load a mod's folder, or an installed mod by its id",
            )
            group.add_argument(
                "--no-mods",
                action="store_true",
                default=False,
                help="load only those named with --mod",
            )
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
        choose_mods(args.mod, others=not args.no_mods)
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


def add_replay_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a replay, as kept in the data folder")
    parser.add_argument("--check", action="store_true", help="only check the score, with no window")
    add_picture_option(parser)


def can_play() -> bool:
    """Whether a window can open. If not, it tells the user that a demo runs instead."""
    if has_display():
        return True
    print("No display was found, so here is a demo in text. Add --picture FILE.gif to see it.")
    return False
