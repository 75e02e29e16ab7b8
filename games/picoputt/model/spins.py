"""The ball's spin, as levels name it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import BeforeValidator

SPINORS: dict[str, tuple[complex, complex]] = {
    "0": (1, 0), "1": (0, 1), "+": (1, 1), "-": (1, -1), "+i": (1, 1j), "-i": (1, -1j),
}  # fmt: skip
"""The amplitudes of 0 and of 1, not normalised."""


def _as_named(value: object) -> object:
    """People also write 1 for "1", and a ket or a true minus sign as the game shows them."""
    if type(value) in (int, float) and value in (0, 1):
        return "1" if value else "0"
    if isinstance(value, str):
        name = "".join(value.lower().split()).lstrip("|∣").rstrip(">⟩〉").replace("−", "-")
        return {"i": "+i"}.get(name, name if name in SPINORS else value)
    return value


Spin = Annotated[Literal["0", "1", "+", "-", "+i", "-i"], BeforeValidator(_as_named)]


@dataclass
class Selective:
    """The base of a kind that can act on one spin alone."""

    only: Annotated[Literal["0", "1"], BeforeValidator(_as_named)] | None = field(
        default=None, kw_only=True
    )
    """The one spin that it acts on."""

    @property
    def chosen(self) -> int | None:
        return None if self.only is None else int(self.only)
