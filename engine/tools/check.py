"""The `check` command, which is the same in every game."""

import json
import warnings
from collections.abc import Callable, Sequence
from dataclasses import asdict

import click

from engine.errors import FileError, Problem
from engine.notices import plain
from engine.tools.command_line import CommandLine, json_option
from engine.ui.host import Host


def add_check(line: CommandLine, check: Callable[[str], str], schema: Callable[[], str]) -> None:
    """`check` returns a few words about a sound file, and raises FileError for any other.

    Its warnings are listed too, and are no failure.
    """

    @line.add("check")
    @click.argument("files", nargs=-1)
    @click.option("--schema", "describe", is_flag=True, help="Print the JSON Schema for editors.")
    @json_option
    def _(_host: Host, files: Sequence[str], describe: bool, as_json: bool) -> int:
        """Report every problem of some files."""
        if describe == bool(files):
            raise click.UsageError("Give either files or names, or else --schema.")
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
            verdict = map(str, problems or [Problem(file, f"ok: {about}")])
            for line in (*verdict, *(f"warning: {note}" for note in notes)):
                print(plain(line).replace("\n", "\\n"))
    faulty = sum(not each["ok"] for each in results)
    if as_json:
        print(json.dumps(results))
    elif faulty and len(files) > 1:
        print(f"Problems in {faulty} of {len(files)} files.")
    return int(faulty > 0)
