"""What can be wrong with a circuit."""

from engine.errors import EngineError


class CircuitError(EngineError, ValueError):
    """A gate, a circuit or a question about one that makes no sense."""


class NotationError(CircuitError):
    """A fault in written notation. `line` and `column` count lines and characters from 1."""

    def __init__(self, line: int, column: int, cause: str) -> None:
        super().__init__(line, column, cause)
        self.line, self.column, self.cause = line, column, cause

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.cause}"
