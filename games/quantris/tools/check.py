"""Every problem of a puzzle in one go, the JSON Schema for puzzles, and checking a replay."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine import FileError
from engine.ecs import Registry, Replay, World
from engine.errors import Problem
from engine.files.documents import Document, parse_document
from engine.files.json_schema import json_schema
from engine.files.levels import in_file_order
from engine.files.validation import build, check_format, spellings
from engine.notices import counted
from engine.tools.check import changed, confirm_aloud
from games.quantris.content.modes import Mode
from games.quantris.model import Puzzle
from games.quantris.model.rules import Workbench
from games.quantris.model.versus import Opponent
from games.quantris.puzzles import puzzle_document, puzzle_files, puzzle_from
from games.quantris.puzzles.daily import day_named
from games.quantris.puzzles.keys import FORMAT, MAX_BAG, MAX_PUZZLE_WIRES, PROSE, PuzzleFile
from games.quantris.session import open_world

# What stands in for a faulty key, chosen so as to cause no faults in the others.
_STAND_INS = {
    "name": "?",
    "board": ".\n" * MAX_PUZZLE_WIRES,
    "queue": [],
    "bag": ["X"] * MAX_BAG,
    "par": 0,
    "format": FORMAT,
    "objective": "0",
    "columns": 15,
}


def puzzle_schema() -> str:
    return json_schema("Quantris puzzle", PuzzleFile)


def check_puzzle(name: str | os.PathLike[str], entries: Registry) -> str:
    """A few words about a sound puzzle. Unlike loading, it reads the circuits of a faulty one."""
    document = puzzle_document(name, entries)
    check_format(document, FORMAT)
    try:
        build(PuzzleFile, document.data, document)
    except FileError as error:
        others = _in_the_rest(document, error.problems, entries)
        raise FileError(*in_file_order([*error.problems, *others])) from None
    puzzle = puzzle_from(document, entries)
    if puzzle.solution and (cause := _fails(puzzle, entries)):
        advice = "The `solve` command prints one that works."
        raise FileError(document.problem(("solution",), f"{cause} {advice}"))
    count, wires = len(puzzle.tiles) - 1, puzzle.stack.board.wires
    about = f"{puzzle.name}, {counted(wires, 'wire')}, {counted(count, 'piece')}"
    return about + (f" in a bag, par {puzzle.forge.par}" if puzzle.forge else "")


def _fails(puzzle: Puzzle, entries: Registry) -> str:
    """Why a puzzle's solution does not win, if it does not."""
    with open_world("puzzle", 0, puzzle, entries) as world:
        for count, move in enumerate(puzzle.solution, 1):
            world.press(move)
            if world.score.won:
                return ""
            if world.score.over:
                return f"loses at move {count}, {move!r}."
    return "ends before the meter has landed. Give moves for each piece, and then for the meter."


def _in_the_rest(document: Document, known: Sequence[Problem], entries: Registry) -> list[Problem]:
    """The faults that remain once the faulty keys are replaced."""
    faulty = {re.split(r"[.\[]", problem.key)[0] for problem in known}
    meant = {name for each in known for name in re.findall(r"Did you mean '(\w+)'", each.cause)}
    # A slip that looks like a key of the Forge's does not turn a queue into a bag.
    faulty |= meant - set(document.data) - ({"bag", "par"} if "queue" in document.data else set())
    if faulty & {"state", "acts_as", "test"}:
        faulty |= {"objective", "judge"}
    if "bag" in faulty:
        faulty.add("solution")
    data = {key: value for key, value in _STAND_INS.items() if key in faulty}
    data |= {
        k: v for k, v in document.data.items() if k in spellings(PuzzleFile) and k not in faulty
    }
    try:
        puzzle_from(replace(document, data=data), entries)
    except FileError as error:
        return [each for each in error.problems if each.key.split("[")[0] not in faulty]
    return []


def _win_name(replay: Replay, world: World) -> str | None:
    """That under which a win in Versus is kept, which says against whom."""
    if not (opponent := world.find(Opponent)):
        return None
    seats = [cue for cue in replay.commands if cue.action == "opponent" and not cue.released]
    return f"versus/{seats[-1].args.get('name') if seats else opponent.name}"


def check_replay(replay: Replay, world: World) -> str:
    """What a replay plays to in its new world, and what keeps that from being a fair score."""
    name, mode, puzzle = replay.level.strip().lower(), world.resource(Mode).name, world.find(Puzzle)
    differences, where = [], ""
    if puzzle and (name in puzzle_files(world.registry) or day_named(name)):
        played = parse_document(puzzle.source, name)
        ours = partial(puzzle_document, name, world.registry)
        differences += changed(f"puzzle {name!r}", played, ours, PROSE)
    elif puzzle and name not in world.registry.all(Mode):
        where = f", on a puzzle of its own, {replay.level[-200:]!r}"
    elif name not in (mode.lower(), _win_name(replay, world)):
        differences.append(f"It is named {name[:60]!r}, but was played in the {mode} mode.")
    if world.find(Workbench):
        differences.append("It was played in the sandbox, where any piece can be chosen.")
    return confirm_aloud(replay, world, differences, where)
