"""Judging a hole, and the routes that it is judged by."""

import json

import pytest

from engine import CommandError, FileError
from games.picoputt.levels import load_level
from games.picoputt.plugin import registry
from games.picoputt.tools.judge.figures import Judge
from games.picoputt.tools.judge.routes import load_routes
from tests.games.picoputt.tools.test_solve import HOLE, LEVEL, WALL, command

STRAIGHT = '[[route]]\nname = "straight"\nstrokes = [{strength = 55, angle = 0}]\n'


@pytest.fixture
def write(tmp_path):
    def write_files(level=LEVEL + HOLE, routes=STRAIGHT):
        (tmp_path / "routes").mkdir(exist_ok=True)
        (tmp_path / "routes" / "short.toml").write_text(routes, encoding="utf-8")
        (path := tmp_path / "short.toml").write_text(level, encoding="utf-8")
        return path

    return write_files


def judge(path):
    level = load_level(path, registry())
    return Judge(level, 1, None, load_routes(level, registry()), patience=4)


def test_a_saved_route_is_the_solution_that_is_timed(write, capsys):
    path, words = write(), ("--part", "time", "--workers", 0, "--json")
    assert command(path, *words) == 1
    assert "no solution" in capsys.readouterr().out
    assert command(path, "--route", "straight") == 0
    capsys.readouterr()
    assert command(path, *words) == 0
    [figure] = json.loads(capsys.readouterr().out)
    assert figure["values"]["score"] == 1


@pytest.mark.parametrize(("wall", "passed"), [("", False), (WALL, True)])
def test_the_bot_fails_a_straight_hole_and_passes_a_blocked_one(write, wall, passed):
    [figure] = judge(write(LEVEL + HOLE + wall)).bot(strengths=[55], pauses=[1])
    assert figure.passed is passed


def test_a_route_that_never_wins_counts_as_three_over_par(write):
    [figure] = judge(write(LEVEL + HOLE + WALL)).routes(tries=1)
    assert (figure.values["mean"], figure.values["fair"]) == (4, 0)


@pytest.mark.parametrize(
    ("routes", "cause"),
    [
        (STRAIGHT * 2, "earlier route"),
        (STRAIGHT.replace("angle = 0", "angle = 0, club = 900"), "must be from 4.9 to 38.8"),
        (STRAIGHT.replace(", angle = 0", ""), "exactly one of toward and angle"),
        (STRAIGHT.replace("strength = 55, angle = 0", 'action = "mesure"'), "mean 'measure'"),
    ],
)
def test_a_faulty_route_is_refused_with_the_cause(write, routes, cause):
    with pytest.raises(FileError, match=cause):
        judge(write(routes=routes))


def test_an_unknown_route_is_named(write):
    with pytest.raises(CommandError, match="mean 'straight'"):
        command(write(), "--route", "strait")
