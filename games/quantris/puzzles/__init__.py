"""Puzzles by name: the lessons, the Forge's, the daily one, and any file."""

import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

from engine import FileError
from engine.ecs import Registry
from engine.errors import Problem
from engine.files.documents import Document, parse_document, read_document
from engine.files.folders import ASSETS
from engine.mods.catalogue import bundled, find_level, packed, readable
from games.quantris.model import Puzzle
from games.quantris.puzzles.daily import daily_name, daily_text, day_named
from games.quantris.puzzles.reader import puzzle_from

__all__ = [
    "FORGE_FOLDER", "PUZZLE_FOLDER", "course_files", "load_puzzle", "puzzle_document",
    "puzzle_files", "puzzle_from", "puzzle_name", "readable_puzzles",
]  # fmt: skip

PUZZLE_FOLDER = ASSETS / "puzzles"
FORGE_FOLDER = ASSETS / "forge"


def puzzle_files(registry: Registry) -> dict[str, Path]:
    """Every puzzle by name: the lessons, the Forge's, the mods', then the player's own."""
    return bundled(PUZZLE_FOLDER) | bundled(FORGE_FOLDER) | packed(registry, "puzzles")


def course_files(registry: Registry, course: str) -> dict[str, Path]:
    """Those of the `lessons` or of the `forge`. One that cannot be read counts as a lesson."""
    files = bundled(FORGE_FOLDER if course == "forge" else PUZZLE_FOLDER)
    for name, path in packed(registry, "puzzles").items():
        has_bag = False
        with suppress(FileError):
            has_bag = "bag" in read_document(path).data
        if has_bag == (course == "forge"):
            files[name] = path
    return files


def readable_puzzles(registry: Registry) -> dict[str, Puzzle]:
    files = puzzle_files(registry)
    return readable(files, lambda name: load_puzzle(files[name], registry))


def puzzle_name(puzzle: Puzzle, registry: Registry) -> str | None:
    """The name under which its result is kept, if it has one."""
    if day := day_named(str(puzzle.path)):
        return daily_name(day) if puzzle.source == daily_text(day) else None
    files = puzzle_files(registry).items()
    return next((name for name, path in files if path == puzzle.path), None)


def puzzle_document(name: str | os.PathLike[str], registry: Registry) -> Document:
    """`daily` is today's, by the player's own calendar."""
    word = name.lower() if isinstance(name, str) else ""
    if day := date.today() if word == "daily" else day_named(word):
        return parse_document(daily_text(day), daily_name(day))
    if re.fullmatch("daily-[0-9-]+", word):
        raise FileError(Problem(word, "names no day. Write it as daily-2027-01-31."))
    return read_document(find_level(name, puzzle_files(registry), "puzzle"))


def load_puzzle(name: str | os.PathLike[str], registry: Registry) -> Puzzle:
    """Read a bundled puzzle by name, or any by path. The error lists every fault."""
    return puzzle_from(puzzle_document(name, registry), registry)
