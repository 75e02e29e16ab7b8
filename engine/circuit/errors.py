"""What can be wrong with a circuit."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import EngineError


class CircuitError(EngineError, ValueError):
    """A gate, a circuit or a question about one that makes no sense."""


class NotationError(CircuitError):
    """A fault in notation or OpenQASM. `line` and `column` count lines and characters from 1."""

    def __init__(self, line: int, column: int, cause: str) -> None:
        super().__init__(line, column, cause)
        self.line, self.column, self.cause = line, column, cause

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.cause}"


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a place before the cause of whatever is refused inside."""
    try:
        yield
    except CircuitError as error:
        raise CircuitError(f"{place}: {error}") from None
