"""The notation beyond a board's, and what measuring does to a circuit's state."""

import re

import numpy as np
import pytest
from qiskit import QuantumCircuit
from qiskit.quantum_info import Statevector

from engine.circuit import STANDARD_GATES, Circuit, CircuitError, Gate, NotationError
from engine.circuit.formats.notation import read_grid
from tests.engine.circuit.oracle import same, same_but_for_phase

TELEPORT = """
    bits: z x
    U(1,2,3) .  Cv H M>z .     .
    H        Cv X  . M>x .     .
    .        X  .  . .   X?x=1 Z?z=1
"""


def test_the_words_mean_what_the_manual_says():
    ours = Circuit.parse("""
        H  RX(pi / 3)   C>2 SWAP>2 sdg  C>2
        H  u(1, 2, 3)   A>2 C>0    T†   GPHASE(0.5)
        SX P(-(1 + 2)/4) X  swap>0 SX†  RY(2)†
    """)
    theirs = QuantumCircuit(3, global_phase=0.5)
    theirs.h([0, 1])
    theirs.sx(2)
    theirs.rx(np.pi / 3, 0)
    theirs.u(1, 2, 3, 1)
    theirs.p(-0.75, 2)
    theirs.ccx(0, 1, 2, ctrl_state=1)
    theirs.cswap(1, 0, 2)
    theirs.sdg(0)
    theirs.tdg(1)
    theirs.sxdg(2)
    theirs.cry(-2, 0, 2)
    same(ours.statevector(), Statevector(theirs).data)
    assert {Circuit.parse(str(ours))} == {ours}


def test_the_same_operations_are_equal_and_are_written_in_a_boards_words():
    circuit = Circuit.parse("H C>1\n. X")
    assert {circuit} == {Circuit.parse("H Cv\n. X")}
    assert str(circuit) == "H Cv\n. X"
    assert str(Circuit.parse("RZ(0.75*pi) RZ(0.1)")) == "RZ(3*pi/4) RZ(0.1)"


def test_a_gate_of_ones_own_keeps_its_name_and_has_an_adjoint():
    own = [Gate("M", [[0, 1j], [1, 0]])]
    same(Circuit.parse("M RX(0)", own).statevector(), [0, 1])
    same(Circuit.parse("H M M†", own).statevector(), [0.5**0.5] * 2)


@pytest.mark.parametrize("word", ["M", "RX(1)", "S†", "X?c=0"])
def test_a_board_takes_none_of_the_further_words(word):
    with pytest.raises(NotationError, match="is not a gate"):
        read_grid(word, STANDARD_GATES)


def test_teleportation_moves_the_state_in_every_run():
    circuit, sent = Circuit.parse(TELEPORT), Circuit.parse("U(1,2,3)").statevector()
    outcomes = set()
    for seed in range(16):
        rows = circuit.statevector(seed=seed).reshape(2, 4)
        outcomes.add(outcome := abs(rows[0]).argmax())
        same_but_for_phase(rows[:, outcome], sent)
        assert circuit.statevector(5, seed=seed).reshape(2, 4)[0, outcome]
    assert len(outcomes) == 4
    same(list(circuit.probabilities([2]).values()), abs(sent) ** 2)
    with pytest.raises(
        CircuitError, match="no single state: the measurement of wire 0 in column 4"
    ):
        circuit.statevector()
    with pytest.raises(CircuitError, match="Column 5 has no matrix"):
        circuit.operator(5)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("H M .\n. . H", "H\nH"),
        ("H M M", "H"),
        ("X M H\n. . X?c=1", "X H\n. X"),
        ("H RESET X\nH . .", "X\nH"),
    ],
)
def test_there_is_a_state_when_measurements_are_final_or_sure(text, plain):
    same(Circuit.parse(text).statevector(), Circuit.parse(plain).statevector())


def test_resetting_half_of_a_pair_leaves_a_mixture():
    circuit = Circuit.parse("H Cv RESET\n. X .")
    assert circuit.probabilities() == {"00": 0.5, "01": 0.5, "10": 0.0, "11": 0.0}
    with pytest.raises(CircuitError, match="the reset of wire 0"):
        circuit.statevector()


def test_the_last_measurement_into_a_bit_is_the_one_that_counts():
    assert Circuit.parse("bits: c\nX M>c . .\n. . M>c X").sample(4) == {"0": 4}
    assert Circuit.parse("bits: c\n. M>c X .\nX . . M>c").sample(4) == {"1": 4}


def test_a_circuit_that_measures_nothing_is_sampled_on_its_wires():
    assert Circuit.parse("bits: a[3]\nX?a=0\nX?a=1").sample(4) == {"10": 4}


def test_a_seed_repeats_a_sample_and_too_many_runs_are_left_to_sampling():
    circuit = Circuit.parse("H M " * 40)
    assert circuit.sample(9, seed=3) == circuit.sample(9, seed=3)
    assert Circuit.parse("H\nH").sample(999, seed=1) != Circuit.parse("H\nH").sample(999, seed=2)
    with pytest.raises(CircuitError, match=r"Use sample\(\)"):
        circuit.probabilities()


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("H RX(1,2)", 1, 3, "RX takes 1 angle(s), not 2"),
        ("RX(pie)", 1, 1, "'pie' is not known"),
        ("RX(1/0)", 1, 1, "no finite value"),
        ("X\nC>5", 2, 1, "needs a gate or a swap on wire 5"),
        ("C>1\nM", 1, 1, "needs a gate or a swap on wire 1"),
        ("SWAP>1\nX", 1, 1, "needs SWAP>0 on the other wire"),
        ("SWAP\nSWAP", 1, 1, "names the wire of the other"),
        ("bits: a[2]\nH M", 2, 3, "no bit or register 'c[0]'"),
        ("bits: a[2] a\nH", 1, 12, "not a new register"),
        ("X?c=2", 1, 1, "can never hold"),
        ("M\nX?c=1", 2, 1, "both measures into a bit and uses it"),
    ],
)
def test_bad_notation_names_its_line_and_column(text, line, column, cause):
    with pytest.raises(NotationError, match=f"^line {line}, column {column}: .*{re.escape(cause)}"):
        Circuit.parse(text)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda circuit: circuit.sample(0), "shots must be"),
        (lambda circuit: circuit.sample(1, seed=-1), "seed must be"),
        (lambda circuit: circuit.sample(1, order="big"), "'declared' or 'qiskit'"),
        (lambda _: Circuit.from_qasm(b"qreg q[1];"), "must be text"),
        (lambda _: Circuit.from_qasm(" " * 1_000_001), "at most 1,000,000 characters"),
        (lambda _: Circuit.load(None), "must be text or a Path"),
    ],
)
def test_bad_arguments_name_the_cause(call, cause):
    with pytest.raises(CircuitError, match=cause):
        call(Circuit.parse("H"))
