import json
import re
from urllib.parse import quote

import numpy as np
import pytest
from qiskit.circuit import library
from qiskit.quantum_info import Operator, Statevector

from engine.circuit import Circuit, CircuitError
from tests.engine.circuit.oracle import same, unitary_circuit

QUIRK = "https://algassert.com/quirk#circuit="
X, Y, Z, H = (Operator(getattr(library, f"{name}Gate")()) for name in "XYZH")
BELL = '{"cols":[["H"],["•","X"],["Chance2"],["Bloch","…"]]}'


def read(*columns, **more):
    return Circuit.from_quirk_url(QUIRK + json.dumps({"cols": columns, **more}))


def matrix(circuit):
    product = np.eye(2**circuit.wires)
    for column in range(circuit.depth):
        product = circuit.operator(column) @ product
    return product


def where(state, gate):
    """The gate on wire 1, where wire 0 is in the state."""
    chosen = Statevector.from_label(state).to_operator().data
    return np.kron(gate.data, chosen) + np.kron(np.eye(2), np.eye(2) - chosen)


@pytest.mark.parametrize(
    "link",
    [
        QUIRK + BELL,
        QUIRK + quote(BELL),
        QUIRK + quote(BELL, safe="{}[]:,"),
        QUIRK + quote(quote(BELL)),
        f" <{QUIRK}{quote(BELL)[:20]}\r\n{quote(BELL)[20:]}>\n",
        BELL,
    ],
)
def test_a_link_is_read_however_it_was_passed_on(link):
    assert Circuit.from_quirk_url(link) == Circuit.parse("H Cv\n. X")


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (["X^½"], X.power(0.5)),
        (["Y^-¼"], Y.power(0.25).adjoint()),
        (["X^⅓"], X.power(1 / 3)),
        (["Z^⅟₁₆"], Z.power(1 / 16)),
        ([{"id": "Y^ft", "arg": "⅔"}], Y.power(2 / 3)),
        ([{"id": "Z^ft", "arg": "1/√2"}], Z.power(0.5**0.5)),
        ([{"id": "Rxft", "arg": "2 pi/3"}], library.RXGate(2 * np.pi / 3)),
        ([{"id": "Ryft", "arg": "2acos(sqrt(1/3))"}], library.RYGate(2 * np.arccos(3**-0.5))),
        ([{"id": "Rzft", "arg": "-1.5e-1(2+e)"}], library.RZGate(-0.15 * (2 + np.e))),
        (["•", "√i"], np.diag([1, 1j**0.5] * 2)),
        (["◦", "H"], where("0", H)),
        (["⊕", "Y"], where("+", Y)),
        (["⊖", "Y"], where("-", Y)),
        (["⊗", "Z"], where("r", Z)),
        (["(/)", "Z"], where("l", Z)),
        (["•", "X", "H"], np.kron(H.tensor(X), np.diag([0, 1])) + np.diag([1, 0] * 4)),
        (["•", "Swap", "Swap"], library.CSwapGate()),
        (["•", "◦", "X"], library.CCXGate(ctrl_state=1)),
        (["QFT3"], library.QFTGate(3)),
        (["QFT†2"], library.QFTGate(2).inverse()),
        (["inc3"], np.roll(np.eye(8), 1, axis=0)),
        (["dec2"], np.roll(np.eye(4), -1, axis=0)),
        (["rev3"], library.PermutationGate([2, 1, 0])),
    ],
    ids=lambda value: str(value) if isinstance(value, list) else "",
)
def test_a_column_is_the_matrix_that_its_cells_name(column, expected):
    same(matrix(read(column)), Operator(expected).data)


def test_custom_gates_nest_and_take_controls():
    gates = [
        {"id": "~m", "matrix": "{{1,0,0,0},{0,0,0,-i},{0,√½,½+½i,0},{0,-0.5+0.5i,√½,0}}"},
        {"id": "~c", "name": "both", "circuit": {"cols": [["~m"], [1, "H"]]}},
        {"id": "~unused", "matrix": "{{1,1},{1,1}}"},
    ]
    root = 0.5**0.5
    inner = [[1, 0, 0, 0], [0, 0, 0, -1j], [0, root, 0.5 + 0.5j, 0], [0, -0.5 + 0.5j, root, 0]]
    both = np.kron(H, np.eye(2)) @ inner
    expected = np.kron(both, np.diag([0, 1])) + np.diag([1, 0] * 4)
    same(matrix(read(["•", "~c"], gates=gates)), expected)
    rounded = [{"id": "~h", "matrix": "{{0.707,0.707},{0.707,-0.707}}"}]
    same(matrix(read(["~h"], gates=rounded)), H.data)


def test_wires_start_as_init_says():
    circuit = read(init=[0, 1, "+", "-", "i", "-i"])
    same(circuit.statevector(), Statevector.from_label("lr-+10").data)


def test_teleportation_with_measured_wires_as_controls():
    circuit = read(
        [{"id": "Ryft", "arg": "2 asin(0.6)"}, "H"],
        [1, "•", "X"],
        ["•", "X"],
        ["H"],
        ["Measure", "Measure"],
        [1, "•", "X"],
        ["•", 1, "Z"],
    )
    assert circuit.probabilities([2]) == {"0": 0.64, "1": 0.36}
    assert list(circuit.sample(200, seed=1)) == ["00", "01", "10", "11"]


@pytest.mark.parametrize("seed", range(4))
def test_a_link_that_we_write_reads_back_with_its_phase(seed):
    theirs = unitary_circuit(seed)
    link = Circuit.from_qiskit(theirs).to_quirk_url()
    same(Circuit.from_quirk_url(link).statevector(), Statevector(theirs).data)


def test_a_condition_becomes_a_control_on_the_measured_wire():
    circuit = Circuit.parse("H M>c[1] .\nH RESET X?c[1]=0")
    again = Circuit.from_quirk_url(circuit.to_quirk_url())
    assert again.probabilities() == {"00": 0.0, "01": 0.5, "10": 0.5, "11": 0.0}
    with pytest.raises(CircuitError, match="column 1, wire 0: it acts on a wire that was measured"):
        Circuit.parse("M H").to_quirk_url()


DOUBLING = [{"id": "~0", "circuit": {"cols": [["X"]]}}]
DOUBLING += [{"id": f"~{i + 1}", "circuit": {"cols": [[f"~{i}"]] * 2}} for i in range(40)]


@pytest.mark.parametrize(
    ("column", "gates", "cause"),
    [
        ([1, "X^t"], [], "Column 1, wire 1, 'X^t': it changes with time"),
        ([{"id": "Rxft", "arg": "pi t"}], [], "'Rxft': its formula changes with time"),
        (["|0⟩⟨0|"], [], "'|0⟩⟨0|': it is not a gate that can be run"),
        (["+=A2"], [], "'+=A2'"),
        ([{"id": "Rxft", "arg": "-2^2"}], [], "ambiguous"),
        (["Swap"], [], "two ends of a swap"),
        (["QFT2", "X"], [], "under a taller gate"),
        (["•", "Measure"], [], "'Measure': a measurement or a reset cannot have a control"),
        ([1] * 16 + ["X"], [], "17 wires"),
        (["~m"], [{"id": "~m", "matrix": "{{1,0},{0,0}}"}], "'~m': its matrix is not unitary"),
        (["~c"], [{"id": "~c", "circuit": {"cols": [["~c"]]}}], "levels of nesting"),
        (["~40"], DOUBLING, "the limit is 100,000"),
    ],
)
def test_what_cannot_be_run_is_refused_by_name(column, gates, cause):
    with pytest.raises(CircuitError, match=re.escape(cause)):
        read(["H"], column, gates=gates)


@pytest.mark.parametrize(
    ("link", "cause"),
    [(QUIRK[:-9], "no '#circuit='"), (QUIRK + BELL[:-3], "cut short"), (QUIRK + "[]", "'cols'")],
)
def test_a_broken_link_says_so(link, cause):
    with pytest.raises(CircuitError, match=cause):
        Circuit.from_quirk_url(link)
