"""The one-wire gates beyond the standard six: those that take angles, adjoints and powers."""

import cmath
import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property

import numpy as np

from engine.circuit.errors import CircuitError
from engine.circuit.gates import Amplitudes, Gate, H, S, T, X, Y, Z

IDLE = Gate("I", np.eye(2), "I leaves the wire as it is.")
SX = Gate("SX", np.array([[1 + 1j, 1 - 1j], [1 - 1j, 1 + 1j]]) / 2, "SX is half of an X.")
SDG, TDG, SXDG = (
    Gate(f"{gate.name}†", gate.matrix.conj().T, f"{gate.name}† undoes {gate.name}.", hue=gate.hue)
    for gate in (S, T, SX)
)
_ADJOINTS = {S: SDG, SDG: S, T: TDG, TDG: T, SX: SXDG, SXDG: SX}
_ADJOINTS |= {gate: gate for gate in (IDLE, X, Y, Z, H)}


def _turn(axis: Gate, angle: float) -> Amplitudes:
    return math.cos(angle / 2) * IDLE.matrix - 1j * math.sin(angle / 2) * axis.matrix


def _general(theta: float, phi: float, lam: float, gamma: float = 0) -> Amplitudes:
    after, before, whole = (cmath.exp(1j * angle) for angle in (phi, lam, gamma))
    cos, sin = whole * math.cos(theta / 2), whole * math.sin(theta / 2)
    return np.array([[cos, -before * sin], [after * sin, after * before * cos]])


# The numbers of angles that each takes, its matrix, the gate whose hue it has, and what it does.
KINDS: dict[str, tuple[tuple[int, ...], Callable[..., Amplitudes], Gate, str]] = {
    "RX": ((1,), lambda angle: _turn(X, angle), X, "turns the wire about the X axis"),
    "RY": ((1,), lambda angle: _turn(Y, angle), Y, "turns the wire about the Y axis"),
    "RZ": ((1,), lambda angle: _turn(Z, angle), Z, "turns the wire about the Z axis"),
    "P": ((1,), lambda angle: _general(0, 0, angle), S, "turns the phase of 1"),
    "U": ((3, 4), _general, H, "turns the wire by three Euler angles"),
    "GPHASE": ((1,), lambda angle: _general(0, 0, 0, angle), T, "turns the phases of 0 and 1"),
}


class Rotation(Gate):
    """A gate given by angles in radians. Two are equal when their kinds and angles are."""

    def __init__(self, kind: str, *angles: float) -> None:
        counts, matrix, like, does = KINDS[kind]
        if len(angles) not in counts:
            wanted = " or ".join(map(str, counts))
            raise CircuitError(f"{kind} takes {wanted} angle(s), not {len(angles)}.")
        if not all(map(math.isfinite, angles)):
            raise CircuitError(f"an angle must be a finite number, and {kind} is given {angles}.")
        self._key = self.kind, self.angles = kind, tuple(map(float, angles))
        self.matrix, self.about, self.hue = matrix(*angles), f"{kind} {does}.", like.hue
        self.matrix.flags.writeable = False

    @cached_property
    def name(self) -> str:  # type: ignore[override]
        return self.kind + self.arguments

    @property
    def arguments(self) -> str:
        return f"({','.join(map(write_angle, self.angles))})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rotation) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


def write_angle(angle: float) -> str:
    """Text that reads back as the very same number, as a fraction of pi where one does."""
    top, bottom = Fraction(angle / math.pi).limit_denominator(4096).as_integer_ratio()
    if 0 < abs(top) < 100 and top * math.pi / bottom == angle:
        return {1: "pi", -1: "-pi"}.get(top, f"{top}*pi") + (f"/{bottom}" if bottom > 1 else "")
    return np.format_float_positional(angle + 0.0, trim="-")


def euler(matrix: Amplitudes) -> tuple[float, float, float, float]:
    """θ, φ, λ and γ such that the matrix is exp(iγ) U(θ, φ, λ)."""
    (a, b), (c, d) = matrix.tolist()
    half = cmath.phase(a * d - b * c) / 2
    first, second = cmath.phase(a) - half, cmath.phase(c) - half
    return 2 * math.atan2(abs(c), abs(a)), second - first, -second - first, half + first


def gate_of(matrix: Amplitudes) -> Gate:
    """The gate of a 2 × 2 unitary, with its phase."""
    for gate in _ADJOINTS:
        if abs(gate.matrix - matrix).max() < 1e-14:
            return gate
    return Rotation("U", *euler(matrix))


def adjoint(gate: Gate) -> Gate:
    if not isinstance(gate, Rotation):
        return _ADJOINTS.get(gate) or gate_of(gate.matrix.conj().T)
    angles = [-angle for angle in gate.angles]
    angles[1:3] = angles[2:0:-1]
    return Rotation(gate.kind, *angles)


def power(gate: Gate, exponent: float) -> Gate:
    """The principal power, in which an eigenvalue of −1 has the phase +π."""
    values, vectors = np.linalg.eig(gate.matrix)
    # Near-equal eigenvalues can come with vectors that are not at right angles.
    basis = np.linalg.qr(vectors).Q
    phases = np.angle(values)
    phases[phases < 1e-12 - math.pi] += math.tau
    return gate_of(basis * np.exp(1j * exponent * phases) @ basis.conj().T)
