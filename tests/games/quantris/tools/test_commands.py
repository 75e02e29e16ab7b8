import json
import sys

import pytest
from PIL import Image

from engine.mods.catalogue import bundled
from engine.platform.offscreen.host import Offscreen
from games.quantris import Game
from games.quantris.__main__ import main
from games.quantris.puzzles import FORGE_FOLDER, PUZZLE_FOLDER
from games.quantris.tools import bench
from tests.support.desktop import run_module


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.delenv("DISPLAY", raising=False)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["quantris", *map(str, args)])
        return main(), *capsys.readouterr()

    return run


def test_with_no_display_the_bot_plays_in_text():
    done = run_module("games.quantris")
    assert done.returncode == 0, done.stderr
    assert "No display" in done.stdout
    assert done.stdout.count("passed") == 3


def test_the_sandbox_s_demo_samples_a_ghz_state(run):
    lines = run("--mode", "sandbox")[1].splitlines()[-2:]
    assert [line.split()[0] for line in lines] == ["0000:", "1111:"]
    assert sum(int(line.split()[1]) for line in lines) == 1000


def test_list_prints_a_puzzle_a_line(run):
    courses = dict.fromkeys(bundled(PUZZLE_FOLDER), "lessons")
    courses |= dict.fromkeys(bundled(FORGE_FOLDER), "forge")
    assert [line.split()[0] for line in run("list")[1].splitlines()] == list(courses)
    listed = json.loads(run("--json", "list")[1])
    assert listed[0] == {"name": "flip", "title": "Flip a qubit", "course": "lessons"}
    assert {each["name"]: each["course"] for each in listed} == courses


def test_solve_prints_moves_that_work(run):
    status, out, _ = run("solve", bundled(PUZZLE_FOLDER)["deutsch"], "--json")
    with Game(puzzle="deutsch") as game:
        for action in " ".join(json.loads(out)["solution"]).split():
            game.press(action)
        assert (status, game.won) == (0, True)


def test_solve_says_when_there_is_none(run, tmp_path):
    (path := tmp_path / "no.toml").write_text('name="No"\nboard="."\nqueue=["Z"]\nobjective="1"')
    assert run("solve", path) == (1, "This puzzle has no solution.\n", "")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--mode", "maraton"], "Did you mean 'marathon'"),
        (["solve", "filp"], "Did you mean 'flip'"),
        (["--seed", "-1"], "seed must be"),
        (["flip", "--mode", "classic"], "takes no puzzle"),
        (["--picture", "board.bmp"], ".png or .gif"),
    ],
)
def test_mistakes_get_one_message(run, args, cause):
    status, _, error = run(*args)
    assert (status, error.count("\n")) == (1, 1)
    assert cause in error


@pytest.mark.usefixtures("gl")
def test_pictures(run, tmp_path):
    assert run("--mode", "marathon", "--picture", tmp_path / "a.png")[0] == 0
    assert len(Image.open(tmp_path / "a.png").getcolors(2**20)) > 500
    assert run("demo", "flip", "--picture", tmp_path / "a.gif")[0] == 0
    assert Image.open(tmp_path / "a.gif").n_frames > 5


def test_bench_compares_like_with_like(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(bench, "_MARATHON_METERS", 2)
    monkeypatch.setattr(bench, "_WIDE_GATES", 30)
    monkeypatch.setattr(bench.tournament, "ARCADE_METERS", 1)
    monkeypatch.setattr(bench.tournament, "MATCH_SECONDS", 2)
    figures = json.loads(json.dumps(bench.measure(Offscreen(), games=1, seconds=0.1)))
    assert len(bench.full_board()) == 15 * 8
    assert figures["full_board_state"]["largest_difference"] < 1e-12
    assert figures["16_wires_30_gates"]["largest_difference"] < 1e-12
    assert figures["frames_per_s_at_1280x720"] is None
    monkeypatch.setitem(sys.modules, "qiskit", None)
    assert "pip install qiskit" in bench.state_speed(0.01)["qiskit"]
    assert bench.wide_state_speed(0.01) is None


def test_a_circuit_s_file_or_link_opens_in_the_sandbox(run, tmp_path):
    (path := tmp_path / "one.qasm").write_text("qreg q[2];\nx q[1];")
    assert run(str(path))[1].endswith("01: 1000 shots\n")
    assert run('https://algassert.com/quirk#circuit={"cols":[["X"],[1,"Z"]]}')[1].endswith(
        "10: 1000 shots\n"
    )
    path.write_text("qreg q[2];\nx q[2];")
    assert "one.qasm:2:" in "".join(run(str(path))[1:])
