"""Grading a folder of hand-ins: a row for each student and task."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from engine import FileError
from engine.errors import Problem
from engine.files.documents import read_text
from engine.mods.catalogue import short_name
from engine.mods.packs import Pack, Task
from engine.notices import plain_line
from engine.saves.hand_ins import Attempt, read_hand_in
from engine.tools.progress import progress
from engine.ui import Host
from games.classroom.grade_attempt import Mark, mark, moves_of, rules_for
from games.classroom.subjects import subject_of

_CLUTTER = ("__macosx", "desktop.ini", "thumbs.db")
# Starting a worker costs about as much as marking this many.
_ATTEMPTS_A_WORKER = 8
_MOST_NAMED = 5


@dataclass
class GradeRow:
    student: str
    file: str
    task: Task | None = None
    par: float | None = None
    attempt: Attempt | None = None
    mark: Mark = field(default_factory=Mark)


def grade(host: Host, pack: Pack, folder: Path, spared: Sequence[Path] = ()) -> list[GradeRow]:
    """`spared` are what may lie in the folder and be no hand-in, such as the last results."""
    pars = {}
    for task in pack.tasks:
        subject = subject_of(task, pack)
        pars[task] = subject.heading(task, rules_for(subject, pack)).par
    files = progress("Reading", _files(folder, spared), delay=1)
    lines = [line for path in files for line in _lines(path, folder, pack)]
    for line in lines:
        line.par = pars[line.task] if line.task else None
    played = [
        (line, (pack, line.task, line.attempt)) for line in lines if line.task and line.attempt
    ]
    # The longest first, so that no core waits for one at the end.
    played.sort(key=lambda each: -each[1][2].replay.steps)
    marks = progress("Grading", _marks(host, [job for _, job in played]), total=len(played))
    for result, (line, _) in zip(marks, played, strict=True):
        line.mark = result
    _flag_copies(lines)
    return sorted(lines, key=lambda line: (not line.student, line.student.casefold()))


def _marks(host: Host, jobs: list[tuple[Pack, Task, Attempt]]) -> Iterator[Mark]:
    if (workers := min(os.cpu_count() or 1, len(jobs) // _ATTEMPTS_A_WORKER, 8)) < 2:
        yield from map(mark, jobs)
    else:
        with host.pool(workers, tuple) as spread:
            yield from spread(mark, jobs)


def _files(folder: Path, spared: Sequence[Path]) -> list[Path]:
    if not folder.is_dir():
        cause = "is not a folder. Put the hand-ins in one, unzipped."
        raise FileError(Problem(str(folder), cause))
    files, own = [], [it for it in map(Path.resolve, spared) if folder.resolve() in it.parents]
    for path in sorted(folder.rglob("*")):
        parts = [part.lower() for part in path.relative_to(folder).parts]
        hidden = any(part.startswith(".") or part in _CLUTTER for part in parts)
        if path.is_file() and not (hidden or any(map(path.resolve().is_relative_to, own))):
            files.append(path)
    if not files:
        raise FileError(Problem(str(folder), "holds no files. Put the hand-ins in it."))
    return files


def _lines(path: Path, folder: Path, pack: Pack) -> Iterator[GradeRow]:
    place = path.relative_to(folder)
    file = plain_line(place.as_posix())
    try:
        hand_in = read_hand_in(path)
    except FileError as error:
        first = error.problems[0]
        cause = str(Problem("The file", first.cause, None, first.key)).replace(
            ":", "", not first.key
        )
        yield GradeRow("", file, mark=Mark(flags={"broken file": cause}))
        return
    # A bare replay goes by its folder, as course sites give each student one, or else by its file.
    student = hand_in.student or plain_line(place.with_suffix("").parts[0])
    for cause in hand_in.damaged:
        yield GradeRow(student, file, mark=Mark(flags={"broken file": cause}))
    tried = defaultdict(list)
    for attempt in hand_in.attempts:
        tried[_task_of(attempt, pack)].append(attempt)
    strays = [attempt.replay.level[-60:] for attempt in tried[None]]
    if strays or hand_in.pack not in ("", pack.manifest.id):
        what = ", ".join(strays[:_MOST_NAMED]) or f"the pack {hand_in.pack}"
        cause = f"It holds work that this pack does not set: {what}."
        yield GradeRow(student, file, mark=Mark(flags={"other task": cause}))
    for task in pack.tasks:
        yield from (GradeRow(student, file, task, attempt=attempt) for attempt in tried[task])
        if hand_in.pack == pack.manifest.id and not tried[task]:
            yield GradeRow(
                student, file, task, mark=Mark(flags={"missing": "It was not handed in."})
            )


def _task_of(attempt: Attempt, pack: Pack) -> Task | None:
    """By its name in the pack or, for one opened by path, by its file's name or its text."""
    replay = attempt.replay
    tasks = [task for task in pack.tasks if subject_of(task, pack).registry.game == replay.game]
    names = (
        replay.level.lower(),
        short_name(PureWindowsPath(replay.level.removesuffix(".toml")).name),
    )
    named = (task for task in tasks if task.name == names[0] or task.short == names[1])
    alike = (task for task in tasks if read_text(task.path) == replay.source)
    return next(named, None) or next(alike, None)


def _flag_copies(lines: list[GradeRow]) -> None:
    groups: dict[object, list[GradeRow]] = defaultdict(list)
    for line in lines:
        if line.attempt and (moves := moves_of(line.attempt.replay)):
            # A copy may have been given a new seed, or have been moved in time.
            start, seed = moves[0][0], line.attempt.replay.seed
            aimed = any(len(args) > 40 for *_, args in moves)
            timed = tuple((step - start * (aimed or len(moves) > 3), *it) for step, *it in moves)
            groups[line.task, timed].append(line)
            groups[line.task, seed, tuple(move[1:] for move in moves)].append(line)
    for group in groups.values():
        names = list(dict.fromkeys(line.student for line in group))
        if len({line.file for line in group}) == 1:
            continue
        for line in group:
            others = [name for name in names[: _MOST_NAMED + 1] if name != line.student]
            who = ", ".join(others[:_MOST_NAMED]) or "another file under this name"
            line.mark.flags.setdefault("identical", f"Its moves are the same as those of {who}.")
