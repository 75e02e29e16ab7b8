"""Marking one attempt, by playing its commands on the teacher's own file."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from engine import EngineError, FileError
from engine.ecs import Registry, Replay, World
from engine.ecs.replay import Playback, mods_of, result_words
from engine.ecs.score import Won
from engine.ecs.tick import Streams
from engine.files.documents import parse_document
from engine.mods.packs import Pack, Task
from engine.saves.hand_ins import Attempt, help_in
from engine.saves.replays import pictures_of, read_replay
from engine.tools.check import differing_keys
from games.classroom.subjects import Discipline, Heading, subject_of
from games.picoputt.model.components import Options

_GRACE_SECONDS = 2
_HELP = {"hint": ("hints", "asked for a hint"), "bot_move": ("bot", "was shown the bot's move")}


@dataclass
class Mark:
    won: bool | None = None
    score: float | None = None
    """As par counts it: strokes, parts or pieces. A puzzle with a fixed queue has none."""
    flags: dict[str, str] = field(default_factory=dict)
    """Reasons to look closer: a word or two, and a sentence."""


@cache
def rules_for(subject: Discipline, pack: Pack) -> Registry:
    """The game and the teacher's pack, whatever else is installed or a replay asks for."""
    return subject.registry([pack.folder, *pack.manifest.dependencies])


def mark(job: tuple[Pack, Task, Attempt]) -> Mark:
    pack, task, attempt = job
    subject, result = subject_of(task, pack), Mark()
    rules = rules_for(subject, pack)
    heading = subject.heading(task, rules)
    try:
        _read(attempt, heading, subject, rules, result.flags)
        _look_for_a_bot(attempt.replay, task.path, subject, result.flags)
        _check_length(attempt.replay, subject)
        with subject.open(task, rules, attempt.replay) as world:
            _play(attempt.replay, world, subject, result)
    # Whatever a damaged attempt does, the rest of the class is still marked.
    except Exception as error:
        reason = error if isinstance(error, EngineError) else f"{type(error).__name__}: {error}"
        result.flags["not graded"] = str(reason)
    return result


def _read(
    attempt: Attempt, heading: Heading, subject: Discipline, rules: Registry, flags: dict[str, str]
) -> None:
    """What shows without playing."""
    replay = attempt.replay
    if edits := _edits(replay, heading, subject):
        flags["edited level"] = f"Its copy of the task differs in: {edits}."
    if replay.options.get("practice"):
        flags["practice"] = "It was a practice round, in which strokes can be taken back."
    if (rule := replay.options.get("measurement", Options.measurement)) != Options.measurement:
        flags["other rules"] = f"It uses the {rule!r} measurement rule."
    if extra := replay.mods.keys() - mods_of(rules).keys():
        flags["mods"] = f"It was played with {', '.join(sorted(extra))}, and is graded without."
    if replay.options.get("scripted"):
        flags["bot"] = "A Python program made the moves."
    used = help_in([replay])
    for action, (flag, words) in _HELP.items():
        if action in (*used, *attempt.earlier_help):
            when = "this" if action in used else "an earlier"
            flags[flag] = f"The student {words} in {when} round."


def _edits(replay: Replay, heading: Heading, subject: Discipline) -> str:
    """The student's copy is only ever compared, and never laid out."""
    try:
        played = parse_document(replay.source, "its copy") if replay.source else heading.document
        played = replace(played, enclosed=pictures_of(replay, Path("its copy")))
    except FileError:
        return "text that cannot be read"
    return ", ".join(differing_keys(played, heading.document, subject.prose))


def moves_of(replay: Replay) -> list[tuple[int, str, str]]:
    presses = (cue for cue in replay.commands if not cue.released and cue.action != "repeat")
    return [(cue.step, cue.action, str(sorted(cue.args.items()))) for cue in presses]


def _look_for_a_bot(replay: Replay, file: Path, subject: Discipline, flags: dict[str, str]) -> None:
    moves = moves_of(replay)
    with suppress(FileError):
        if moves and moves == moves_of(read_replay(file.with_suffix(".json"))):
            flags["bot"] = "Its moves are those of the stored solution, to the last digit."
    # A person cannot keep up a press every thirtieth of a second.
    if subject.paced and len(moves) > 3 and moves[-1][0] - moves[0][0] <= 2 * (len(moves) - 1):
        flags.setdefault("bot", "Its presses came faster than a hand's.")


def _check_length(replay: Replay, subject: Discipline) -> None:
    if (minutes := replay.steps / subject.steps_a_second / 60) > subject.most_minutes:
        raise EngineError(
            f"It lasts {minutes:,.1f} minutes, and the limit is {subject.most_minutes}."
        )
    if (count := len(replay.commands)) > subject.most_commands:
        raise EngineError(f"It has {count:,} commands, and the limit is {subject.most_commands:,}.")


def _play(replay: Replay, world: World, subject: Discipline, result: Mark) -> None:
    wins: list[float | None] = []

    def hear(event: object) -> None:
        if isinstance(event, Won):
            wins.append(subject.spent(world))

    world.listeners.append(hear)
    cues = tuple(cue for cue in replay.commands if cue.action not in subject.only_shown)
    Playback(replace(replay, commands=cues), world).advance(replay.steps)
    if replay.won and not world.score.won:
        # A recording ends at its win, which another back end may reach a moment later.
        world.advance(_GRACE_SECONDS * subject.steps_a_second)
    result.won = world.score.won
    result.score = wins[-1] if result.won and wins else subject.spent(world)
    if not replay.ends_at(world.score):
        result.flags["wrong claim"] = f"It claims {result_words(replay.score, replay.won)}."
    if forged := world.resource(Streams).impossible:
        result.flags["forged outcome"] = (
            f"Its seed could not have given {forged:,} of its measurements' recorded outcomes."
        )
