"""Quantum circuits as grids of gates: notation, statevectors and export."""

from engine.circuit.circuit import Circuit
from engine.circuit.errors import CircuitError, NotationError
from engine.circuit.gates import Gate

__all__ = ["Circuit", "CircuitError", "Gate", "NotationError"]
