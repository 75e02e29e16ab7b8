"""Strokes, holes, files and mods on a course with spin and magnetism."""

import csv
import math

import esper
import numpy as np
import pytest
from pytest import approx

from engine import FileError, despawn
from engine.ecs.replay import Playback
from engine.saves.replays import read_replay
from engine.wave import TURN_TIME, Pose
from engine.wave.observables import density
from games.picoputt import Round
from games.picoputt.content.spin import Magnetic, Ribbon, spawn_magnetic, spawn_ribbon
from games.picoputt.plugin import registry
from games.picoputt.session import open_replay, wave_of
from games.picoputt.tools.check import check_level
from tests.support.mods import picoputt_mod

SIZE = (90, 70)
BALL = {"at": [35, 35], "sigma": 4}
FIELD = [{"rect": [0, 0, 90, 70], "field": 0.02}]


def course(spin="0", ball=(), backend="cpu", seed=1, options=(), **things):
    ball = BALL | ({"spin": spin} if spin else {}) | dict(ball)
    return Round({"size": SIZE, "drag": 0, "ball": ball} | things, backend, seed, **dict(options))


def upright(x, gate):
    return {"segment": [x, 0, x, 70], "gate": gate}


@pytest.mark.parametrize("rule", ["joint", "ideal"])
def test_nothing_that_is_seen_depends_on_the_gauge(rule):
    def seen(hidden):
        game = course(
            "+i",
            options={"measurement": rule},
            drag=0.002,
            wall=[{"rect": [0, 0, 9, 70]}],
            magnetic=FIELD + hidden,
            ribbon=[{"segment": [30, 0, 52, 70], "gate": "H"}],
            hole={"at": [48, 38], "radius": 20, "spin": "-i"},
        )
        game.putt((35, 35), (0.3, 0.2), 20)
        game.advance(40)
        found = [density(game.psi), *game.current(), game.momentum_space()[2], game.p_win]
        found += [game.spin, *vars(game.observe()).values(), *vars(game.measure()).values()]
        return [*found, density(game.psi), game.spin, game.observe().momentum], game.psi

    # A field inside the wall does nothing but change the phases of every link to its right.
    plain, regauged = seen([]), seen([{"polygon": [[1, 0], [7, 30], [2, 66]], "field": 0.4}])
    for ours, theirs in zip(plain[0], regauged[0], strict=True):
        assert abs(np.subtract(ours, theirs)).max() <= 2e-3 * np.abs(theirs).max()
    assert abs(np.vdot(plain[1], regauged[1])) < 0.5


@pytest.mark.parametrize("at", [(45.5, 35.5), (45, 35), (44.8, 7)])
def test_a_packet_in_a_field_has_the_momentum_asked_for(at):
    game = course("", {"at": at, "momentum": [0.2, -0.1]}, magnetic=FIELD)
    assert game.psi.shape == SIZE[::-1] and game.spin is None
    assert game.observe().momentum == approx((0.2, -0.1), abs=1e-3)
    outcome = game.measure()
    assert game.observe().momentum == approx(outcome.momentum, abs=2e-3)


def test_a_packet_is_not_carried_through_a_wall_round_the_end_of_a_ribbon():
    # The ribbon slants across a corridor that bends upwards, and ends just inside its walls.
    walls = [{"rect": [0, 40, 36, 70]}, {"rect": [0, 0, 90, 30]}, {"rect": [46, 0, 90, 70]}]
    ribbons = [{"segment": [47, 42, 35, 41], "gate": "X"}]
    game = course(ball={"at": [41, 46], "sigma": 6}, wall=walls, ribbon=ribbons)
    assert abs(game.psi[0, :40]).max() == 0 == abs(game.psi[1, 43:]).max()
    assert density(game.psi[1, :40, :34]).sum() > 1e-3


@pytest.mark.parametrize("rule", ["joint", "ideal"])
def test_measuring_leaves_the_spin_as_it_is_at_that_place(rule):
    game, sides = course(options={"measurement": rule}), set()
    y, x = np.indices(SIZE[::-1])
    left, right = (np.exp(-((x - at) ** 2 + (y - 35) ** 2) / 36) for at in (20, 70))
    for _ in range(6):
        game.psi = np.stack([left + right, 1j * left - right])
        sides.add(on_left := game.measure().position[0] < 45)
        assert game.spin == approx((0, 1, 0) if on_left else (-1, 0, 0), abs=1e-4)
    assert len(sides) == 2


def test_a_hole_counts_its_own_spin_or_else_both(backend):
    def chance(ball, ribbons=(), **wanted):
        hole = {"at": [35, 35], "radius": 20} | wanted
        with course(ball, backend=backend, hole=hole, ribbon=list(ribbons)) as game:
            return game.p_win

    whole = chance("")
    assert whole > 0.5
    assert chance("-i") == approx(whole, rel=1e-3)
    assert chance("0", spin="+") == approx(whole / 2, rel=1e-3)
    assert chance("+i", spin="-i") == approx(0, abs=1e-6)
    # The state is carried through a ribbon in the cup, as the ball is.
    assert chance("+", [upright(37, "S")], spin="+") == approx(whole, rel=1e-3)


def test_each_spin_has_the_lowest_state_of_its_own_potential():
    hole, well = {"at": [45, 35], "radius": 30}, {"at": [50, 35], "radius": 12, "only": 1}
    game = course(hole=hole, well=[well], magnetic=FIELD)
    energies, states = game.eigenstates(1)
    game.psi = states[0]
    assert game.spin == approx((0, 0, -1), abs=1e-5)
    assert game.p_win == approx(1, abs=1e-3)
    assert game.observe().energy == approx(energies[0], abs=1e-5)


def test_water_and_detectors_take_one_spin():
    game = course("+", water=[{"rect": [-9, -9, 99, 99], "softness": 1, "rate": 0.05, "only": 0}])
    game.press("ghost")
    game.advance(50)
    left = math.exp(-0.05 * 50 * TURN_TIME)
    assert game.survival == approx((1 + left) / 2, rel=1e-3)
    assert game.spin[2] == approx((left - 1) / (left + 1), rel=1e-3)
    game.advance(400)
    assert not game.ghost.sunk

    game, answers = course("+", detector=[{"rect": [-9, -9, 99, 99], "only": 1}]), set()
    for _ in range(8):
        game.restart()
        answers.add(found := game.detect()[0])
        assert game.spin == approx((0, 0, -1 if found else 1), abs=1e-6)
    assert len(answers) == 2


@pytest.mark.parametrize("gate", ["X", "Z"])
def test_the_ghost_takes_its_spin_through_a_ribbon(gate):
    barrier = {"rect": [60, 0, 70, 70], "height": 0.5, "softness": 4, "only": 1}
    game = course(ball={"momentum": [0.4, 0]}, ribbon=[upright(55, gate)], barrier=[barrier])
    game.press("ghost")
    game.advance(260)
    assert game.ghost.momentum[0] == approx(-0.4 if gate == "X" else 0.4, abs=0.01)


def test_fields_and_ribbons_come_and_go_during_a_round(backend):
    game = course("", {"momentum": [0.1, 0.2]}, backend, hole={"at": [40, 35], "radius": 20})
    before, chance = game.psi, game.p_win
    with game._world.active():
        # Its phases lie across the ball, and so would strike it with a momentum of 1.
        entity = spawn_magnetic(Magnetic(rect=(2, 20, 12, 50), field=0.1))
    game.advance(0)
    assert game.observe().momentum == approx((0.1, 0.2), abs=2e-3)
    assert density(game.psi) == approx(density(before), abs=1e-7)
    with game._world.active():
        despawn(entity)
    game.advance(0)
    assert abs(np.vdot(before, game.psi)) == approx(1, abs=1e-5)
    assert game.p_win == approx(chance, abs=1e-4)
    game.close()


def test_a_ribbon_follows_its_pose_and_acts_only_on_what_crosses_it():
    game = course(ball={"at": [20, 35], "momentum": [0.9, 0], "sigma": 3})
    with game._world.active():
        entity = spawn_ribbon(Ribbon((0, 0, 90, 0), "X"))
        esper.add_component(entity, pose := Pose((2, -5), math.pi / 2))
    game.advance(0)
    assert game.spin == approx((0, 0, 1), abs=1e-6)
    pose.at = (35, -5)
    game.advance(130)
    assert game.spin == approx((0, 0, -1), abs=0.01)


def test_undo_goes_back_even_if_the_field_has_changed():
    game = course("+", options={"practice": True}, magnetic=FIELD, ribbon=[upright(45, "T")])
    before = game.psi
    game.putt((35, 35), (0.5, 0), 20)
    game.advance(60)
    game.press("undo")
    assert game.psi == approx(before, abs=1e-6)
    game.measure()
    with game._world.active():
        spawn_magnetic(Magnetic(rect=(2, 20, 12, 50), field=0.1))
    game.advance(5)
    game.press("undo")
    assert density(game.psi) == approx(density(before), abs=1e-7)
    assert game.observe().momentum == approx((0, 0), abs=2e-3)


def test_exports_hold_both_spins_and_the_gauge(tmp_path):
    game = course("+i", magnetic=FIELD)
    saved = np.load(game.export(tmp_path / "a.npz")[0])
    assert saved["psi"] == approx(game.psi, abs=1e-6)
    assert np.diff(saved["link_phase"]) == approx(0.02)
    with game.export(tmp_path / "a.csv")[1].open() as file:
        cell = list(csv.DictReader(file))[35 * 90 + 30]
    assert complex(float(cell["real1"]), float(cell["imag1"])) == approx(game.psi[1, 35, 30])
    assert float(cell["link_phase"]) == approx(0.6)


def test_a_replay_plays_to_the_same_spin_on_another_back_end(tmp_path):
    game = course("+", magnetic=FIELD, ribbon=[upright(42, "RX(1)")])
    game.putt((35, 35), (0.5, 0), 20)
    game.advance(40)
    game.measure()
    game.advance(10)
    replay = read_replay(path := game.save_replay(tmp_path / "round.json"))
    world = open_replay(replay, path, registry(), "numpy")
    Playback(replay, world).advance(replay.steps)
    assert abs(np.vdot(wave_of(world).psi, game.psi)) == approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("typed", "vector"),
    [(1, (0, 0, -1)), ("−", (-1, 0, 0)), ("|+>", (1, 0, 0)), (" -I", (0, -1, 0)), ("i", (0, 1, 0))],
)
def test_a_spin_may_be_typed_as_people_write_it(typed, vector):
    assert course(typed, backend="numpy").spin == approx(vector, abs=1e-6)


@pytest.mark.parametrize(
    ("spin", "things", "message"),
    [
        ("up", {}, "ball.spin: cannot be 'up'"),
        (True, {}, "ball.spin"),
        ("", {"ribbon": [upright(9, "H")]}, "needs a ball with a spin"),
        ("", {"hole": {"at": [9, 9], "spin": "+"}}, "hole.spin: needs a ball with a spin"),
        ("", {"well": [{"at": [9, 9], "only": 0}]}, "only: needs a ball with a spin"),
        ("0", {"well": [{"at": [9, 9], "only": "+"}]}, "only: cannot be"),
        ("0", {"ribbon": [upright(9, "CX")]}, "'CX' is not a gate. Use X Y Z H S T"),
        ("0", {"ribbon": [upright(9, "RX(1/0)")]}, "ribbon.*gate"),
        ("0", {"ribbon": [{"segment": [1, 2, 1, 2]}]}, "ends must differ"),
        ("0", {"flux": [{"at": [900, 9]}]}, "is off the 90 × 70 grid"),
        ("0", {"formula": [{"wall": "x < 3", "only": 1}]}, "stops both spins"),
        ("0", {"hill": [{"at": [9, 9], "height": 3, "only": 1}] * 2}, "is unstable"),
    ],
)
def test_a_faulty_level_names_the_cause(spin, things, message):
    with pytest.raises(FileError, match=message):
        course(spin, backend="numpy", **things)


def test_check_warns_of_a_ribbons_free_end(level, recwarn):
    text = "size = [60, 40]\nball = {at = [9, 9], spin = 0}\n[[wall]]\nrect = [0, 30, 60, 34]\n"
    check_level(level(text + "[[ribbon]]\nsegment = [30, 0, 30, 30]"), registry())
    bent = "[[ribbon]]\nsegment = [30, 0, 35, 15]\n[[ribbon]]\nsegment = [35, 15, 30, 31]"
    check_level(level(text + bent), registry())
    assert not recwarn
    with pytest.warns(UserWarning, match=r"has a free end at \[30, 20\]"):
        check_level(level(text + "[[ribbon]]\nsegment = [30, 0, 30, 20]"), registry())


def test_a_mod_adds_a_gate_and_its_kind_wins_over_a_built_in_one(tmp_path):
    folder = picoputt_mod(
        tmp_path,
        "from dataclasses import dataclass\n"
        "import esper\n"
        "from engine.circuit import Gate\n"
        "@dataclass\n"
        "class Flux:\n"
        "    colour: str\n"
        "def setup(mod):\n"
        "    mod.kind('flux', Flux, esper.create_entity)\n"
        "    mod.add(Gate('V', [[0.6, -0.8], [0.8, 0.6]]))\n",
    )
    things = {"flux": [{"colour": "red"}], "ribbon": [upright(45, "V†")]}
    spinor = course(options={"mods": [folder]}, backend="numpy", **things).psi[:, 35, 46]
    assert spinor / np.linalg.norm(spinor) == approx([0.6, -0.8], abs=1e-6)
    with pytest.raises(FileError, match="colour"):
        course(backend="numpy", **things)
