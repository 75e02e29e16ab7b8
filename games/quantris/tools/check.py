"""Every problem of a puzzle in one go, and the JSON Schema for puzzles."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from engine import FileError
from engine.ecs.registry import Registry
from engine.errors import Problem
from engine.files.documents import Document
from engine.files.json_schema import json_schema
from engine.files.levels import in_file_order
from engine.files.validation import build, check_format, spellings
from games.quantris.puzzles import (
    FORMAT,
    MAX_PUZZLE_WIRES,
    PuzzleFile,
    puzzle_document,
    puzzle_from,
)
from games.quantris.puzzles.keys import MAX_BAG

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
    count, wires = len(puzzle.tiles) - 1, puzzle.stack.board.wires
    about = f"{puzzle.name}, {wires} wire{'s' * (wires != 1)}, {count} piece{'s' * (count != 1)}"
    return about + (f" in a bag, par {puzzle.forge.par}" if puzzle.forge else "")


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
