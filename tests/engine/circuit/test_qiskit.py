import sys

import numpy as np
import pytest
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister
from qiskit.circuit import Gate, Parameter, library
from qiskit.primitives import StatevectorSampler
from qiskit.quantum_info import Operator, Pauli, Statevector, random_clifford, random_unitary

from engine.circuit import Circuit, CircuitError
from tests.engine.circuit.oracle import (
    STANDARD,
    chances,
    measuring_circuit,
    same,
    same_distribution,
    scrambled,
    standard,
    unitary_circuit,
)


def agree(theirs):
    ours, expected = Circuit.from_qiskit(theirs), Statevector(theirs).data
    same(ours.statevector(), expected)
    same(Statevector(ours.to_qiskit()).data, expected)
    assert Circuit.parse(str(ours)) == ours


@pytest.mark.parametrize("name", STANDARD)
def test_every_standard_gate_alone_and_under_a_control(name):
    random = np.random.default_rng(0)
    theirs, gate = scrambled(6, random), standard(name, random)
    theirs.append(gate, [5, 0, 3, 1][: gate.num_qubits])
    theirs.append(
        gate.control(ctrl_state=0, annotated=False), [2, 4, 1, 5, 0][: gate.num_qubits + 1]
    )
    agree(theirs)


def defined(name):
    circuit = QuantumCircuit(1, name=name, global_phase=0.4)
    circuit.h(0)
    return circuit.to_gate()


@pytest.mark.parametrize(
    "gate",
    [
        *(library.UnitaryGate(random_unitary(size, seed=1)) for size in (2, 4, 8)),
        library.UnitaryGate(np.eye(4)[[2, 0, 3, 1]]),
        library.CUGate(1, 2, 3, 4, ctrl_state=0),
        library.CUGate(1, 2, 3, 4).control(2, annotated=False),
        library.QFTGate(3),
        library.MCMTGate(library.HGate(), 1, 2),
        library.HamiltonianGate(Pauli("XY").to_matrix(), 0.3),
        library.StatePreparation([0.6, 0, 0, 0.8j]),
        library.SGate().inverse(annotated=True).control(2, ctrl_state=1, annotated=True),
        library.SwapGate().power(0.5, annotated=True),
        random_clifford(2, seed=1),
        defined("x"),
        defined("mine").control(annotated=False),
    ],
    ids=lambda gate: gate.name,
)
def test_gates_that_are_defined_or_given_as_matrices(gate):
    theirs = scrambled(4, np.random.default_rng(0))
    theirs.append(gate, [3, 0, 2, 1][: gate.num_qubits])
    agree(theirs)


@pytest.mark.parametrize("wires", [5, 9, 13])
def test_operations_within_and_between_the_groups_of_wires(wires):
    theirs = unitary_circuit(wires, wires, gates=40)
    same(Circuit.from_qiskit(theirs).statevector(), Statevector(theirs).data)


def test_the_columns_multiply_to_the_whole():
    theirs, product = unitary_circuit(0, 5), np.eye(32)
    ours = Circuit.from_qiskit(theirs)
    for column in range(ours.depth):
        product = ours.operator(column) @ product
        same(ours.statevector(column + 1), product[:, 0])
    same(product, Operator(theirs).data)


@pytest.mark.parametrize("seed", range(10, 18))
def test_measurements_resets_and_conditions(seed):
    theirs = measuring_circuit(seed)
    ours, expected = Circuit.from_qiskit(theirs), chances(theirs)
    same_distribution(ours, expected)
    again = chances(ours.to_qiskit())
    same([again[key] for key in expected], list(expected.values()))
    assert Circuit.parse(str(ours)) == ours


def test_bit_0_comes_first_unless_qiskits_order_is_asked_for():
    registers = ClassicalRegister(3, "z z"), ClassicalRegister(2, "a")
    theirs = QuantumCircuit(QuantumRegister(2), *registers)
    theirs.x(0)
    theirs.measure([0, 0, 1], [0, 3, 4])
    ours = Circuit.from_qiskit(theirs)
    assert list(ours.registers.items()) == [("z_z", 3), ("a", 2)]
    assert ours.sample(5) == {"10010": 5}
    assert ours.sample(5, order="qiskit") == {"01 001": 5}


def test_an_export_can_measure_every_wire():
    ours = Circuit.parse("X\n.\n.")
    assert ours.to_qiskit().num_clbits == 0
    (result,) = StatevectorSampler().run([ours.to_qiskit(measure=True)], shots=3).result()
    assert result.data.c.get_counts() == ours.sample(3, order="qiskit") == {"001": 3}
    measured = Circuit.parse("X M\n. M\n. M")
    assert Circuit.from_qasm(ours.to_qasm(3, measure=True)).sample(3) == {"100": 3}
    assert Circuit.from_quirk_url(ours.to_quirk_url(measure=True)).registers == measured.registers
    assert measured.to_qasm(measure=True) == measured.to_qasm() == ours.to_qasm(measure=True)


def test_what_cannot_be_run_is_named():
    unbound, opaque, looping = (QuantumCircuit(1, 1) for _ in range(3))
    unbound.rx(Parameter("t"), 0)
    opaque.h(0)
    opaque.append(Gate("magic", 1, []), [0])
    with looping.while_loop((looping.clbits[0], 0)):
        looping.measure(0, 0)
    for theirs, cause in [
        (unbound, "'t' has no value"),
        (opaque, "Instruction 1, 'magic'"),
        (looping, "'while_loop'"),
        (QuantumCircuit(17), "17 wires"),
        ("H", "needs a QuantumCircuit"),
    ]:
        with pytest.raises(CircuitError, match=cause):
            Circuit.from_qiskit(theirs)


def test_without_qiskit_only_its_own_methods_fail(monkeypatch):
    for name in [name for name in sys.modules if name.startswith("qiskit")]:
        monkeypatch.setitem(sys.modules, name, None)
    circuit = Circuit.from_qasm("qreg q[1]; x q;")
    assert circuit.sample(2) == {"1": 2}
    with pytest.raises(CircuitError, match="pip install qiskit"):
        circuit.to_qiskit()
