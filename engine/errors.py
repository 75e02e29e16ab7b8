"""Errors whose text is written for the user: the cause, then the way out."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


class EngineError(Exception):
    """The base of every error that the command line prints without a traceback."""


class BackendError(EngineError):
    """This machine cannot provide a back end, a window or a system library."""


class CommandError(EngineError, ValueError):
    """A command or an argument that the game cannot accept. The game is unchanged."""


class ModError(EngineError):
    """A mod registered something that cannot be used."""


@dataclass(frozen=True)
class Problem:
    """One fault in a file."""

    file: str
    cause: str
    line: int | None = None
    key: str = ""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return ": ".join(part for part in (place, self.key, self.cause) if part)


class FileError(EngineError):
    """A level, puzzle or other file is missing or wrong. `problems` lists every fault."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def suggest(word: object, choices: Iterable[str]) -> str:
    """A sentence that points from a wrong word to the nearest choice, or else lists them."""
    names = list(choices)
    if close := get_close_matches(str(word).lower(), names, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(names)}."
