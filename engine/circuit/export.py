"""Circuits as OpenQASM and as Quirk links. Wire i is q[i]."""

import cmath
import itertools
import json
import math
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from engine.circuit.gates import Control, Gate, Grid, H, S, T, X, Y, Z

QUIRK = "https://algassert.com/quirk#circuit="


class _Names(NamedTuple):
    qasm: str
    controlled: str
    quirk: str


# crz would differ from cu1 by a phase on the control, which can be measured.
_NAMES = {
    X: _Names("x", "cx", "X"),
    Y: _Names("y", "cy", "Y"),
    Z: _Names("z", "cz", "Z"),
    H: _Names("h", "ch", "H"),
    S: _Names("s", "cu1(pi/2)", "Z^½"),
    T: _Names("t", "cu1(pi/4)", "Z^¼"),
}


class _Step(NamedTuple):
    column: int
    gate: Gate
    target: int
    control: int | None = None
    on: int = 1


def _steps(grid: Grid) -> Iterator[_Step]:
    controls = {
        (column, wire + symbol.aim): (wire, symbol.on)
        for (column, wire), symbol in grid.items()
        if isinstance(symbol, Control)
    }
    for cell in sorted(grid):
        if isinstance(gate := grid[cell], Gate):
            yield _Step(cell[0], gate, cell[1], *controls.get(cell, (None, 1)))


def _euler(gate: Gate) -> tuple[float, float, float, float]:
    """θ, φ, λ and γ such that the gate is exp(iγ) U(θ, φ, λ)."""
    (a, b), (c, d) = gate.matrix.tolist()
    half = cmath.phase(a * d - b * c) / 2
    first, second = cmath.phase(a) - half, cmath.phase(c) - half
    return 2 * math.atan2(abs(c), abs(a)), second - first, -second - first, half + first


def _call(name: str, *angles: float) -> str:
    return f"{name}({','.join(f'{angle:.15f}' for angle in angles)})"


def to_qasm2(wires: int, grid: Grid) -> str:
    lines = [line for step in _steps(grid) for line in _qasm2(step)]
    head = ["OPENQASM 2.0", 'include "qelib1.inc"', f"qreg q[{wires}]"]
    return "".join(f"{line};\n" for line in head + lines)


def _qasm2(step: _Step) -> list[str]:
    names, target, control = _NAMES.get(step.gate), f"q[{step.target}]", f"q[{step.control}]"
    theta, phi, lam, gamma = _euler(step.gate)
    if step.control is None:
        return [f"{names.qasm if names else _call('u3', theta, phi, lam)} {target}"]
    flip = [] if step.on else [f"x {control}"]
    if names:
        return [*flip, f"{names.controlled} {control},{target}", *flip]
    # Spelt out, because the versions of qelib1.inc disagree on the phase of cu3.
    return [
        *flip,
        f"{_call('u1', gamma + (lam + phi) / 2)} {control}",
        f"{_call('u1', (lam - phi) / 2)} {target}",
        f"cx {control},{target}",
        f"{_call('u3', -theta / 2, 0, -(phi + lam) / 2)} {target}",
        f"cx {control},{target}",
        f"{_call('u3', theta / 2, phi, 0)} {target}",
        *flip,
    ]


def to_qasm3(wires: int, grid: Grid) -> str:
    lines = [line for step in _steps(grid) for line in _qasm3(step)]
    head = ["OPENQASM 3.0", 'include "stdgates.inc"', f"qubit[{wires}] q"]
    return "".join(f"{line};\n" for line in head + lines)


def _qasm3(step: _Step) -> list[str]:
    *angles, gamma = _euler(step.gate)
    names = _NAMES.get(step.gate)
    gate = names.qasm if names else _call("U", *angles)
    if step.control is None:
        return [f"{gate} q[{step.target}]"]
    line = f"{'ctrl' if step.on else 'negctrl'} @ {gate} q[{step.control}], q[{step.target}]"
    # Under a control, a gate's overall phase becomes a phase on the control's wire.
    phase = f"{_call('p', gamma if step.on else -gamma)} q[{step.control}]"
    return [line] if names else [line, phase]


def to_quirk_url(grid: Grid) -> str:
    columns: list[dict[int, str]] = []
    custom: dict[Gate, str] = {}
    for _, steps in itertools.groupby(_steps(grid), lambda step: step.column):
        plain: dict[int, str] = {}
        pairs = []
        for step in steps:
            names = _NAMES.get(step.gate)
            name = names.quirk if names else custom.setdefault(step.gate, f"~g{len(custom)}")
            if step.control is None:
                plain[step.target] = name
            else:
                # A control governs its whole column in Quirk, so each pair gets its own.
                pairs.append({step.target: name, step.control: "◦•"[step.on]})
        columns += filter(None, [plain, *pairs])
    data: dict[str, object] = {
        "cols": [[cells.get(wire, 1) for wire in range(max(cells) + 1)] for cells in columns]
    }
    if custom:
        data["gates"] = [
            {"id": key, "name": gate.name, "matrix": _quirk_matrix(gate)}
            for gate, key in custom.items()
        ]
    return QUIRK + quote(json.dumps(data, ensure_ascii=False, separators=(",", ":")), safe="")


def _quirk_matrix(gate: Gate) -> str:
    rows = (",".join(f"{z.real:.15f}{z.imag:+.15f}i" for z in row) for row in gate.matrix)
    return "{{" + "},{".join(rows) + "}}"
