from xml.etree import ElementTree

import numpy as np

from engine.circuit import Circuit, Gate


def parts(circuit, tag):
    return list(ElementTree.fromstring(circuit._repr_svg_()).iterfind(f".//{{*}}{tag}"))


def test_gates_measurements_and_conditions_lie_on_their_wires_in_order():
    circuit = Circuit.parse("bits: z\nH M>z .\n. . RX(pi/2)?z=1")
    found = {it.text: (float(it.get("x")), float(it.get("y"))) for it in parts(circuit, "text")}
    h, measure, turn = (found[name] for name in ("H", "M → z[0]", "RX(pi/2)"))
    assert h[0] < measure[0] < turn[0] == found["if z=1"][0]
    assert h[1] == measure[1] == found["0 |0⟩"][1] < turn[1] == found["1 |0⟩"][1]


def test_a_controls_line_crosses_no_other_gate():
    circuit = Circuit.parse("C>2\nH\nZ")
    [dot], texts = parts(circuit, "circle"), {it.text: it.get("x") for it in parts(circuit, "text")}
    assert dot.get("cx") == texts["Z"] != texts["H"]


def test_names_stay_text_and_a_long_circuit_says_what_it_leaves_out():
    odd = Gate("V", np.eye(2))
    object.__setattr__(odd, "name", "<&>")
    assert "<&>" in [it.text for it in parts(Circuit(1, {(0, 0): odd}), "text")]
    assert parts(Circuit.parse("H " * 130), "text")[-1].text == "… 30 more columns"
