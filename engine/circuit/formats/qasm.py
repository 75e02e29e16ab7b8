"""Circuits as OpenQASM. Wire i is q[i]."""

import cmath
import math

from engine.circuit.formats.steps import NAMES, Step, steps_of
from engine.circuit.gates import Gate, Grid


def _euler(gate: Gate) -> tuple[float, float, float, float]:
    """θ, φ, λ and γ such that the gate is exp(iγ) U(θ, φ, λ)."""
    (a, b), (c, d) = gate.matrix.tolist()
    half = cmath.phase(a * d - b * c) / 2
    first, second = cmath.phase(a) - half, cmath.phase(c) - half
    return 2 * math.atan2(abs(c), abs(a)), second - first, -second - first, half + first


def _call(name: str, *angles: float) -> str:
    return f"{name}({','.join(f'{angle:.15f}' for angle in angles)})"


def to_qasm2(wires: int, grid: Grid) -> str:
    lines = [line for step in steps_of(grid) for line in _qasm2(step)]
    head = ["OPENQASM 2.0", 'include "qelib1.inc"', f"qreg q[{wires}]"]
    return "".join(f"{line};\n" for line in head + lines)


def _qasm2(step: Step) -> list[str]:
    names, target, control = NAMES.get(step.gate), f"q[{step.target}]", f"q[{step.control}]"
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
    lines = [line for step in steps_of(grid) for line in _qasm3(step)]
    head = ["OPENQASM 3.0", 'include "stdgates.inc"', f"qubit[{wires}] q"]
    return "".join(f"{line};\n" for line in head + lines)


def _qasm3(step: Step) -> list[str]:
    *angles, gamma = _euler(step.gate)
    names = NAMES.get(step.gate)
    gate = names.qasm if names else _call("U", *angles)
    if step.control is None:
        return [f"{gate} q[{step.target}]"]
    line = f"{'ctrl' if step.on else 'negctrl'} @ {gate} q[{step.control}], q[{step.target}]"
    # Under a control, a gate's overall phase becomes a phase on the control's wire.
    phase = f"{_call('p', gamma if step.on else -gamma)} q[{step.control}]"
    return [line] if names else [line, phase]
