"""The `check` command and `replay --check`, which are the same in every game."""

import json
import warnings
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict

import click

from engine.ecs.replay import Replay, confirm
from engine.ecs.world import World
from engine.errors import FileError, ModError, Problem
from engine.files.documents import Document
from engine.notices import plain, plain_line
from engine.tools.command_line import CommandLine, json_option
from engine.tools.progress import PERCENT, progress
from engine.ui.host import Host


def add_check(
    line: CommandLine, folder: str, check: Callable[[str], str], schema: Callable[[], str]
) -> None:
    """`check` returns a few words about a sound file, and raises FileError for any other.

    Its warnings are listed too, and are no failure.
    """

    @line.add("check")
    @click.argument("files", nargs=-1)
    @click.option("--schema", "describe", is_flag=True, help="Print the JSON Schema for editors.")
    @json_option
    def _(_host: Host, files: Sequence[str], describe: bool, as_json: bool) -> int:
        """Report every problem of some files, or of the mods named with --mod."""
        [game] = line.games
        named = [status for status in game.statuses if status.named]
        if describe == bool(files or (named and not describe)):
            raise click.UsageError("Give files, names or --mod, or else --schema.")
        if broken := [status.name for status in named if status.problem]:
            raise ModError(f"The mod '{broken[0]}' does not load, so nothing was checked.")
        files = files or game.named_files(folder)
        print(schema() if describe else "", end="")
        return 0 if describe else _report(files, check, as_json)


def _report(files: Sequence[str], check: Callable[[str], str], as_json: bool) -> int:
    results = []
    for file in files:
        problems: Sequence[Problem] = ()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            try:
                about = check(file)
            except FileError as error:
                about, problems = "", error.problems
        notes = [str(each.message) for each in caught]
        results.append({"file": file, "ok": not problems, "problems": list(map(asdict, problems))})
        results[-1] |= {"warnings": notes} if notes else {}
        if not as_json:
            print(*map(plain_line, problems or [Problem(file, f"ok: {about}")]), sep="\n")
            for note in notes:
                print(plain_line(f"warning: {note}"))
    faulty = sum(not each["ok"] for each in results)
    if as_json:
        print(json.dumps(results))
    elif faulty and len(files) > 1:
        print(f"Problems in {faulty} of {len(files)} files.")
    return int(faulty > 0)


def changed(
    what: str, played: Document, read_ours: Callable[[], Document], prose: Collection[str]
) -> list[str]:
    """A sentence if a replay's level is not ours of that name, apart from its words and layout."""
    try:
        ours = read_ours()
    except FileError:
        return [f"Our {what} cannot be read, so it may differ."]
    keys = differing_keys(played, ours, prose)
    return [f"Its {what} differs from ours in: {', '.join(keys)}."] if keys else []


def differing_keys(played: Document, ours: Document, prose: Collection[str]) -> list[str]:
    """And the names of pictures that differ."""
    keys = [key for key in ours.data | played.data if ours.data.get(key) != played.data.get(key)]
    pictures = [name for name, it in ours.enclosed.items() if played.enclosed.get(name, it) != it]
    return [key for key in keys if key not in prose] + pictures


def confirm_aloud(replay: Replay, world: World, differences: Sequence[str], where: str) -> str:
    total = replay.steps + len(replay.commands)
    with progress("Checking", total=total, delay=1, bar_format=PERCENT) as bar:
        return plain(confirm(replay, world, differences, where, bar.update))
