import re

import numpy as np
import pytest
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister, qasm2, qasm3, transpile
from qiskit.circuit.classical import expr
from qiskit.quantum_info import Statevector

from engine import FileError
from engine.circuit import Circuit, CircuitError, NotationError
from tests.engine.circuit.oracle import (
    chances,
    measuring_circuit,
    same,
    same_but_for_phase,
    same_distribution,
    scrambled,
    unitary_circuit,
)

HEAD = 'OPENQASM 2.0;\ninclude "qelib1.inc";\n'
BELL = HEAD + "qreg q[2];\nh q[0];\ncx q[0],q[1];\n"


def legacy(text):
    return qasm2.loads(text, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)


@pytest.mark.parametrize("gate", qasm2.LEGACY_CUSTOM_INSTRUCTIONS, ids=lambda gate: gate.name)
def test_every_gate_that_qiskit_knows_has_its_phase(gate):
    random = np.random.default_rng(0)
    angles = [2] if gate.name in ("u0", "delay") else random.uniform(-7, 7, gate.num_params)
    wires = ",".join(f"q[{wire}]" for wire in [4, 0, 3, 1, 2][: gate.num_qubits])
    text = qasm2.dumps(scrambled(5, random)) + "opaque delay(t) q;"
    text += f"{gate.name}({','.join(map(str, angles))}) {wires};"
    same(Circuit.from_qasm(text).statevector(), Statevector(legacy(text)).data)


@pytest.mark.parametrize(
    "body",
    [
        "qreg a[2]; qreg in[2]; qreg b[1]; h a; ry(1) b; cx a,in; crz(2) b[0],in; barrier a,b;",
        "qreg q[1]; h q; rz(-2^2*pi/3+2^-1) q; U(2^3^0.5,1e-1,.5) q; rx(ln(2)/sqrt(3)-cos(1)) q;",
        "gate f(aa,aA) p,r {rx(aa-aA) p; barrier p; CX p,r;} "
        "gate g(e) r,p {f(e*2,-e) p,r; f(1,e) r,p;}"
        "gate nothing() a {} opaque unused(x) a,b; qreg q[2]; g(0.3) q[1],q[0]; nothing q;",
        "gate ctrl a {h a;} gate box a {t a;} qreg bit[1]; creg input[1]; ctrl bit; box bit;",
        "qreg none[0]; qreg q[1]; h none;; h q; // h q;",
    ],
)
def test_version_2_means_what_it_does_in_qiskit(body):
    same(Circuit.from_qasm(HEAD + body).statevector(), Statevector(legacy(HEAD + body)).data)


def test_a_file_may_give_a_built_in_name_its_own_meaning():
    assert Circuit.from_qasm("gate swap a {x a;} qreg h[1]; swap h; h h;") == Circuit.parse("X H")


def test_modifiers_mean_what_they_do_in_qiskit():
    text = qasm3.dumps(scrambled(4, np.random.default_rng(0)))
    text += """
        gate pair(θ) a, b { gphase(θ/3); rx(θ) a; /* both */ cx a, b; u2(1, θ) b; }
        negctrl @ ctrl @ pair(π/5) q[3], q[0], q[2], q[1];
        inv @ pair(pi*-3/4 + 1.0/2) q[1], q[3];
        ctrl(2) @ inv @ sx q[0], q[1], q[2];
        pow(-2) @ pair(τ/7) q[0], q[1];
        pow(0.5) @ y q[2];
        negctrl @ gphase(0.7) q[1];
        gphase(0.2);
    """
    same(Circuit.from_qasm(text).statevector(), Statevector(qasm3.loads(text)).data)


@pytest.mark.parametrize("seed", range(6))
def test_what_qiskit_writes_is_read_and_what_we_write_it_reads(seed):
    theirs = unitary_circuit(seed, gates=8)
    expected, ours = Statevector(theirs).data, Circuit.from_qiskit(theirs)
    for text in qasm2.dumps(theirs), qasm3.dumps(theirs), ours.to_qasm(2), ours.to_qasm(3):
        same_but_for_phase(Circuit.from_qasm(text).statevector(), expected)
    same_but_for_phase(Statevector(qasm2.loads(ours.to_qasm(2), strict=True)).data, expected)
    same(Statevector(qasm3.loads(ours.to_qasm(3))).data, expected)


@pytest.mark.parametrize("seed", range(5))
def test_measurements_resets_and_conditions_go_both_ways(seed):
    theirs = measuring_circuit(seed)
    expected, ours = chances(theirs), Circuit.from_qasm(qasm3.dumps(theirs))
    same_distribution(ours, expected)
    for again in qasm2.loads(ours.to_qasm(2), strict=True), qasm3.loads(ours.to_qasm(3)):
        found = chances(again)
        same([found[key] for key in expected], list(expected.values()))
    theirs = measuring_circuit(seed, whole_registers=True)
    same_distribution(Circuit.from_qasm(qasm2.dumps(theirs)), chances(theirs))


def test_many_controls_are_spelt_out_for_version_2():
    theirs = scrambled(7, np.random.default_rng(1))
    theirs.mcx([6, 0, 1, 2, 4, 5], 3, ctrl_state=0b101101)
    text = Circuit.from_qiskit(theirs).to_qasm(2)
    same_but_for_phase(Statevector(qasm2.loads(text, strict=True)).data, Statevector(theirs).data)


@pytest.mark.parametrize(
    ("make", "holds"),
    [
        (lambda c: (c, 5), lambda n: n == 5),
        (lambda c: (c[1], 0), lambda n: not n & 2),
        (lambda c: expr.not_equal(c, 2), lambda n: n != 2),
        (lambda c: expr.less(c, 5), lambda n: n < 5),
        (lambda c: expr.less_equal(c, 7), lambda n: True),
        (lambda c: expr.greater(c, 2), lambda n: n > 2),
        (lambda c: expr.greater_equal(c, 6), lambda n: n >= 6),
        (lambda c: expr.logic_and(c[0], expr.logic_not(c[2])), lambda n: n & 5 == 1),
        (lambda c: expr.logic_or(c[0], expr.equal(c, 6)), lambda n: n & 1 or n == 6),
        (lambda c: expr.bit_xor(expr.bit_xor(c[0], c[1]), c[2]), lambda n: n.bit_count() % 2),
    ],
)
def test_an_if_and_its_else_divide_every_value_between_them(make, holds):

    theirs = QuantumCircuit(QuantumRegister(5), tested := ClassicalRegister(3))
    theirs.h(range(3))
    theirs.measure(range(3), range(3))
    with theirs.if_test(make(tested)) as otherwise:
        theirs.x(3)
    with otherwise:
        theirs.x(4)
    expected = {f"{n:03b}"[::-1] + ("10" if holds(n) else "01"): 0.125 for n in range(8)}
    for ours in Circuit.from_qasm(qasm3.dumps(theirs)), Circuit.from_qiskit(theirs):
        assert {key: p for key, p in ours.probabilities().items() if p} == expected


def test_a_switch_runs_one_arm():
    theirs = QuantumCircuit(4, 2)
    theirs.h([0, 1])
    theirs.measure([0, 1], [0, 1])
    with theirs.switch(theirs.cregs[0]) as case:
        with case(1, 2):
            theirs.x(2)
        with case(3):
            theirs.x([2, 3])
        with case(case.DEFAULT):
            theirs.x(3)
    for ours in Circuit.from_qasm(qasm3.dumps(theirs)), Circuit.from_qiskit(theirs):
        found = [key for key, chance in ours.probabilities().items() if chance]
        assert found == ["0001", "0110", "1010", "1111"]


def test_loops_boxes_delays_and_the_wires_of_a_device():
    theirs = QuantumCircuit(2)
    with theirs.for_loop(range(7, 0, -3)) as turn:
        theirs.rx(turn, 0)
    with theirs.for_loop([2, 5]), theirs.box():
        theirs.t(1)
    theirs.delay(10, 0)
    expected = Circuit.parse("RX(7) RX(4) RX(1)\nT T .")
    assert Circuit.from_qasm(qasm3.dumps(theirs)) == Circuit.from_qiskit(theirs) == expected
    placed = transpile(legacy(BELL), coupling_map=[[0, 1], [1, 2]], initial_layout=[1, 2])
    assert "$2" in (text := qasm3.dumps(placed))
    assert Circuit.from_qasm(text).probabilities()["011"] == 0.5


def test_registers_get_names_that_every_reader_allows():
    circuit = Circuit.parse("bits: q[1] Out[1] größe[1] h[1] if[1]\nX M>q M>if")
    for again in qasm2.loads(circuit.to_qasm(2), strict=True), qasm3.loads(circuit.to_qasm(3)):
        assert chances(again) == {"10001": pytest.approx(1)}


def test_version_2_refuses_a_condition_on_two_registers():
    with pytest.raises(CircuitError, match="version=3"):
        Circuit.parse("bits: a b\nX?a=1?b=0").to_qasm(2)


DOUBLING = "gate g0 a {}\n" + "".join(f"gate g{i + 1} a {{g{i} a; g{i} a;}}\n" for i in range(60))
CHAIN = "gate g0 a {x a;}\n" + "".join(f"gate g{i + 1} a {{g{i} a;}}\n" for i in range(99))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("h q[0];\nmeasure r[0] -> c[0];", 2, "'r' is not declared as a quantum register"),
        ("measure q[0] -> d[0];", 1, "'d' is not declared as a classical register"),
        ("\nhadamard q[0];", 2, "'hadamard' is not defined"),
        ("gate g a {\ng a; }", 2, "'g' is not defined"),
        ("gate g a { h q; }", 1, "'q' is not declared as a wire of this gate"),
        ("gate g a { measure a -> c[0]; }", 1, "'measure' cannot stand here"),
        ("gate g a {}\ngate g a {}", 2, "defined twice"),
        ("opaque magic a;\ngate g a { magic a; }\ng q[0];", 3, "'magic' is opaque"),
        ("h q[0]\n\nh q[1];", 1, "expected ',' or ';', but found 'h'"),
        ("h q[2];", 1, "q[2] is past the end"),
        ("cx q[0], q;", 1, "same wire twice"),
        ("cx q[0];", 1, "'cx' takes 2 wire(s), not 1"),
        ("rx q[0];", 1, "'rx' takes 1 angle(s), not 0"),
        ("rx(0,5) q[0];", 1, "'rx' takes 1 angle(s), not 2"),
        ("rx(theta) q[0];", 1, "'theta' is not a number"),
        ("gate g(t) a { rx(1/t) a; }\ng(0) q[0];", 2, "no finite value"),
        ("qreg r[3];\ncx q, r;", 2, "differ in size"),
        ("measure q -> c[0];", 1, "2 wire(s) into 1 bit(s)"),
        ("creg q[1];", 1, "'q' is declared twice"),
        ('include "mine.inc";', 1, "'mine.inc' cannot be included"),
        ("h q;\n/* h q;", 2, "never closed"),
        ("qubit r;\nrx(2^3) r;", 2, "^ is not a power"),
        ("qubit r;\nrx(1/2) r;", 2, "1/2 rounds down"),
        ("qubit r;\nrx(pi - 3*(1+2)/2**2) r;", 2, "1/2 rounds down"),
        ("while (c == 0) { h q; }", 1, "'while'"),
        ("input float[64] t;", 1, "'input'"),
        ("pow(0.5) @ swap q[0], q[1];", 1, "'pow' with a fraction"),
        (
            "\nif (c[0]) {\nc[0] = measure q[0];\nx q[1]; }",
            2,
            "after measuring a bit that it tests",
        ),
        ("\nqreg r[15];", 2, "17 wires, and the limit is 16"),
        ("creg d[99999999999999999999];", 1, "classical bits, and the limit is 1,024"),
        (DOUBLING + "g60 q[0];", 18, "the limit is 100,000"),
        ("for int i in [0:999] { for int j in [0:999] { h q; } }", 1, "the limit is 100,000"),
        ("pow(1e12) @ x q[0];", 1, "the limit is 100,000"),
        (CHAIN, 65, "65 levels of nesting"),
        ("if (c == 0) " * 999 + "x q;", 1, "65 levels of nesting"),
        ("rx(" + "(" * 99 + "1" + ")" * 99 + ") q;", 1, "nested deeper"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_refusal_names_its_line_and_cause(text, line, cause):
    with pytest.raises(NotationError, match=re.escape(cause)) as caught:
        Circuit.from_qasm("qreg q[2]; creg c[2]; " + text)
    assert caught.value.line == line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        BELL.replace("\n", "\r\n").replace(" ", "\u00a0"),
        "// https://algassert.com/quirk#circuit={}\r" + BELL.removeprefix(HEAD),
        "H Cv\n. X\n",
        '\nhttps://algassert.com/quirk#circuit={"cols":[["H"],["•","X"]]}\n',
    ],
)
def test_a_file_loads_whatever_its_format_and_however_it_was_saved(text, encoding, tmp_path):
    (path := tmp_path / "bell.txt").write_bytes(text.encode(encoding))
    assert Circuit.load(path) == Circuit.load(str(path)) == Circuit.parse("H Cv\n. X")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BELL + "oops q;", "bad.qasm:6: the gate 'oops'"),
        ("", "bad.qasm:1: there are no wires"),
        ('\n{"cols":[["X^t"]]}', "bad.qasm:2: Column 0, wire 0, 'X^t'"),
        (None, "bad.qasm: cannot be read"),
    ],
)
def test_a_faulty_file_is_named_with_its_line(text, message, tmp_path):
    if text is not None:
        (tmp_path / "bad.qasm").write_text(text)
    with pytest.raises(FileError, match=re.escape(message)):
        Circuit.load(tmp_path / "bad.qasm")
