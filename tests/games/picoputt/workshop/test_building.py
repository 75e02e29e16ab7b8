"""Building by commands, replays of it, a mod's part, and faulty puzzles."""

import re
from pathlib import Path

import numpy as np
import pytest

from engine import CommandError, FileError
from engine.ecs import record
from engine.ecs.replay import confirm
from games.picoputt import Round
from games.picoputt.plugin import registry
from games.picoputt.session import open_replay

HEAD = (
    "format = 2\nsize = [96, 96]\ndrag = 0\n[ball]\nat = [24, 32]\nsigma = 4\nmomentum = [1, 0]\n"
)
GOAL = "[[goal]]\nrect = [20, 70, 96, 96]\n"
PUZZLE = (
    f"{HEAD}{GOAL}[workshop]\nseconds = 1\n[[bag]]\npart = 'Mirror'\ncount = 2\nlength = 48\n"
    "[[part]]\npart = 'absorber'\nat = [88, 32]\nlength = 60\n"
)


@pytest.fixture
def game(level):
    with Round(level(PUZZLE), "cpu", seed=1) as game:
        yield game


def test_the_score_is_the_parts_on_the_bench_and_a_win_is_one_layouts(game):
    game.place("mirror", (56, 64), 90)
    game.place(" MIRROR", np.array([8, 8]), np.int64(0))
    assert game.run()["Goal"] < 0.2
    assert (game.score, game.won) == (2, False)
    game.remove((8, 8))
    game.move((56, 64), (56, 32))
    game.rotate((56, 32), 45)
    assert game.run()["Goal"] == game.p_win > 0.8
    assert (game.score, game.won) == (1, True)
    replay = record(game._world)
    world = open_replay(replay, Path("replay.json"), registry(), "numpy")
    assert "confirmed: a score of 1 and a win" in confirm(replay, world)
    game.remove((56, 32))
    assert (game.score, game.won, game.turn) == (0, False, 0)


def test_a_run_is_the_same_however_time_is_divided(game):
    game.place("mirror", (56, 32), 45)
    whole = game.run()["Goal"]
    game.press("run wave")
    for _ in range(110):
        game.advance(3)
    assert game.won
    assert game.p_win == pytest.approx(whole, abs=1e-4)


@pytest.mark.parametrize(
    ("method", "args", "cause"),
    [
        ("place", ("miror", (16, 16)), "Did you mean 'mirror'"),
        ("place", ("mirror", (17, 16)), "The nearest is at (16, 16)"),
        ("place", ("mirror", (96, 16)), "The nearest is at (88, 16)"),
        ("place", ("mirror", (float("nan"), 16)), "two finite numbers"),
        ("place", ("mirror", "ab"), "two finite numbers"),
        ("place", ("mirror", (88, 32)), "has a part on it"),
        ("place", ("mirror", (16, 16), 50), "a multiple of 15"),
        ("place", ("mirror", (16, 16), float("inf")), "a multiple of 15"),
        ("rotate", ((56, 32), None), "a multiple of 15"),
        ("move", ((56, 32), (88, 32)), "has a part on it"),
        ("remove", ((88, 32),), "bolted down"),
        ("remove", ((16, 16),), "There is no part"),
        ("putt", ((24, 32), (0.3, 0)), "the putt is fixed"),
        ("measure", (), "the putt is fixed"),
    ],
)
def test_a_refused_command_says_why_and_changes_nothing(game, method, args, cause):
    game.place("mirror", (56, 32), 45)
    with pytest.raises(CommandError, match=re.escape(cause)):
        getattr(game, method)(*args)
    assert len(record(game._world).commands) == 1
    game.advance(300)
    assert (game.score, game.won) == (1, True)


def test_the_bag_runs_out_and_a_restart_refills_it(game):
    for _ in range(2):
        game.place("mirror", (8, 8))
        game.place("mirror", (16, 8))
        with pytest.raises(CommandError, match="no 'mirror' left"):
            game.place("mirror", (24, 8))
        game.restart()


def test_a_hole_has_no_bag(level):
    with Round(level(HEAD), "numpy") as game, pytest.raises(CommandError, match="no building"):
        game.place("mirror", (8, 8))


@pytest.fixture
def mod(tmp_path):
    def write(code):
        (folder := tmp_path / "extra").mkdir()
        manifest = 'format = 1\nid = "extra"\nversion = "1"\napi = 2\ngame = "picoputt"\n'
        (folder / "mod.toml").write_text(manifest)
        (folder / "mod.py").write_text(code)
        return folder

    return write


def test_a_mods_own_goal_keeps_its_meaning(mod, level):
    folder = mod(
        "import dataclasses, esper\n@dataclasses.dataclass\nclass Goal:\n    points: int\n"
        "def setup(mod):\n    mod.kind('goal', Goal, esper.create_entity)\n"
    )
    text = HEAD.replace("format = 2", "format = 1") + "[hole]\nat = [60, 60]\n[[goal]]\npoints = 3"
    with Round(level(text), "numpy", mods=[folder]) as game:
        game.putt((24, 32), (0.1, 0))
        assert game.score == 1


def test_a_wave_with_spin_is_counted_spin_by_spin(level):
    sieve = "[[water]]\nrect = [36, 44, 80, 68]\nrate = 2\nsoftness = 8\nonly = '1'\n"
    shares = []
    for spin in "0+":
        with Round(
            level(PUZZLE.replace("sigma", f"spin = '{spin}'\nsigma") + sieve), "cpu"
        ) as game:
            game.place("mirror", (56, 32), 45)
            shares.append(game.run()["Goal"])
    assert shares[1] == pytest.approx(shares[0] / 2, abs=0.03)


def test_a_mod_adds_a_part(mod, level):
    folder = mod(
        "import esper\nfrom engine.bodies import Shape\nfrom games.picoputt import Part\n"
        "def fence(piece):\n"
        "    return esper.create_entity(Shape(segment=piece.ends).solid())\n"
        "def setup(mod):\n    mod.add(Part('fence', 'A wall.', fence))\n"
    )
    with Round(level(PUZZLE.replace("Mirror", "fence")), "cpu", mods=[folder]) as game:
        game.place("fence", (56, 32), 45)
        assert game.run()["Goal"] > 0.8
        game.remove((56, 32))
        assert game.run()["Goal"] < 0.2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            HEAD + GOAL + "[[bag]]\npart = 'lense'",
            "bag[1].part: cannot be 'lense'. Did you mean 'lens'",
        ),
        (HEAD + GOAL + "[[bag]]\npart = 'lens'\nsetting = 2", "should be from 20 to 2000"),
        (HEAD + GOAL + "[[bag]]\npart = 'mirror'\nsetting = 2", "means nothing"),
        (HEAD + GOAL + "[[bag]]\npart = 'lens'\n" * 2 + "name = 'Lens'", "'Lens' is taken"),
        (HEAD + "[[bag]]\npart = 'lens'", "Add a [[goal]]"),
        (HEAD + GOAL + "[hole]\nat = [50, 50]", "cannot be in a level with a [[goal]]"),
        (HEAD + GOAL * 3, "need 150 %"),
        (HEAD + GOAL + "at_most = 20", "is above at_most"),
        (HEAD + GOAL + "[workshop]\nnotch = 7", "must divide 180"),
        (PUZZLE.replace("momentum = [1, 0]", ""), "must be from 0.1 to 1.4"),
    ],
)
def test_a_faulty_puzzle_is_refused_with_its_cause(level, text, cause):
    with pytest.raises(FileError, match=re.escape(cause)) as caught:
        Round(level(text), "numpy")
    assert len(caught.value.problems) == 1
