"""How large a circuit may be."""

from engine.circuit.errors import CircuitError

MAX_WIRES = 16
MAX_BITS = 1024
MAX_OPERATIONS = 100_000
MAX_NESTING = 64
MAX_CHARACTERS = 1_000_000


def check_size(wires: int = 0, bits: int = 0, operations: int = 0, nesting: int = 0) -> None:
    for count, most, what in (
        (wires, MAX_WIRES, "wires"),
        (bits, MAX_BITS, "classical bits"),
        (operations, MAX_OPERATIONS, "operations after expanding"),
        (nesting, MAX_NESTING, "levels of nesting"),
    ):
        if count > most:
            raise CircuitError(f"this makes {count:,} {what}, and the limit is {most:,}.")


def check_text(text: object, what: str) -> None:
    if not isinstance(text, str):
        raise CircuitError(f"{what} must be text, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise CircuitError(
            f"{what} has at most {MAX_CHARACTERS:,} characters, and this has {len(text):,}."
        )
