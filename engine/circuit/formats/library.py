"""The gates that OpenQASM and Qiskit know by name, with the phases that Qiskit gives them."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.circuit.decompose import controlled
from engine.circuit.gates import Gate, H, S, T, X, Y, Z
from engine.circuit.operations import Act, Operation, phase
from engine.circuit.rotations import IDLE, SDG, SX, SXDG, TDG, Rotation

FIXED = {"id": IDLE, "x": X, "y": Y, "z": Z, "h": H, "s": S, "t": T}
FIXED |= {"sdg": SDG, "tdg": TDG, "sx": SX, "sxdg": SXDG}
NAMES = {gate: name for name, gate in FIXED.items()}


class Known(NamedTuple):
    angles: int
    wires: int
    make: Callable[..., list[Operation]]
    """From the angles, its operations on the wires 0, 1 and so on."""


def _fixed(action: Gate | Act, wires: int = 1, angles: int = 0) -> Known:
    operations = [controlled(action, *range(wires))]
    return Known(angles, wires, lambda *_: operations)


def _turning(gate: Callable[..., Gate], wires: int = 1, angles: int = 1) -> Known:
    return Known(angles, wires, lambda *given: [controlled(gate(*given), *range(wires))])


def _rzz(angle: float) -> list[Operation]:
    return [controlled(X, 0, 1), controlled(Rotation("RZ", angle), 1), controlled(X, 0, 1)]


def _rxx(angle: float) -> list[Operation]:
    return [controlled(X, 0, 1), controlled(Rotation("RX", angle), 0), controlled(X, 0, 1)]


def _relative_toffoli(wires: int) -> Known:
    """Under its other controls, Z where the last control is 0 and Y where it is 1."""
    *others, last, target = range(wires)
    operations = [
        controlled(Z, *others, target).under(((last, 0),)),
        controlled(Y, *others, last, target),
        *([controlled(S, *others)] if wires == 4 else []),
    ]
    return Known(0, wires, lambda: operations)


_P, _U = partial(Rotation, "P"), partial(Rotation, "U")
LIBRARY = {
    **{name: _fixed(gate) for name, gate in FIXED.items()},
    **{f"c{name}": _fixed(FIXED[name], 2) for name in ("x", "y", "z", "h", "sx")},
    **{name: _turning(partial(Rotation, name.upper())) for name in ("rx", "ry", "rz")},
    **{f"c{name}": _turning(partial(Rotation, name.upper()), 2) for name in ("rx", "ry", "rz")},
    **dict.fromkeys(("p", "u1", "phase"), _turning(_P)),
    **dict.fromkeys(("cp", "cu1", "cphase"), _turning(_P, 2)),
    **dict.fromkeys(("U", "u", "u3"), _turning(_U, angles=3)),
    **dict.fromkeys(("u0", "delay"), _fixed(IDLE, angles=1)),
    "u2": _turning(partial(_U, math.pi / 2), angles=2),
    "cu3": _turning(_U, 2, angles=3),
    "cu": _turning(_U, 2, angles=4),
    "CX": _fixed(X, 2),
    "ccx": _fixed(X, 3),
    "c3x": _fixed(X, 4),
    "c4x": _fixed(X, 5),
    "c3sqrtx": _fixed(SX, 4),
    "swap": _fixed(Act.SWAP, 2),
    "cswap": _fixed(Act.SWAP, 3),
    "rxx": Known(1, 2, _rxx),
    "rzz": Known(1, 2, _rzz),
    "rccx": _relative_toffoli(3),
    "rc3x": _relative_toffoli(4),
    "gphase": Known(1, 0, lambda angle: [phase(angle)]),
}
