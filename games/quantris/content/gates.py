"""The gates that ship, by their letters."""

from engine.circuit import STANDARD_GATES

X, Y, Z, H, S, T = STANDARD_GATES
