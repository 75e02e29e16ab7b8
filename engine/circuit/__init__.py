"""Quantum circuits: their notation, states and samples, and their forms in other programs."""

from engine.circuit.circuit import Circuit
from engine.circuit.errors import CircuitError, NotationError
from engine.circuit.formats.notation.read import read_gate
from engine.circuit.gates import STANDARD_GATES, Control, Gate

__all__ = [
    "STANDARD_GATES", "Circuit", "CircuitError", "Control", "Gate", "NotationError", "read_gate",
]  # fmt: skip
