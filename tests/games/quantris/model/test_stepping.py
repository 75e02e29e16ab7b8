"""One run of a circuit, against Qiskit and Born's rule."""

import numpy as np
import pytest
from qiskit import QuantumCircuit
from qiskit.circuit.random import random_circuit
from qiskit.quantum_info import Pauli, Statevector

from engine.circuit import Circuit
from engine.circuit.gates import H
from games.quantris.model import drafting
from games.quantris.model.stepping import Walk


def after(walk, columns, shown=range(0)):
    list(walk.work(columns, shown))
    return walk.moment


def qiskit_state(schedule, columns):
    part = type(schedule)(schedule.wires, schedule.columns[:columns])
    return Statevector(QuantumCircuit(schedule.wires).compose(Circuit.of(part).to_qiskit()))


def test_states_and_spheres_agree_with_qiskit_in_any_order_and_after_an_edit():
    schedule = Circuit.from_qiskit(random_circuit(4, 6, seed=3)).schedule
    walk = Walk(schedule, 0)
    for _ in range(2):
        depth = len(schedule.columns)
        for columns in (depth, 2, depth - 1, 0, 5):
            state = qiskit_state(schedule, columns)
            assert np.allclose(after(walk, columns, range(depth + 1)).state, state.data)
            for wire in range(4):
                bloch = [state.expectation_value(Pauli(axis), [wire]) for axis in "XYZ"]
                assert np.allclose(walk.blochs[columns][wire], bloch)
        schedule = drafting.add(schedule, drafting.Site(3, 1, True), H)[0]
        walk = Walk(schedule, 0, walk)


def test_runs_follow_born_s_rule_and_stepping_back_finds_the_same_one():
    schedule = Circuit.parse("RY(2*pi/3) Cv M . \n . X . X?c[0]=1").schedule
    ones = 0
    for seed in range(400):
        end = after(walk := Walk(schedule, seed), 4, range(5))
        assert after(walk, 2).bits == 0
        assert after(walk, 3).bits == end.bits == walk.results[2, 0] == walk.results[3, 1]
        assert end.chance == pytest.approx(0.75 if end.bits else 0.25)
        assert abs(end.state[end.bits]) == pytest.approx(1)
        # The meter on wire 0 settles wire 1 too.
        assert walk.blochs[3][1][2] == pytest.approx(1 - 2 * end.bits)
        ones += end.bits
    assert abs(ones - 300) < 4 * (400 * 0.75 * 0.25) ** 0.5
