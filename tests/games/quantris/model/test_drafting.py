"""Edits, against the notation of what they should make."""

import random

import pytest

from engine.circuit import Circuit, CircuitError
from engine.circuit.gates import H, X, Z
from engine.circuit.operations import Act, Condition
from games.quantris.model import drafting
from games.quantris.model.drafting import Dot, Site


def parse(text):
    return Circuit.parse(text.replace("/", "\n")).schedule


@pytest.mark.parametrize(
    ("before", "site", "tool", "after"),
    [
        ("./.", Site(0, 0), Dot(1), "Cv/X"),
        ("./.", Site(0, 1), Dot(0), "X/A^"),
        ("./././H", Site(0, 0), Dot(1), "C>3/././H"),
        ("Cv/X", Site(0, 1), Z, "Cv/Z"),
        ("Cv/X", Site(0, 0), Dot(0), "Av/X"),
        ("C>2/./X", Site(0, 1), H, "C>2 ./. H/X ."),
        ("X Z", Site(1, 0, True), H, "X H Z"),
        ("./.", Site(0, 1), Act.SWAP, "SWAP>1/SWAP>0"),
        ("H/.", Site(1, 1), Act.MEASURE, "H ./. M"),
        ("M", Site(1, 0), Act.MEASURE, "bits: c[2]/M M>c[1]"),
    ],
)
def test_adding(before, site, tool, after):
    assert drafting.add(parse(before), site, tool)[0] == parse(after)


@pytest.mark.parametrize(
    ("start", "end", "after"),
    [
        (Site(0, 1), Site(0, 2), "C>2/./X"),
        (Site(0, 1), Site(0, 0), "X/C^/."),
        (Site(0, 0), Site(1, 1), ". ./. Cv/. X"),
    ],
)
def test_moving(start, end, after):
    assert drafting.move(parse("Cv/X/."), start, end)[0] == parse(after)


def test_removing():
    circuit = parse("H Cv/. X/Z .")
    assert drafting.remove(circuit, Site(1, 0)) == parse("H ./. X/Z .")
    assert drafting.remove(circuit, Site(1, 1)) == parse("H/./Z")
    assert drafting.remove_wire(circuit, 0) == parse("./Z")
    assert drafting.add_wire(circuit, 0) == parse("H C>2/. ./. X/Z .")
    with pytest.raises(CircuitError, match="1 to 16"):
        drafting.remove_wire(parse("H"), 0)


def test_a_condition_on_a_bit_of_its_own_column_moves_the_gate_after_the_meter():
    circuit, site = parse("M/X"), Site(0, 1)
    gate = drafting.operation_at(circuit, site)._replace(condition=Condition(1, 1))
    assert drafting.change(circuit, site, gate) == (parse("M ./. X?c[0]=1"), Site(1, 1))


def test_tidying_for_the_eye_keeps_the_circuit():
    assert drafting.untangled(parse("C>2/H/X")) == parse(". C>2/H ./. X")
    assert drafting.measuring_last(parse("M . ./H H M")) == parse(". . M/H H M")
    assert drafting.measuring_last(parse("M H/H .")) == parse("M H/H .")


def test_any_edits_leave_a_circuit_that_its_draft_gives_back():
    luck, circuit = random.Random(1), parse("./././.")
    for _ in range(150):
        sites = [Site(luck.randrange(5), luck.randrange(4), luck.random() < 0.1) for _ in "ab"]
        tool = luck.choice([H, X, Dot(0), Dot(1), Act.SWAP, Act.MEASURE, Act.RESET])
        if drafting.operation_at(circuit, sites[0]) and luck.random() < 0.7:
            moved = drafting.move(circuit, *sites)[0]
            circuit = luck.choice([moved, drafting.remove(circuit, sites[0])])
        elif not (isinstance(tool, Dot) and drafting.operation_at(circuit, sites[0])):
            circuit = drafting.add(circuit, sites[0], tool)[0]
        assert Circuit.parse(str(Circuit.of(circuit))).schedule == circuit
