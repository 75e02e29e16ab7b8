"""What a statevector says about some of its wires."""

from collections.abc import Sequence

import numpy as np

from engine.circuit.gates import Amplitudes, Reals


def wire_count(state: Amplitudes) -> int:
    return len(state).bit_length() - 1


def bits(index: int, wires: int) -> str:
    """A basis state as it reads down the page, wire 0 first."""
    return format(index, f"0{wires}b")[::-1]


def _split(state: Amplitudes, wires: Sequence[int]) -> Amplitudes:
    """A row for each outcome on the wires, the first of them being the lowest bit."""
    count = wire_count(state)
    chosen = [count - 1 - wire for wire in reversed(wires)]
    others = [axis for axis in range(count) if axis not in chosen]
    return state.reshape((2,) * count).transpose(chosen + others).reshape(2 ** len(wires), -1)


def marginal(state: Amplitudes, wires: Sequence[int]) -> Reals:
    rows = _split(state, wires)
    return np.asarray((rows.real**2 + rows.imag**2).sum(axis=1))


def reduced(state: Amplitudes, wires: Sequence[int]) -> Amplitudes:
    """The density matrix of some wires, with the others traced out."""
    rows = _split(state, wires)
    return rows @ rows.conj().T


def bloch_vector(state: Amplitudes, wire: int) -> tuple[float, float, float]:
    """⟨X⟩, ⟨Y⟩ and ⟨Z⟩. It is shorter than 1 when the wire is entangled with others."""
    rho = reduced(state, [wire])
    return (2 * rho[1, 0].real, 2 * rho[1, 0].imag, (rho[0, 0] - rho[1, 1]).real)


def negativity(pair: Amplitudes) -> float:
    """From 0 to ½. Two wires are entangled with each other exactly when it is above 0."""
    transposed = pair.reshape(2, 2, 2, 2).transpose(0, 3, 2, 1).reshape(4, 4)
    return max(-float(np.linalg.eigvalsh(transposed)[0]), 0.0)


def correlation(pair: Amplitudes) -> float:
    """How far two wires' density matrix lies from the product of their own."""
    parts = pair.reshape(2, 2, 2, 2)
    product = np.einsum("ajbj,icid->acbd", parts, parts)
    return float(np.linalg.norm(parts - product))
