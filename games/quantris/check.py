"""Every problem of a puzzle in one go, and the JSON Schema for puzzles."""

import argparse
import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine import FileError
from engine.core.checking import run_check
from engine.core.documents import ASSIGNMENT, HEADER, Document, code_lines, read_document
from engine.core.errors import Problem
from engine.core.levels import in_file_order
from engine.core.literals import write_value
from engine.core.reference import json_schema
from engine.core.registry import Registry
from engine.core.schema import build, check_format
from games.quantris.plugin import registry
from games.quantris.puzzles import FORMAT, MAX_PUZZLE_WIRES, _File, load_puzzle

# What stands in for a faulty key, chosen so as to cause no faults in the others.
_STAND_INS = {
    "name": "?",
    "board": ".\n" * MAX_PUZZLE_WIRES,
    "queue": [],
    "objective": "0",
    "columns": 15,
}
_NOTES = {
    "format": "The version of this format.",
    "name": "Shown to the player.",
    "board": "The blocks at the start, one line a wire.",
    "queue": "The pieces, in order.",
    "objective": "An objective's name or a pattern of bits. With `state` it is only a label.",
    "state": "A circuit that prepares the exact state to reach.",
    "meter": "The meter's top wire. Without one the player chooses.",
    "columns": "The board's length.",
    "clears": "Whether full columns clear.",
    "task": "What to do.",
    "hint": "Shown on request.",
    "explanation": "Shown after a win.",
    "solution": "The moves for each piece, and then for the meter.",
}


def run(args: argparse.Namespace) -> int:
    return run_check(args, lambda name: check_puzzle(name, registry()), puzzle_schema)


def puzzle_schema() -> str:
    return json_schema("Quantris puzzle", _File, notes=_NOTES)


def check_puzzle(name: str | os.PathLike[str], entries: Registry) -> str:
    """A few words about a sound puzzle. Unlike loading, it reads the circuits of a faulty one."""
    try:
        puzzle = load_puzzle(name, entries)
    except FileError as error:
        others = _hidden_by(error.problems, entries) if error.problems[0].key else []
        raise FileError(*in_file_order([*error.problems, *others])) from None
    count = len(puzzle.tiles) - 1
    return f"{puzzle.name}, {puzzle.stack.board.wires} wires, {count} piece{'s' * (count != 1)}"


def _hidden_by(known: Sequence[Problem], entries: Registry) -> list[Problem]:
    """Loading reads no circuit until the keys are all sound."""
    document = read_document(Path(known[0].file))
    check_format(document, FORMAT)
    try:
        build(_File, document.data, document)
    except FileError:
        return _in_the_rest(document, known, entries)
    return []


def _in_the_rest(document: Document, known: Sequence[Problem], entries: Registry) -> list[Problem]:
    """The faults of a copy whose faulty keys are replaced, with the other lines where they were."""
    faulty = {re.split(r"[.\[]", problem.key)[0] for problem in known}
    meant = {name for each in known for name in re.findall(r"Did you mean '(\w+)'", each.cause)}
    faulty |= meant - set(document.data)
    if "state" in faulty:
        faulty.add("objective")
    lines, key = document.text.split("\n"), ""
    for index, line in code_lines(document.text.lower()):
        if HEADER.match(line):
            del lines[index:]
            break
        if (key := found[1] if (found := ASSIGNMENT.match(line)) else key) in faulty:
            lines[index] = ""
    lines += (f"{key} = {write_value(_STAND_INS[key])}" for key in faulty & set(_STAND_INS))
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, "copy.toml")).write_text("\n".join(lines), encoding="utf-8")
        try:
            load_puzzle(copy, entries)
        except FileError as error:
            fresh = (each for each in error.problems if each.key.split("[")[0] not in {"", *faulty})
            return [replace(each, file=document.file) for each in fresh]
    return []
