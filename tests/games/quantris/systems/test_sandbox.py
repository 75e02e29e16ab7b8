import numpy as np
import pytest

from engine import CommandError
from games.quantris import Circuit
from games.quantris.model.components import State
from games.quantris.model.rules import Workbench
from tests.games.quantris.setups import press, where


def circuit(world):
    return world.resource(State).stack.circuit


@pytest.fixture
def bell(sandbox):
    sandbox.press("wires", count=2)
    sandbox.press("drop")
    sandbox.press("shape", name="pair")
    sandbox.press("drop")
    return sandbox


def test_nothing_falls_and_full_columns_stay(bell):
    before = where(bell)
    bell.advance(300)
    assert (where(bell), circuit(bell)) == (before, Circuit.parse("H Cv\n. X"))


def test_gates_are_typed_onto_the_piece(sandbox):
    sandbox.press("shape", name="T")
    for name in "HST":
        sandbox.press("gate", name=name)
    press(sandbox, "control drop")
    assert circuit(sandbox) == Circuit.parse("H .\nA^ T\nS .\n. .")


def test_undo_brings_back_wires_and_an_emptied_board(bell):
    whole = circuit(bell)
    bell.press("wires", count=1)
    assert circuit(bell) == Circuit.parse("H")
    bell.press("wipe")
    assert circuit(bell) == Circuit.parse(".")
    press(bell, "undo undo")
    assert circuit(bell) == whole
    press(bell, "undo undo undo undo")
    assert circuit(bell) == Circuit.parse(".\n.\n.\n.")


def test_shots_scatter_as_a_binomial_and_go_stale(sandbox):
    for name in "HTH":
        sandbox.press("gate", name=name)
        sandbox.press("drop")
    chance, ones = np.sin(np.pi / 8) ** 2, []
    for _ in range(300):
        sandbox.press("sample")
        counts = sandbox.resource(Workbench).counts
        assert counts[0b00] + counts[0b10] == 1000
        ones.append(counts[0b10])
    spread = (1000 * chance * (1 - chance)) ** 0.5
    assert np.mean(ones) == pytest.approx(1000 * chance, abs=4 * spread / 300**0.5)
    assert np.std(ones) == pytest.approx(spread, rel=0.15)
    sandbox.press("drop")
    assert sandbox.resource(Workbench).counts is None


@pytest.mark.parametrize(
    ("action", "args", "cause"),
    [
        ("wires", {"count": 17}, "1 to 16 wires"),
        ("wires", {}, "1 to 16 wires"),
        ("shape", {"name": "I"}, "needs more wires"),
        ("shape", {"name": "piar"}, "Did you mean 'pair'"),
        ("gate", {"name": 3}, "no gate 3"),
    ],
)
def test_a_refused_edit_changes_nothing(bell, action, args, cause):
    before = (circuit(bell), where(bell), list(bell.log))
    with pytest.raises(CommandError, match=cause):
        bell.press(action, **args)
    assert (circuit(bell), where(bell), bell.log) == before
