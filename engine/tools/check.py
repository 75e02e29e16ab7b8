"""The `check` command, which is the same in every game."""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import asdict

from engine.errors import FileError, Problem
from engine.notices import plain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("files", nargs="*", default=[], metavar="FILE", help="a file, or a name")
    what.add_argument("--schema", action="store_true", help="print the JSON Schema for editors")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run_check(
    args: argparse.Namespace, check: Callable[[str], str], schema: Callable[[], str]
) -> int:
    """Print every file's problems, and return the exit status.

    `check` returns a few words about a sound file, and raises FileError for any other.
    """
    if args.schema:
        print(schema(), end="")
        return 0
    files, as_json, results = args.files, args.json, []
    for file in files:
        problems: Sequence[Problem] = ()
        try:
            about = check(file)
        except FileError as error:
            about, problems = "", error.problems
        results.append({"file": file, "ok": not problems, "problems": list(map(asdict, problems))})
        if not as_json:
            for line in map(str, problems or [Problem(file, f"ok: {about}")]):
                print(plain(line).replace("\n", "\\n"))
    faulty = sum(not each["ok"] for each in results)
    if as_json:
        print(json.dumps(results))
    elif faulty and len(files) > 1:
        print(f"Problems in {faulty} of {len(files)} files.")
    return int(faulty > 0)
