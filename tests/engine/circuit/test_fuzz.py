"""Damaged text is either refused with a cause, or gives a circuit that works."""

import random
import re

import pytest

from engine.circuit import Circuit, CircuitError, NotationError

SAMPLES = {
    "qasm2": """OPENQASM 2.0; include "qelib1.inc"; // comment
        gate g(a,b) p,r { u3(a/2,-b^2,sin(pi)) p; cx p,r; barrier p; } opaque o(t) p;
        qreg q[2]; qreg r[2]; creg c[2]; h q; g(0.5,1e-3) q,r; cswap q[0],r[0],r[1];
        measure q -> c; if(c==2) rz(pi*0.25) r[1]; reset q[0];""",
    "qasm3": """OPENQASM 3.0; qubit[3] q; qubit a; bit[2] c; bit d; /* comment */
        gate g(t) p { gphase(t); ry(t**2) p; } negctrl(2) @ inv @ g(1.0/3) a, q[0], q[1];
        for int i in [0:2:4] { pow(0.5) @ rx(i) a; } c[0] = measure a; delay[5ns] a;
        if (c[0] ^ d && !(c < 2) || c[1] == true) { x q; } else box { reset q[2]; }
        switch (c) { case 0, 1 { h a; } default { z a; } }""",
    "quirk": """https://algassert.com/quirk#circuit={"cols":[["H",{"id":"Rxft","arg":"2 pi/√3"}],
        ["•","~c"],["Swap","⊖","Swap"],["QFT2",1,"Z^-⅟₁₆"],["Measure","Chance2"],["◦",1,"Y^½"]],
        "gates":[{"id":"~m","matrix":"{{√½,-√½i},{0.5-½i,½+½i}}"},
        {"id":"~c","circuit":{"cols":[["~m","X"]]}}],"init":[1,"+"]}""",
    "notation": """bits: c[2] d
        H  RX(pi / 3) C>2 SWAP>2 M>c[0] RESET    Cv
        S† U(1,2,-3)  A>2 C>0    .      X?c[0]=1 Y?d=0?c=2
        SX P(2^0.5)   X   SWAP>0 M>d    .        .""",
}
READERS = {"qasm": Circuit.from_qasm, "quir": Circuit.from_quirk_url, "nota": Circuit.parse}
ODD = ["0", "-1", "17", "9" * 30, "9" * 5000, "1e999", "null", "[]", "{}", "$1", "²", "\0", "\n"]


def damaged(text, chance):
    words = re.findall(r"\w+|\s+|.", text)
    for _ in range(chance.choice([1, 1, 2, 3])):
        place = chance.randrange(len(words))
        new = chance.choice([[], [chance.choice(words)], [chance.choice(ODD)], [words[place]] * 2])
        words[place : place + chance.choice([0, 1, 1, 3])] = new
    return "".join(words)


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_text(kind, rounds=400):
    chance, read, accepted = random.Random(kind), READERS[kind[:4]], 0
    read(SAMPLES[kind])
    for _ in range(rounds):
        text = damaged(SAMPLES[kind], chance)
        try:
            circuit = read(text)
        except CircuitError as error:
            if kind != "quirk":
                assert isinstance(error, NotationError), text
                assert 1 <= error.line <= text.count("\n") + 1, text
            continue
        accepted += 1
        assert Circuit.parse(str(circuit)) == circuit, text
        assert sum(circuit.probabilities([0]).values()) == pytest.approx(1), text
    assert 0 < accepted < rounds
