"""Qiskit as the judge of circuits that measure, and random circuits to put before it."""

from collections import Counter

import numpy as np
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister
from qiskit.circuit import Clbit
from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.quantum_info import Operator, Statevector

STANDARD = {
    name: gate
    for name, gate in get_standard_gate_name_mapping().items()
    if name not in ("measure", "reset", "delay")
}


def same(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-10)


def same_but_for_phase(ours, theirs):
    overlap = np.vdot(ours, theirs)
    same(ours * overlap / abs(overlap), theirs)


def standard(name, random):
    gate = STANDARD[name]
    return gate.base_class(*random.uniform(-7, 7, len(gate.params)))


def scrambled(wires, random):
    """A start with no symmetry, so that every wrong control or phase shows."""
    circuit = QuantumCircuit(wires)
    for wire in range(wires):
        circuit.u(*random.uniform(0.5, 2.5, 3), wire)
    return circuit


def unitary_circuit(seed, wires=6, gates=12):
    random = np.random.default_rng(seed)
    circuit = scrambled(wires, random)
    for name in random.choice([name for name in STANDARD if name != "global_phase"], gates):
        gate = standard(name, random)
        if gate.num_qubits == 1 and (count := int(random.integers(3))):
            state = int(random.integers(2**count))
            gate = gate.control(count, ctrl_state=state, annotated=False)
        circuit.append(gate, random.permutation(wires)[: gate.num_qubits].tolist())
    return circuit


def measuring_circuit(seed, whole_registers=False):
    random = np.random.default_rng(seed)
    registers = ClassicalRegister(2, "b"), ClassicalRegister(1, "a")
    circuit = QuantumCircuit(QuantumRegister(3, "q"), *registers)
    circuit.compose(scrambled(3, random), inplace=True)
    for kind in random.choice(["gate", "gate", "measure", "reset", "if"], 10):
        first, second, bit = *random.permutation(3)[:2].tolist(), int(random.integers(3))
        if kind == "gate":
            circuit.cu(*random.uniform(1, 2, 4), first, second)
        elif kind == "measure":
            circuit.measure(first, bit)
        elif kind == "reset":
            circuit.reset(first)
        else:
            tested = registers[bit % 2] if whole_registers or first else circuit.clbits[bit]
            with circuit.if_test((tested, int(random.integers(2)))):
                circuit.ry(random.uniform(1, 2), first)
    circuit.measure([0, 1], [2, 0])
    return circuit


def runs(circuit, start=None, wires=None, bits=None):
    """Every run's classical bits and its state, whose squared length is the run's chance."""
    found = start or [((0,) * circuit.num_clbits, Statevector.from_int(0, 2**circuit.num_qubits))]
    wires = dict(zip(circuit.qubits, wires or range(circuit.num_qubits), strict=True))
    bits = dict(zip(circuit.clbits, bits or range(circuit.num_clbits), strict=True))
    for step in circuit.data:
        on, into = [wires[each] for each in step.qubits], [bits[each] for each in step.clbits]
        before, found = found, []
        for held, state in before:
            if step.name == "if_else":
                tested, value = step.operation.condition
                members = [tested] if isinstance(tested, Clbit) else tested
                holds = sum(held[bits[bit]] << i for i, bit in enumerate(members)) == value
                arm = step.operation.blocks[not holds :][:1]
                found += runs(arm[0], [(held, state)], on, into) if arm else [(held, state)]
            elif step.name in ("measure", "reset"):
                for value in (0, 1):
                    projector = np.zeros((2, 2))
                    projector[value * (step.name == "measure"), value] = 1
                    after = state.evolve(Operator(projector), on)
                    new = tuple(value if [i] == into else bit for i, bit in enumerate(held))
                    found += [(new, after)] * bool(np.linalg.norm(after.data) > 1e-12)
            else:
                found.append((held, state.evolve(step.operation, on) if on else state))
    return found


def chances(circuit):
    """Of the classical bits, with bit 0 first."""
    found = Counter()
    for held, state in runs(circuit):
        found["".join(map(str, held))] += np.linalg.norm(state.data) ** 2
    return found


def same_distribution(circuit, expected, shots=10**8):
    """Within six standard deviations, which is 0.0003 at most."""
    counts = circuit.sample(shots, seed=1)
    assert sum(counts.values()) == shots
    for key in {*counts, *expected}:
        chance = expected.get(key, 0)
        spread = (chance * abs(1 - chance) * shots) ** 0.5
        assert abs(counts.get(key, 0) - chance * shots) <= 6 * spread + 2 * bool(chance), key
