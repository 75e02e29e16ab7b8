"""Qiskit is the oracle. Its circuits are built from the same random words, not by our code."""

import json
from urllib.parse import unquote

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from qiskit import QuantumCircuit, qasm2, qasm3
from qiskit.circuit import library
from qiskit.quantum_info import (
    Operator,
    Pauli,
    Statevector,
    negativity,
    partial_trace,
    random_unitary,
)

from engine.circuit import Circuit, Gate, analysis

THEIRS = {name: getattr(library, f"{name}Gate")() for name in "XYZHST"}
QUIRK = {**THEIRS, "Z^½": THEIRS["S"], "Z^¼": THEIRS["T"]}
del QUIRK["S"], QUIRK["T"]


@st.composite
def boards(draw, most_wires=8):
    """Notation, and the same circuit in Qiskit."""
    wires = draw(st.integers(1, most_wires))
    rows, oracle = [[] for _ in range(wires)], QuantumCircuit(wires)
    # Without a superposition to act on, most controls and phases would go unseen.
    for wire in range(wires):
        rows[wire].append(first := draw(st.sampled_from("HHXY")))
        oracle.append(THEIRS[first], [wire])
    for _ in range(draw(st.integers(1, 10))):
        wire = 0
        while wire < wires:
            gate = draw(st.sampled_from("XYZHST"))
            kind = draw(
                st.sampled_from(["", ".", "Cv", "C^", "Av", "A^"][: 6 if wire < wires - 1 else 2])
            )
            if len(kind) == 2:
                control, target = (wire, wire + 1) if kind[1] == "v" else (wire + 1, wire)
                rows[control].append(kind)
                rows[target].append(gate)
                oracle.append(
                    THEIRS[gate].control(ctrl_state=int(kind[0] == "C")), [control, target]
                )
            else:
                rows[wire].append(kind or gate)
                if not kind:
                    oracle.append(THEIRS[gate], [wire])
            wire += max(len(kind), 1)
    return Circuit.parse("\n".join(map(" ".join, rows))), oracle


def same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-12)


@given(boards(), st.data())
def test_states_and_marginals(board, data):
    circuit, state = board[0], Statevector(board[1])
    same(circuit.statevector(), state.data)
    order = data.draw(st.permutations(range(circuit.wires)))
    wires = order[: data.draw(st.integers(1, circuit.wires))]
    # Qiskit writes the first wire asked for last.
    expected = {bits[::-1]: p for bits, p in state.probabilities_dict(wires).items()}
    found = circuit.probabilities(wires)
    assert len(found) == 2 ** len(wires)
    same(list(found.values()), [expected.get(bits, 0) for bits in found])


@settings(max_examples=30)
@given(boards(6))
def test_both_qasm_versions_load_again(board):
    circuit, expected = board[0], Operator(board[1]).data
    same(Operator(qasm2.loads(circuit.to_qasm(2), strict=True)).data, expected)
    same(Operator(qasm3.loads(circuit.to_qasm(3))).data, expected)


@settings(max_examples=40)
@given(boards())
def test_quirk_link_means_the_same_when_a_control_governs_its_column(board):
    circuit, oracle = board
    address, _, encoded = circuit.to_quirk_url().partition("#circuit=")
    assert address == "https://algassert.com/quirk"
    assert encoded.isascii()
    again = QuantumCircuit(circuit.wires)
    for column in json.loads(unquote(encoded))["cols"]:
        controls = [wire for wire, cell in enumerate(column) if cell in ("•", "◦")]
        for wire, cell in enumerate(column):
            if cell != 1 and wire not in controls:
                gate = QUIRK[cell]
                for control in controls:
                    gate = gate.control(ctrl_state=int(column[control] == "•"))
                again.append(gate, [*controls[::-1], wire])
    same(Statevector(again).data, Statevector(oracle).data)


@settings(max_examples=30)
@given(boards(6))
def test_dense_columns_agree_with_the_factors(board):
    circuit, product = board[0], np.eye(2 ** board[0].wires)
    for column in range(circuit.depth):
        product = circuit.operator(column) @ product
        same(circuit.statevector(column + 1), product[:, 0])
    same(product, Operator(board[1]).data)


@settings(max_examples=40)
@given(boards(5))
def test_bloch_vectors_and_entanglement(board):
    vector, state = board[0].statevector(), Statevector(board[1])
    wires = range(board[0].wires)
    for wire in wires:
        expected = [state.expectation_value(Pauli(axis), [wire]).real for axis in "XYZ"]
        same(analysis.bloch_vector(vector, wire), expected)
    for wire in wires[:-1]:
        pair = partial_trace(state, [each for each in wires if each not in (wire, wire + 1)])
        ours = analysis.reduced(vector, [wire, wire + 1])
        same(ours, pair.data)
        assert analysis.negativity(ours) == pytest.approx(negativity(pair, [0]), abs=1e-7)
        apart = partial_trace(pair, [0]).tensor(partial_trace(pair, [1]))
        same(analysis.correlation(ours), np.linalg.norm(pair.data - apart.data))


@pytest.mark.parametrize(
    "matrix",
    [
        *(random_unitary(2, seed=seed).data for seed in range(4)),
        np.diag([1j, -1]),
        [[0, 1j], [1, 0]],
    ],
)
def test_a_new_gate_exports_with_its_phase(matrix):
    circuit = Circuit.parse("H Cv V V\nH V A^ .", gates=[Gate("V", matrix)])
    gate, oracle = library.UnitaryGate(matrix), QuantumCircuit(2)
    oracle.h([0, 1])
    oracle.append(gate.control(), [0, 1])
    oracle.append(gate.control(ctrl_state=0), [1, 0])
    oracle.append(gate, [0])
    np.testing.assert_allclose(circuit.statevector(), Statevector(oracle).data, atol=1e-9)
    assert Operator(qasm2.loads(circuit.to_qasm(2), strict=True)).equiv(oracle)
    assert Operator(qasm3.loads(circuit.to_qasm(3))).equiv(oracle)
    (custom,) = json.loads(unquote(circuit.to_quirk_url().partition("=")[2]))["gates"]
    entries = custom["matrix"].replace("{", "").replace("}", "").replace("i", "j").split(",")
    same([complex(entry) for entry in entries], np.ravel(matrix))
