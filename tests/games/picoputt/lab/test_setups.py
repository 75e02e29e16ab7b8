"""Rounds from dicts and arrays, and setting their wave and potential."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.linalg import expm

from engine import CommandError, FileError
from engine.saves.replays import read_replay
from games.picoputt import Round

Y, X = np.mgrid[:36, :50] + 0.5
BOWL = 0.0005 * ((X - 25) ** 2 + (Y - 18) ** 2)
PACKET = np.exp(-((X - 20) ** 2 + (Y - 18) ** 2) / 36 + 0.2j * Y)
LEVEL = {
    "size": (50, np.int64(36)),
    "par": None,
    "ball": {"at": np.array([12, 18]), "sigma": 3},
    "hole": {"at": [36, 18], "radius": np.float32(10), "depth": 0.2},
    "wall": [{"rect": (0, 0, 4, 4)}],
}
TEXT = """
size = [50, 36]
ball = {at = [12, 18], sigma = 3}
hole = {at = [36, 18], radius = 10, depth = 0.2}
wall = [{rect = [0, 0, 4, 4]}]
"""


def test_a_dict_plays_as_its_file_does_and_saves_a_replay(level, tmp_path):
    with Round(LEVEL, "numpy") as ours, Round(level(TEXT), "numpy") as theirs:
        for game in (ours, theirs):
            game.putt((12, 18), (0.3, 0))
            game.advance(20)
        assert np.array_equal(ours.psi, theirs.psi)
        assert ours.walls.sum() == 16
        assert ours.potential.min() == approx(-0.2, rel=0.02)
        replay = read_replay(ours.save_replay(tmp_path / "round.json"))
        with Round(level(replay.source), "numpy") as again:
            assert np.array_equal(again.potential, ours.potential)
        ours.psi = PACKET
        with pytest.raises(CommandError, match="psi was set"):
            ours.save_replay(tmp_path / "round.json")


def test_a_dicts_faults_are_named_by_key():
    with pytest.raises(FileError, match=r"^level: ball.sigmma: .*'sigma'"):
        Round(LEVEL | {"ball": {"at": [9, 9], "sigmma": 2}})
    with pytest.raises(CommandError, match=r"wall.1.rect .* not set"):
        Round(LEVEL | {"wall": [{"rect": {1, 2}}]})
    with pytest.raises(FileError, match="nowhere"):
        Round(LEVEL | {"picture": [{"file": Path("nowhere.png")}]})


def test_lists_integers_and_any_layout_are_the_same_arrays():
    potential, psi, walls = (X > 30) * 1, (abs(X - 9) + abs(Y - 9) < 5) * 200, (X > 45) * 1
    results = []
    for form in (np.ndarray.tolist, np.uint8, np.asfortranarray, np.complex64, np.float16):
        with Round.from_arrays(form(potential), form(psi), form(walls), backend="numpy") as game:
            game.advance(5)
            results.append(game.psi)
            assert np.array_equal(game.walls, walls)
            assert np.array_equal(game.potential, potential)
    assert all(np.array_equal(each, results[0]) for each in results)


@pytest.mark.parametrize("shape", [(3,), (3, 3), (3, 70), (41, 4)])
def test_tiny_and_thin_grids_keep_their_ground_state(backend, shape):
    with Round.from_arrays(np.zeros(shape), backend=backend, seed=1) as game:
        before = game.psi
        game.advance(10)
        assert abs(np.vdot(before, game.psi)) == approx(1, abs=1e-3)
        game.measure()
        assert game._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("constant", [3.9, -50, 1e6])
def test_a_constant_changes_only_the_energy_and_the_phase(backend, constant, tmp_path):
    plain = Round.from_arrays(BOWL, PACKET, backend=backend)
    with plain, Round.from_arrays(BOWL + constant, PACKET, backend=backend) as raised:
        for game in (plain, raised):
            game.press("meters")
            game.advance(30)
        assert raised.psi == approx(plain.psi * np.exp(-12j * constant), abs=1e-6)
        assert raised.observe().energy - constant == approx(plain.observe().energy, abs=1e-6)
        assert raised.history["energy"][-1] - constant == approx(plain.observe().energy, abs=1e-6)
        with np.load(raised.export(tmp_path / "it.npz")[0]) as saved:
            assert np.array_equal(saved["potential"], BOWL + constant)


def test_a_quench_and_a_drive_match_the_matrix_exponential(backend):
    x = np.arange(24) - 11.5
    kinetic = np.eye(24) - (np.eye(24, k=1) + np.eye(24, k=-1)) / 2

    def drive(t):
        return 0.02 * x * np.sin(0.3 * t) + 3 * np.cos(0.05 * t)

    with Round.from_arrays(0.002 * x**2, backend=backend) as game:
        psi = game.psi
        game.potential = 0.05 * x + 20
        assert game.psi == approx(psi, abs=1e-6)
        game.advance(10)
        psi = expm(-4j * (kinetic + np.diag(0.05 * x + 20))) @ psi
        game.potential = drive
        game.advance(43)
        for t in 4 + 0.1 * (np.arange(172) + 0.5):
            psi = expm(-0.1j * (kinetic + np.diag(drive(t)))) @ psi
        assert game.psi == approx(psi, abs=1e-3)
        game.restart()
        assert np.array_equal(game.potential, 0.002 * x**2)


def test_a_changing_potential_keeps_the_drag_and_the_losses():
    options = {"psi": PACKET, "drag": 0.01, "absorption": 0.01 * (X > 20), "backend": "numpy"}
    for drag in (0.01, 0):
        still = Round.from_arrays(BOWL, **options | {"drag": drag})
        with still, Round.from_arrays(lambda t: BOWL, **options | {"drag": drag}) as moving:
            still.advance(60)
            moving.advance(60)
            assert moving.psi == approx(still.psi, abs=1e-4)
            assert moving.survival == approx(still.survival, abs=1e-3)


def test_a_level_takes_a_state_and_a_potential_until_it_restarts(backend):
    with Round(LEVEL, backend) as game:
        tee, ground = game.psi, game.potential
        game.potential = game.potential + 100
        energies, states = game.eigenstates(1)
        game.psi = 1e-200 * states[0]
        assert game.won
        assert game.p_win == approx(1, abs=1e-3)
        assert game.observe().energy == approx(energies[0], abs=1e-6)
        game.restart()
        assert game.psi == approx(tee, abs=1e-6)
        assert np.array_equal(game.potential, ground)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("psi", PACKET.T, "transpose"),
        ("psi", PACKET[0], r"shape \(36, 50\)"),
        ("psi", 0 * X, "0 everywhere"),
        ("psi", X > 46, "outside the walls"),
        ("psi", np.where(X == 3.5, np.nan, 1), r"NaN at index \[0, 3\]"),
        ("psi", [[1, 2], [3]], "one length"),
        ("psi", None, "numbers"),
        ("psi", np.ma.masked_less(X, 3), "masked"),
        ("potential", X, "unstable"),
        ("potential", np.where(X < 3, np.inf, 0), "use walls"),
        ("potential", 1j * BOWL, "real"),
        ("potential", "x", "numbers"),
        ("potential", lambda t: X[0], r"potential\(2\) must have the shape"),
    ],
)
def test_a_bad_array_is_named_and_changes_nothing(name, value, words):
    games = [Round.from_arrays(BOWL, PACKET * (X < 45), X > 45, backend="numpy") for _ in "ab"]
    with games[0], games[1]:
        for game in games:
            game.advance(5)
        with pytest.raises(CommandError, match=words):
            setattr(games[0], name, value)
        for game in games:
            game.advance(5)
        assert np.array_equal(games[0].psi, games[1].psi)


@pytest.mark.parametrize(
    ("arrays", "words"),
    [
        ({}, "sets the grid"),
        ({"potential": X, "psi": X.T}, "one shape"),
        ({"psi": X[:1]}, r"\(x,\) for a line"),
        ({"psi": X, "potential": lambda x: x**2}, "takes the time alone"),
        ({"psi": X, "potential": lambda x, y: x * y}, "takes the time alone"),
        ({"psi": []}, "at least 3"),
        ({"psi": np.ones((4, 4, 4))}, "for a plane"),
        ({"walls": X > 0}, "no cell free"),
        ({"walls": BOWL}, "True or 1"),
        ({"psi": X, "drag": 1}, "0 to 0.05"),
        ({"psi": X, "absorption": -X}, "0 to 10"),
        ({"potential": np.broadcast_to(0, (3000, 3000))}, "limit"),
    ],
)
def test_bad_arrays_open_no_round(arrays, words):
    with pytest.raises(CommandError, match=words):
        Round.from_arrays(**arrays)


def test_a_potential_that_goes_wrong_stops_time_at_the_last_sound_turn():
    with Round.from_arrays(lambda t: BOWL * (1 if t < 4.1 else 99), PACKET) as game:
        with pytest.raises(CommandError, match=r"potential\(4.2\) is unstable"):
            game.advance(50)
        assert game.turn == 10
        game.potential = BOWL
        game.advance(20)
        with Round.from_arrays(BOWL, PACKET) as still:
            still.advance(30)
            assert game.psi == approx(still.psi, abs=1e-4)


@pytest.mark.parametrize(
    ("arrays", "words"),
    [
        ({"psi": PACKET, "walls": X > 20}, "50% of psi lies in walls"),
        ({"walls": np.eye(12)}, "22 more cells"),
        ({"psi": PACKET, "potential": 7 * (X > 40)}, "too fast"),
    ],
)
def test_what_is_not_taken_as_given_is_warned_of(arrays, words):
    with pytest.warns(UserWarning, match=words):
        Round.from_arrays(**arrays, backend="numpy").close()


def test_a_round_cannot_be_pickled():
    with Round(LEVEL, "numpy") as game, pytest.raises(CommandError, match="another process"):
        pickle.dumps(game)
