"""Reactions and settling, against textbook identities and Qiskit's unitaries."""

import numpy as np
import pytest
from qiskit import QuantumCircuit
from qiskit.circuit.library import UnitaryGate
from qiskit.quantum_info import Operator, Statevector

from engine.circuit import STANDARD_GATES, Gate
from engine.circuit.formats.notation import read_grid
from games.quantris.model.identities import (
    Brick,
    Identities,
    bricks_of,
    grid_of,
    light_cone,
    settled,
)

ROOT = Gate("V", np.array([[1 + 1j, 1 - 1j], [1 - 1j, 1 + 1j]]) / 2)
UNDO_S = Gate("S†", np.diag([1, -1j]))
# It squares to −I, which a control turns into a Z on its own wire.
SPIN = Gate("W", [[0, 1j], [1j, 0]])
GATES = (*STANDARD_GATES, ROOT, UNDO_S, SPIN)
STANDARD, MODDED = Identities(STANDARD_GATES), Identities(GATES)
WIRES = 3


def links(text, identities=STANDARD):
    bricks = bricks_of(read_grid(text, GATES)[1])[0]
    return [", ".join(str(it.identity) for it in link) for link, _ in identities.chain(bricks)]


def in_qiskit(bricks):
    circuit = QuantumCircuit(WIRES)
    for gate, wires, on in bricks:
        matrix = gate.matrix
        if len(wires) == 2:
            # The control is the first qubit, and so the lowest bit.
            matrix = np.kron(matrix, np.diag([1 - on, on])) + np.kron(
                np.eye(2), np.diag([on, 1 - on])
            )
        circuit.append(UnitaryGate(matrix, check_input=False), wires)
    return circuit


def random_bricks(random, count):
    """From only a few gates, so that many react."""
    gates = [GATES[index] for index in random.choice(len(GATES), 3, replace=False)]
    places = [(0,), (1,), (1,), (2,), (0, 1), (1, 0), (1, 2), (2, 1)]
    picks = zip(random.integers(3, size=count), random.integers(8, size=count), strict=True)
    return [Brick(gates[g], places[p], int(p < 4 or random.integers(2))) for g, p in picks]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("H H", ["H·H = I"]),
        ("X . X", ["X·X = I"]),
        ("S S", ["S·S = Z"]),
        ("H Z H", ["H·Z·H = X"]),
        ("H Y H", ["H·Y·H = −Y"]),
        ("S X S", ["S·X·S = iX"]),
        ("T X T", ["T·X·T ≃ X"]),
        ("Z S T T", ["T·T = S", "S·S = Z", "Z·Z = I"]),
        ("X H Z H\nS S . .", ["S·S = Z, H·Z·H = X", "X·X = I"]),
        ("Cv Cv\nX X", ["CX₀₁·CX₀₁ = I"]),
        ("Cv Cv\nS S", ["CS₀₁·CS₀₁ = CZ₀₁"]),
        ("Cv Av\nH H", ["AH₀₁·CH₀₁ = H₁"]),
        ("Cv Z\nZ C^", ["CZ₁₀·CZ₀₁ = I"]),
        (". Cv .\nH Z H", ["H₁·CZ₀₁·H₁ = CX₀₁"]),
        ("X Cv X\n. H .", ["X₀·CH₀₁·X₀ = AH₀₁"]),
        # X·Z·X is −Z, and under a control that sign falls on |10⟩.
        ("Cv Cv Cv\nX Z X", ["CX₀₁·CZ₀₁·CX₀₁ = AZ₁₀"]),
        # True of the bare gates only up to a phase, which a control would show.
        ("Cv Cv Cv\nH Y H", []),
        (". Cv .\nH Y H", []),
        # Something lies between them, on one wire or the other.
        ("Cv H Cv\nX . X", []),
        ("Cv . Cv\nX Z X", []),
        ("Cv .\nX X\n. C^", []),
        ("X Z", []),
        ("H S H", []),
    ],
)
def test_known_identities(text, expected):
    assert links(text) == expected


def test_a_mods_gates_react_by_their_matrices():
    assert links("V V", MODDED) == ["V·V = X"]
    assert links("H S H", MODDED) == ["H·S·H = V"]
    assert links("S S†", MODDED) == ["S†·S = I"]
    assert links("W W", MODDED) == ["W·W = −I"]
    assert links("Cv Cv\nW W", MODDED) == ["CW₀₁·CW₀₁ = Z₀"]


def test_every_link_and_every_settling_keeps_the_unitary():
    random, seen = np.random.default_rng(1), set()
    for _ in range(120):
        bricks = random_bricks(random, 12)
        unitary = Operator(in_qiskit(bricks)).data
        for reactions, left in MODDED.chain(bricks):
            seen |= {str(it.identity) for it in reactions}
            phase = np.prod([it.identity.phase for it in reactions])
            # Through a grid, as on the board.
            rested = bricks_of(grid_of(left, settled(left, WIRES)[0]))[0]
            after = Operator(in_qiskit(rested)).data
            np.testing.assert_allclose(phase * after, unitary, atol=1e-9)
            unitary = after
    assert len(seen) > 100


def test_settling_closes_gaps_and_keeps_a_control_with_its_target():
    before, after = ". H . Cv .\n. . . X Z\n. . Y . .", "H Cv .\n. X Z\nY . ."
    bricks = bricks_of(read_grid(before, GATES)[1])[0]
    columns, heights = settled(bricks, 3)
    assert (grid_of(bricks, columns), heights) == (read_grid(after, GATES)[1], [2, 3, 1])


def test_the_light_cone_alone_decides_what_a_wire_reads():
    random, left_out = np.random.default_rng(2), 0
    for _ in range(30):
        bricks = random_bricks(random, 8)
        cone = [bricks[index] for index in light_cone(bricks, [0])]
        whole, part = (Statevector(in_qiskit(each)).probabilities([0]) for each in (bricks, cone))
        np.testing.assert_allclose(part, whole, atol=1e-9)
        left_out += len(bricks) - len(cone)
    assert left_out > 60
