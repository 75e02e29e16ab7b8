import pickle

import numpy as np
import pytest

from engine.circuit import Circuit, CircuitError, Control, Gate, NotationError
from engine.circuit.gates import X

BELL = """
    H Cv
    . X
"""


def test_bell_pair():
    bell = Circuit.parse(BELL)
    assert bell.probabilities([0, 1]) == {"00": 0.5, "01": 0.0, "10": 0.0, "11": 0.5}
    np.testing.assert_allclose(bell.statevector(), [0.5**0.5, 0, 0, 0.5**0.5])
    assert bell.to_qasm().endswith("qreg q[2];\nh q[0];\ncx q[0],q[1];\n")


def test_wire_0_is_the_lowest_bit_and_outcomes_follow_the_order_asked():
    circuit = Circuit.parse("X\n.\n.")
    assert circuit.statevector()[1] == 1
    assert circuit.probabilities([0, 2])["10"] == circuit.probabilities([2, 0])["01"] == 1


def test_sixteen_wires_make_a_ghz_state():
    rows = [["."] * 16 for _ in range(16)]
    rows[0][0] = "H"
    for wire in range(15):
        rows[wire][wire + 1], rows[wire + 1][wire + 1] = "Cv", "X"
    circuit = Circuit.parse("\n".join(map(" ".join, rows)))
    expected = np.zeros(2**16)
    expected[[0, -1]] = 0.5**0.5
    np.testing.assert_allclose(circuit.statevector(), expected, atol=1e-12)
    with pytest.raises(CircuitError, match="at most 12 wires"):
        circuit.operator(0)


@pytest.mark.parametrize(
    "text", ["h cV\r\n.\tx", "\ufeffH\u00a0Cv .\n\n. X .\n\n", str(Circuit.parse(BELL))]
)
def test_spacing_case_and_line_ends_do_not_matter(text):
    assert {Circuit.parse(text)} == {Circuit.parse(BELL)}


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("H X\nH  Q", 2, 4, "'Q' is not a gate"),
        ("\n  H C\n  . X", 2, 5, "'C' is not a gate"),
        ("H Cv\nX .", 1, 3, "gate directly below"),
        ("C^\nX", 1, 1, "gate directly above"),
        ("Cv\nCv\nX", 1, 1, "gate directly below"),
        ("H X\nH", 2, 2, "2 cells and this one 1"),
        ("H\nH X", 2, 3, "1 cells and this one 2"),
        (" \n", 1, 1, "no wires"),
        ("H\n" * 17, 17, 1, "at most 16 wires"),
    ],
)
def test_bad_notation_names_its_line_and_column(text, line, column, cause):
    with pytest.raises(NotationError, match=f"^line {line}, column {column}: .*{cause}") as caught:
        Circuit.parse(text)
    assert pickle.loads(pickle.dumps(caught.value)).line == line


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda bell: bell.probabilities([2]), "from 0 to 1, not 2"),
        (lambda bell: bell.probabilities([-1]), "from 0 to 1, not -1"),
        (lambda bell: bell.probabilities([0, 0]), "only once"),
        (lambda bell: bell.probabilities([]), "at least one"),
        (lambda bell: bell.probabilities(0), "as a list"),
        (lambda bell: bell.statevector(3), "from 0 to 2"),
        (lambda bell: bell.to_qasm(4), "from 2 to 3"),
        (lambda _: Circuit.parse(None), "must be text"),
        (lambda _: Gate("V", [[1, 1], [0, 1]]), "not unitary"),
        (lambda _: Gate("V", [[np.nan, 0], [0, 1]]), "not unitary"),
        (lambda _: Gate("V", [1, 0]), "2 × 2"),
        (lambda _: Gate("cv", np.eye(2)), "name"),
        (lambda _: Gate("a; x", np.eye(2)), "name"),
    ],
)
def test_bad_arguments_name_the_cause(call, cause):
    with pytest.raises(CircuitError, match=cause):
        call(Circuit.parse(BELL))


@pytest.mark.parametrize(("above", "below"), [(1, 1), (1, 0), (0, 1), (0, 0)])
def test_a_gate_on_a_board_can_have_a_control_on_each_side(above, below):
    grid = {(0, 1): Control(above, 1), (0, 2): X, (0, 3): Control(below, -1)}
    circuit = Circuit(5, grid)
    acts = [(i >> 1 & 1, i >> 3 & 1) == (above, below) for i in range(32)]
    expected = np.eye(32)[[i ^ 4 * flips for i, flips in enumerate(acts)]]
    typed = Circuit.parse(f".\n{'AC'[above]}v\nX\n{'AC'[below]}^\n.")
    assert circuit == typed == Circuit.parse(str(circuit))
    for each in (circuit, typed):
        np.testing.assert_array_equal(each.operator(0), expected)
