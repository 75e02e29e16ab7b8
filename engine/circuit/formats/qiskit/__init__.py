"""Circuits as Qiskit's. It is imported only when one is asked for."""

from engine.circuit.formats.qiskit.read import from_qiskit
from engine.circuit.formats.qiskit.write import to_qiskit

__all__ = ["from_qiskit", "to_qiskit"]
