"""The `grade` command and its results: a summary for the terminal, a sheet, and the replays."""

import csv
import io
import re
import tempfile
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from engine import FileError
from engine.errors import Problem
from engine.files.writing import safe_name, unused, write_atomically
from engine.mods.archives import read_archive, unpack
from engine.mods.packs import pack_folder, read_pack
from engine.notices import plain_line
from engine.ui import Host
from games.classroom.grade_folder import GradeRow, grade

COLUMNS = ("student", "task", "won", "score", "par", "flags", "notes", "file")
_LONGEST = 1000
# Where semicolons divide the cells, a formula can begin after one.
_FORMULA_WITHIN = re.compile(r"""(;[\s"]*+)(?=[=+\-@])""")
_NOT_A_WORD = re.compile(r"(?i)[\W\d_]|(true|false)$|[a-z]{3,9}[ ./-]*\d[\d ,./-]*$")


def grade_and_report(
    host: Host, pack: Path, folder: Path, out: Path | None, replays: Path | None
) -> None:
    if out and out.suffix.lower() != ".csv":
        raise FileError(Problem(str(out), "should end in .csv, so that no other file is replaced."))
    with tempfile.TemporaryDirectory() as scratch:
        if pack.suffix.lower() == ".zip":
            unpack(str(pack), read_archive(pack), Path(scratch))
        home = Path(scratch) if pack.suffix.lower() == ".zip" else pack_folder(pack)
        lines = grade(host, read_pack(home), folder, [it for it in (out, replays, home) if it])
    print(*summary(lines), sep="\n")
    if out:
        write_atomically(out, sheet(lines))
        print(f"Saved {plain_line(out)}")
    if replays:
        save_replays(lines, replays)


def as_text(text: str) -> str:
    """What a spreadsheet would run, or read as a number or a date, gets an apostrophe."""
    text = _FORMULA_WITHIN.sub(r"\1'", plain_line(text)[:_LONGEST])
    return f"'{text}" if _NOT_A_WORD.match(text) else text


def sheet(lines: Sequence[GradeRow]) -> bytes:
    writer = csv.writer(out := io.StringIO())
    writer.writerow(COLUMNS)
    for line in lines:
        mark = line.mark
        numbers = ("" if it is None else f"{it:.15g}" for it in (mark.score, line.par))
        won = {True: "yes", False: "no", None: ""}[mark.won]
        before = (line.student, line.task.short if line.task else "", won)
        after = (", ".join(mark.flags), " ".join(mark.flags.values()), line.file)
        writer.writerow([*map(as_text, before), *numbers, *map(as_text, after)])
    # Without the mark, Excel misreads every name that is not ASCII.
    return out.getvalue().encode("utf-8-sig")


def summary(lines: Sequence[GradeRow]) -> Iterator[str]:
    for student, own in groupby(lines, lambda line: line.student):
        yield plain_line(student or "Unread")
        for line in own:
            mark = line.mark
            result = {True: "won", False: "not won", None: ""}[mark.won]
            if mark.score is not None:
                result += f", {mark.score:g}" + (f" on par {line.par:g}" if line.par else "")
            flags = " ".join(f"[{flag}]" for flag in mark.flags)
            what = f"{line.task.short:<18}" if line.task else f"{line.file}:"
            why = "" if line.task else " ".join(mark.flags.values())[:_LONGEST]
            yield plain_line("  " + " ".join(filter(None, (what, result, flags, why))))


def save_replays(lines: Sequence[GradeRow], folder: Path) -> None:
    for line in lines:
        if line.task and line.attempt:
            path = unused(folder / f"{safe_name(line.student)}-{safe_name(line.task.short)}.json")
            write_atomically(path, line.attempt.replay.to_json().encode(), replace=False)
