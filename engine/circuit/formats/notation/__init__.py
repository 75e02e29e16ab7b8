"""The written form of a circuit: a line per wire, and a word per column."""

from engine.circuit.formats.notation.grid import control_fault, read_grid
from engine.circuit.formats.notation.read import read_notation
from engine.circuit.formats.notation.write import write_notation
from engine.circuit.limits import MAX_WIRES

__all__ = ["MAX_WIRES", "control_fault", "read_grid", "read_notation", "write_notation"]
