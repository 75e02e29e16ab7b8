"""What the games' command lines share."""

import io
import itertools
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from engine.errors import EngineError, FileError
from engine.files.folders import PYTHON, Storage
from engine.mods.loading import Assembly
from engine.mods.running import blame
from engine.notices import notify, plain, plain_line
from engine.saves.crashes import clear_up, write_crash_report
from engine.saves.links import find_link
from engine.saves.settings import load_settings, settings
from engine.ui.host import Host

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option("--seed", type=int, help="The same seed gives the same luck.")
picture_option = click.option(
    "--picture", type=Path, metavar="FILE", help="Open no window, and save a .png or a .gif."
)
_MOD_OPTIONS = (
    click.option("--no-mods", is_flag=True, help="Load only those named with --mod."),
    click.option("--mod", multiple=True, metavar="PATH", help="Load a mod, by its folder or id."),
)


def run_main(host: Host, main: Callable[[], int | None]) -> int:
    """Run a program, turning the errors that a user can mend into one message and exit code 1."""
    for stream in (sys.stdout, sys.stderr):
        # A console with a legacy code page must not crash on ψ or ½.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_, **__: notify(str(message))
    Storage.current = host.storage
    # A closed terminal or a shutdown ends the program as Ctrl+C does, which keeps unsaved work.
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # Not under nohup.
            with suppress(ValueError):  # Not the main thread.
                signal.signal(number, signal.default_int_handler)
    try:
        clear_up()
        load_settings()
        return main() or 0
    except EngineError as error:
        print(plain(f"error: {error}"), file=sys.stderr)
        return 1
    except click.ClickException as error:
        error.show(said := io.StringIO())
        print(plain(said.getvalue()), end="", file=sys.stderr)
        return error.exit_code
    except click.exceptions.Exit as stop:
        return stop.exit_code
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
        print(plain("".join(traceback.format_exception(error))), end="", file=sys.stderr)
    else:
        names = map(plain_line, files)
        print("The details, and the round that led here:", *names, sep="\n  ", file=sys.stderr)


class CommandLine(click.Group):
    """Its first command is the default, and options may come before the command."""

    def __init__(self, module: str, about: str, *games: Assembly) -> None:
        epilog = "With no command it does the first. Each command has a --help."
        spellings = {"help_option_names": ["-h", "--help"]}
        super().__init__(module, help=about, epilog=epilog, context_settings=spellings)
        self.games = games

    def add(self, name: str, mods: bool = True) -> Callable[[Callable[..., Any]], click.Command]:
        """Makes a command of a function, whose first argument is the host."""

        def declare(run: Callable[..., Any]) -> click.Command:
            @wraps(run)
            def command(mod: Sequence[str] = (), no_mods: bool = not mods, **options: Any) -> Any:
                for game in self.games:
                    game.choose(mod, None if no_mods else settings().mods)
                return run(click.get_current_context().obj, **options)

            for option in _MOD_OPTIONS * mods:
                option(command)
            return self.command(name)(command)

        return declare

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] in (["-h"], ["--help"]):
            return super().parse_args(ctx, args)
        params = [param for command in self.commands.values() for param in command.params]
        valued = [each for p in params if not getattr(p, "is_flag", True) for each in p.opts]
        places = (
            index
            for index, (last, word) in enumerate(itertools.pairwise(["", *args]))
            if word in self.commands and not _beginning_with(last, valued)
        )
        name = next(map(args.pop, places), next(iter(self.commands)))
        # An option may be cut short, as long as only one begins so.
        known = [each for param in self.commands[name].get_params(ctx) for each in param.opts]
        for index, (start, sign, value) in enumerate(word.partition("=") for word in args):
            if len(found := _beginning_with(start, known)) == 1:
                args[index] = found[0] + sign + value
        return super().parse_args(ctx, [name, *args])

    def run(self, host: Host) -> int:
        script = Path(sys.argv[0]).stem
        name = f"{PYTHON} -m {self.name}" if script == "__main__" else script
        return run_main(host, lambda: self.invoke(self.make_context(name, sys.argv[1:], obj=host)))


def _beginning_with(word: str, options: list[str]) -> list[str]:
    return [
        each for each in options if word.startswith("--") and word[2:] and each.startswith(word)
    ]


def is_link(word: str | None, **unwanted: object) -> bool:
    """A file comes first, whatever its name. `unwanted` are options that a link settles itself."""
    if not (word and find_link(word)) or os.path.exists(word):  # noqa: PTH110 (never raises)
        return False
    for name, value in unwanted.items():
        if value is not None and value is not False:
            raise click.UsageError(f"--{name} cannot go with a link.")
    return True


def replay_options(command: Callable[..., Any]) -> Callable[..., Any]:
    check = click.option("--check", is_flag=True, help="Only check the score, with no window.")
    return click.argument("file", type=Path)(check(picture_option(command)))
