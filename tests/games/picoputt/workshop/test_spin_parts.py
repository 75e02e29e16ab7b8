"""Building puzzles with spin and magnetism."""

import math

import pytest
from pytest import approx

from engine import FileError
from games.picoputt import Round
from tests.support.mods import picoputt_mod

AHEAD = {"name": "ahead", "rect": [108, 0, 128, 76], "at_least": 0}
ASIDE = {"name": "aside", "rect": [0, 76, 128, 96], "at_least": 0}


def puzzle(bag, goals=(AHEAD, ASIDE), spin="0", mods=(), **more):
    ball = {"at": [26, 40], "sigma": 6, "momentum": [1.2, 0]} | ({"spin": spin} if spin else {})
    water = [{"rect": [10, 10, 200, 200], "outside": True, "rate": 1.2, "softness": 8}]
    level = {"format": 2, "size": [128, 96], "drag": 0, "workshop": {"seconds": 1.2}}
    things = {"ball": ball, "goal": list(goals), "bag": bag, "water": water}
    return Round(level | things | more, "cpu", mods=list(mods))


def test_a_ribbon_and_a_mirror_for_one_spin_win_only_in_the_right_order():
    bag = [{"part": "ribbon", "gate": "X"}, {"part": "mirror", "only": 1, "length": 70}]
    game = puzzle(bag, [AHEAD, ASIDE | {"at_least": 85}])
    game.place("mirror for 1", (80, 40), 45)
    game.place("X ribbon", (104, 40))
    assert game.run()["aside"] < 0.03 and not game.won
    game.move((104, 40), (48, 40))
    assert game.run()["ahead"] < 0.05 and game.won


@pytest.mark.parametrize(("angle", "share"), [(90, 0.0), (270, 1.0)])
def test_a_ribbon_laid_backwards_undoes_its_gate_and_a_goal_takes_one_spin(angle, share):
    # A quarter turn about y takes + to 1, and back to 0.
    goal = AHEAD | {"only": 0, "at_least": 85}
    game = puzzle([{"part": "ribbon", "gate": "RY(pi/2)", "name": "it"}], [goal], "+")
    game.place("it", (56, 40), angle)
    assert game.run()["ahead"] == approx(share, abs=0.04)
    assert game.won == bool(share)


@pytest.mark.parametrize("field", [-0.02, 0.02])
def test_a_magnet_kicks_the_wave_sideways_by_its_field_times_its_thickness(field):
    goal = {"rect": [108, 52, 128, 96], "at_least": 70}
    game = puzzle([{"part": "magnet", "setting": field, "thickness": 28}], [goal], "")
    game.place("magnet", (56, 40))
    game.advance(170)
    assert game.observe().momentum[1] == approx(-28 * field, rel=0.06)
    game.run()
    assert game.won == (field < 0)


def test_half_a_turn_of_flux_in_the_beam_leaves_a_dark_line_behind_it():
    line = {"name": "line", "rect": [106, 38, 128, 42], "at_least": 0, "at_most": 8}
    game = puzzle([{"part": "flux tube"}], [line, AHEAD | {"at_least": 50}], "")
    game.place("flux tube", (56, 72))
    bright = game.run()["line"]
    assert not game.won
    game.move((56, 72), (56, 40))
    assert game.run()["line"] < bright / 4 and game.won


@pytest.mark.parametrize("part", ["absorber", "detector"])
def test_a_part_for_one_spin_leaves_the_other(part):
    goals = [AHEAD | {"name": spin, "only": spin} for spin in "01"]
    game = puzzle([{"part": part, "only": 1, "name": "it"}], goals, "+")
    game.place("it", (64, 40))
    game.advance(170)
    # The detector's no is played first, and leaves spin 0.
    assert game.spin[2] == approx(1, abs=0.05)
    left = math.exp(-6) if part == "absorber" else 1
    assert game.run() == approx({"0": 0.5, "1": 0.5 * left}, abs=0.03)


@pytest.mark.parametrize(
    ("stock", "spin", "message"),
    [
        ({"part": "ribbon"}, "", "gate: needs a ball with a spin"),
        ({"part": "mirror", "only": 1}, "", "only: needs a ball with a spin"),
        ({"part": "ribbon", "gate": "CX"}, "0", "'CX' is not a gate"),
        ({"part": "mirror", "gate": "X"}, "0", "gate: means nothing to the part 'mirror'"),
        ({"part": "magnet", "only": 0}, "0", "only: means nothing to the part 'magnet'"),
        ({"part": "magnet", "setting": 2}, "", "should be from -1 to 1"),
    ],
)
def test_a_faulty_bag_names_the_cause(stock, spin, message):
    with pytest.raises(FileError, match=message):
        puzzle([stock], spin=spin)


def test_a_mods_gate_may_be_in_the_bag_and_its_part_wins_over_a_built_in_one(tmp_path):
    folder = picoputt_mod(
        tmp_path,
        "import esper\n"
        "from engine.circuit import Gate\n"
        "from games.picoputt import Part\n"
        "def setup(mod):\n"
        "    mod.add(Part('magnet', 'A toy.', lambda piece: esper.create_entity()))\n"
        "    mod.add(Gate('V', [[0.6, -0.8], [0.8, 0.6]]))\n",
    )
    bag = [{"part": "ribbon", "gate": "V"}, {"part": "magnet"}]
    game = puzzle(bag, [AHEAD | {"only": 1}], mods=[folder])
    game.place("V ribbon", (56, 40))
    game.place("magnet", (72, 40))
    assert game.run()["ahead"] == approx(0.64, abs=0.03)
