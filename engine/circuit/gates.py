"""What a cell of a circuit can hold: a one-wire gate, or a control that points at one."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from engine.circuit.errors import CircuitError
from engine.ecs.field_types import Shared

Amplitudes = NDArray[np.complex128]
Reals = NDArray[np.float64]

_NAME = re.compile(r"(?![CA]V$)[^\W\d_][\w†]{0,3}", re.IGNORECASE)


class Gate(Shared):
    """A 2 × 2 unitary, its word in the notation, a sentence about it and its block's hue."""

    def __init__(
        self, name: str, matrix: ArrayLike, about: str = "", *, hue: float | None = None
    ) -> None:
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            rule = "a letter and up to three more letters or digits, other than Cv and Av"
            raise CircuitError(f"A gate's name must be {rule}, not {name!r}.")
        try:
            unitary = np.array(matrix, dtype=np.complex128)
        except (TypeError, ValueError):
            unitary = np.zeros(0, np.complex128)
        if unitary.shape != (2, 2):
            raise CircuitError(f"The gate {name} needs a 2 × 2 matrix of numbers.")
        if not np.allclose(unitary.conj().T @ unitary, np.eye(2), rtol=0, atol=1e-9):
            raise CircuitError(
                f"The matrix of {name} is not unitary. Check its signs and its precision."
            )
        unitary.flags.writeable = False
        self.name, self.matrix, self.about = name, unitary, about
        self.hue = zlib.crc32(name.encode()) % 628 / 100 if hue is None else float(hue)

    def __repr__(self) -> str:
        return f"<Gate {self.name}>"


@dataclass(frozen=True)
class Control:
    """Lets its target act only where its own wire is `on`: 1, or 0 for an anti-control."""

    on: int
    aim: int
    """The target's wire less its own: 1 points down and -1 up."""

    @property
    def name(self) -> str:
        return "AC"[self.on] + ("v" if self.aim > 0 else "^")


Symbol = Gate | Control
# A column, then a wire.
Cell = tuple[int, int]
Grid = Mapping[Cell, Symbol]

X = Gate("X", [[0, 1], [1, 0]], "X flips the wire: 0 becomes 1, and 1 becomes 0.", hue=0.35)
Y = Gate(
    "Y",
    np.array([[0, -1j], [1j, 0]]),
    "Y swaps 0 and 1 as X does, and also turns their phases a quarter turn in opposite ways.",
    hue=2.2,
)
Z = Gate(
    "Z",
    [[1, 0], [0, -1]],
    "Z turns the phase of 1 by half a turn, which changes no chance until an H follows.",
    hue=4.35,
)
H = Gate(
    "H",
    np.array([[1, 1], [1, -1]]) / np.sqrt(2),
    "H turns a sure 0 or 1 into an even superposition of both, and a second H turns it back.",
    hue=1.4,
)
S = Gate(
    "S", np.diag([1, 1j]), "S turns the phase of 1 by a quarter turn, so two make a Z.", hue=5.4
)
T = Gate(
    "T",
    np.diag([1, np.exp(0.25j * np.pi)]),
    "T turns the phase of 1 by an eighth of a turn, so two make an S.",
    hue=3.55,
)

STANDARD_GATES = (X, Y, Z, H, S, T)
CONTROLS = tuple(Control(on, aim) for on in (1, 0) for aim in (1, -1))
