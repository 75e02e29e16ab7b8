"""Circuits as OpenQASM 2 and 3."""

from engine.circuit.formats.qasm.read import read_qasm
from engine.circuit.formats.qasm.write import to_qasm2, to_qasm3

__all__ = ["read_qasm", "to_qasm2", "to_qasm3"]
