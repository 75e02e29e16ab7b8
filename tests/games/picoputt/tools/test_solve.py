"""The search for a winning round, and its command."""

import pytest

from engine import CommandError, FileError
from engine.platform.offscreen.host import Offscreen
from engine.saves.replays import read_replay
from games.picoputt import Round, solve
from games.picoputt.levels import load_level
from games.picoputt.plugin import registry
from games.picoputt.tools.commands import line
from tests.games.picoputt.course.playing import Variant

# The tee holds the ball, so that only a putt can win.
LEVEL = """par = 1
size = [97, 49]
ball = {at = [20, 24.5], sigma = 4}
well = [{at = [20, 24.5], radius = 15, depth = 0.06}]
"""
HOLE = "hole = {at = [72, 24.5], radius = 18, depth = 0.035, drag = 0.03}\n"
WALL = "wall = [{rect = [44, 0, 48, 49]}]\n"


@pytest.fixture
def write(tmp_path):
    def write_level(text=LEVEL + HOLE):
        path = tmp_path / "short.toml"
        path.write_text(text, encoding="utf-8")
        return path

    return write_level


def search(path, **keys):
    return solve.search(load_level(path, registry()), "short", **{"workers": 0, **keys})


def command(*words):
    return line.invoke(line.make_context("picoputt", ["solve", *map(str, words)], obj=Offscreen()))


def test_the_command_saves_a_round_that_wins_with_weaker_and_stronger_putts(write, capsys):
    path = write()
    assert command(path, "--workers", 2, "--seconds", 8) == 0
    assert "putt at" in capsys.readouterr().out
    replay = read_replay(path.with_suffix(".json"))
    assert replay == search(path, seconds=8), "The number of workers changed the result"
    [cue] = replay.commands
    for strength in (0.98, 1, 1.02):
        with Round(path, "cpu") as game:
            game.advance(cue.step)
            momentum = [strength * part for part in cue.args["momentum"]]
            game.putt(cue.args["at"], momentum, cue.args["radius"])
            game.advance(replay.steps - cue.step)
            assert game.won


def test_a_solution_is_replaced_only_on_request(write, capsys):
    path = write()
    solution = path.with_suffix(".json")
    solution.write_text("mine")
    assert command(path, "--workers", 0, "--seconds", 8) == 0
    assert "--overwrite" in capsys.readouterr().out
    assert solution.read_text() == "mine"
    assert command(path, "--workers", 0, "--seconds", 8, "--overwrite") == 0
    assert read_replay(solution).score == 1


def test_a_round_that_cannot_be_saved_is_still_printed(write, capsys):
    path = write()
    path.with_suffix(".json").mkdir()
    with pytest.raises(FileError, match=r"short\.json"):
        command(path, "--workers", 0, "--seconds", 8, "--overwrite")
    assert "putt at" in capsys.readouterr().out


def test_it_says_when_it_finds_nothing(write, capsys):
    path = write(LEVEL + HOLE + WALL)
    assert command(path, "--workers", 0, "--trials", 5, "--seconds", 1) == 1
    assert "No winning round was found in 5 trials" in capsys.readouterr().out
    assert not path.with_suffix(".json").exists()


def test_it_shares_its_trials_among_rounds_with_more_putts_and_with_detectors(write):
    reports = []
    detector = "detector = [{rect = [0, 0, 30, 49]}]"
    path = write(LEVEL.replace("par = 1", "par = 2.5") + HOLE + WALL + detector)
    assert search(path, trials=30, seconds=1, progress=reports.append) is None
    assert [(report.done, report.total) for report in reports] == [(n + 1, 30) for n in range(30)]


def test_it_measures_a_wave_that_the_cup_holds_but_cannot_settle(write):
    # A post scatters the ball round a cup with no friction.
    path = write("""par = 4
size = [49, 49]
drag = 0
ball = {at = [8, 24.5], sigma = 2.6}
hole = {at = [24.5, 24.5], radius = 30, depth = 0.6}
wall = [{circle = [15, 24.5, 3]}]
""")
    replay = search(path, trials=140, seconds=1)
    assert [cue.action for cue in replay.commands[-3:]] == ["measure", "putt", "putt"]
    with Variant(load_level(path, registry()), replay).play() as game:
        assert game.until(replay.steps).score.won


def test_it_can_be_cancelled(write):
    reports = []
    path = write(LEVEL + HOLE + WALL)
    keys = {"progress": reports.append, "cancelled": lambda: len(reports) >= 3}
    assert search(path, seconds=1, **keys) is None
    assert len(reports) == 3


@pytest.mark.parametrize("keys", [{"trials": 0}, {"seconds": -1}, {"workers": 1.5}])
def test_a_bad_option_is_named(write, keys):
    with pytest.raises(CommandError, match=next(iter(keys))):
        search(write(), **keys)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LEVEL, r"no \[hole\]"),
        (LEVEL.replace("par = 1", "par = 0.5") + HOLE, "no room for a putt"),
        (LEVEL + HOLE + "wall = [{circle = [20, 24, 5]}]", "inside a wall"),
    ],
)
def test_a_level_that_cannot_be_played_is_refused_with_the_cause(write, text, cause):
    with pytest.raises(FileError, match=cause):
        search(write(text), workers=1)
