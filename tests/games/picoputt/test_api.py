import csv
import math

import esper
import numpy as np
import pytest

from engine import BackendError, CommandError, FileError
from engine.wave import Field, Solid
from games.picoputt import Round
from games.picoputt.model.components import Ball, Club, Hole
from games.picoputt.view.narration import halves, verdict

SMALL = "size = [100, 70]\nball = {at = [32, 35]}\nhole = {at = [70, 35], radius = 20}"


@pytest.fixture
def game(level):
    with Round(level(SMALL), "numpy", seed=1, practice=True) as game:
        yield game


def test_classic_is_made_of_entities():
    with Round("classic", "numpy") as game, game._world.active():
        counts = [len(esper.get_component(kind)) for kind in (Ball, Club, Hole, Solid, Field)]
        assert counts == [1, 1, 1, 3, 3]
        assert esper.get_component(Club)[0][1].radius == pytest.approx(25.7 + (154 - 25.7) / 4)
        assert game.psi.shape == (257, 385)
        assert np.linalg.norm(game.psi) == pytest.approx(1, abs=1e-12)


def test_a_putt_costs_one_and_a_measurement_a_half(game):
    game.putt((32, 35), (0, 0))
    assert game.score == 0
    game.putt(np.array([32, 35]), (0.48, 0.64), 20)
    outcome = game.measure()
    assert game.score == 1.5
    assert game.observe().momentum == pytest.approx(outcome.momentum, abs=1e-3)


def test_a_win_lasts_and_time_goes_on(level):
    with Round(level(SMALL.replace("[32, 35]", "[70, 35]")), "numpy") as game:
        assert game.won
        game.putt((70, 35), (0.7, 0), 30)
        game.advance(7)
        assert (game.won, game.turn) == (True, 7)
        assert game.p_win < 0.5


def test_a_level_without_a_hole_cannot_be_won(level):
    with Round(level("[ball]\nat = [50, 50]"), "numpy") as game:
        assert (game.p_win, game.won) == (0, False)


def test_how_time_is_divided_and_other_open_rounds_change_nothing(backend, level):
    with Round(level(SMALL), backend, 4) as one, Round(level(SMALL), backend, 4) as other:
        for game in (one, other):
            game.putt((32, 35), (0.3, 0.1), 20)
        for turns in (1, 7, 0, 15):
            other.advance(turns)
            other.observe()
        one.advance(23)
        assert np.array_equal(one.psi, other.psi)
        assert one.measure() == other.measure()


def test_restart_returns_to_the_tee_while_the_dice_roll_on(game):
    start, first = game.psi, game.measure()
    game.advance(20)
    game.restart()
    assert (game.score, game.turn) == (0, 0)
    assert np.array_equal(game.psi, start)
    assert game.measure() != first


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"momentum": (math.nan, 0)}, "momentum must be two finite numbers"),
        ({"at": (math.inf, 0)}, "position must be two finite numbers"),
        ({"at": (1, 2, 3)}, "position"),
        ({"momentum": "ab"}, "momentum"),
        ({"momentum": (0.7, 0.7)}, "at most 0.8"),
        ({"radius": math.nan}, "from 7 to 40"),
        ({"radius": 0}, "from 7 to 40"),
    ],
)
def test_a_bad_putt_changes_nothing(game, arguments, cause):
    before = game.psi
    with pytest.raises(CommandError, match=cause):
        game.putt(**{"at": (32, 35), "momentum": (0.1, 0), "radius": 20, **arguments})
    assert game.score == 0
    assert np.array_equal(game.psi, before)


@pytest.mark.parametrize("turns", [-1, 2.5, math.nan, math.inf, "3", True])
def test_turns_must_be_whole(game, turns):
    with pytest.raises(CommandError, match="whole number"):
        game.advance(turns)


def test_bad_openings_name_their_cause_and_leave_no_world(level):
    worlds = esper.list_worlds()
    with pytest.raises(FileError, match="Did you mean 'classic'"):
        Round("clasic")
    with pytest.raises(BackendError, match="Did you mean 'cpu'"):
        Round("classic", "cpuu")
    with pytest.raises(FileError, match="unstable"):
        Round(level(SMALL + "\nhill = [{at = [9, 9], height = 3}, {at = [9, 9], height = 3}]"))
    with pytest.raises(FileError, match="inside a wall"):
        Round(level(SMALL + "\nwall = [{circle = [32, 35, 4]}]"))
    assert esper.list_worlds() == worlds


def test_undo_takes_strokes_back_one_by_one(game):
    game.putt((32, 35), (0.3, 0), 20)
    game.advance(40)
    before = game.psi
    game.measure()
    game.advance(40)
    game.press("undo")
    assert (game.score, game.turn, game.history["turn"][-1]) == (1, 40, 30)
    assert game.psi == pytest.approx(before, abs=1e-6)
    game.press("undo")
    game.press("undo")
    assert (game.score, game.turn) == (0, 0)


def test_without_drag_energy_is_kept(game):
    game.putt((32, 35), (0.3, 0), 20)
    game.press("drag")
    energy = game.observe().energy
    game.advance(200)
    assert game.observe().energy == pytest.approx(energy, rel=1e-3)
    game.press("drag")
    game.advance(200)
    assert game.observe().energy < energy - 0.005


def test_practice_aids_are_for_practice_only(level):
    with Round(level(SMALL), "numpy") as game:
        game.measure()
        game.press("undo")
        assert game.score == 0.5


def test_exports_hold_the_wave_and_the_series(game, tmp_path):
    game.advance(30)
    game.press("meters")
    game.advance(30)
    with np.load(game.export(tmp_path / "out.npz")[0]) as saved:
        assert saved["psi"] == pytest.approx(game.psi, abs=1e-6)
        assert list(saved["turn"]) == [0, 30, 60]
    series, wave = game.export(tmp_path / "out.csv")
    rows = list(csv.DictReader(series.read_text().splitlines()))
    assert rows[1]["energy"] == ""
    assert float(rows[2]["energy"]) == pytest.approx(game.observe().energy, rel=1e-4)
    assert float(rows[2]["p_win"]) == pytest.approx(game.p_win)
    cells = np.loadtxt(wave, delimiter=",", skiprows=1)
    assert cells[101, :2] == pytest.approx((1.5, 1.5))
    assert (cells[:, 2:] @ [1, 1j]).reshape(70, 100) == pytest.approx(game.psi, abs=1e-6)
    with pytest.raises(FileError, match=r"\.npz or \.csv"):
        game.export(tmp_path / "out.txt")


def test_scores_read_as_a_golfer_says_them():
    assert [halves(score) for score in (0, 0.5, 2, 2.5, -1.5)] == ["0", "½", "2", "2½", "−1½"]
    assert [verdict(score, 4) for score in (1, 3, 3.5, 4)] == [
        "Hole in one!",
        "Birdie!",
        "Under par!",
        "Par!",
    ]


def test_what_is_no_stroke_leaves_nothing_to_undo(game):
    game.measure()
    game.putt((32, 35), (0, 0))
    game.detect()
    game.press("undo")
    assert game.score == 0


def test_asking_a_detector_wins_nothing_back_from_the_water(backend, level):
    text = "size = [60, 50]\nball.at = [30, 25]\n[[water]]\ncircle = [30, 25, 99]\nrate = 0.01"
    with Round(
        level(text + "\n[[detector]]\nrect = [0, 0, 3, 3]\nevery = 0.05"), backend, 1
    ) as game:
        game.advance(150)
        assert game.survival == pytest.approx(np.exp(-0.01 * 60), rel=0.005)
