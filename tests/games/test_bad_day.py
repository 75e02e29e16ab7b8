"""Mistakes in files that are being edited, waves that blow up, and errors that nobody expected."""

import json

import numpy as np

from engine.files.folders import ASSETS
from engine.notices import faults
from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App
from engine.wave import Particle
from games.picoputt.view.navigation import Navigator
from games.quantris import plugin
from games.quantris.puzzles import load_puzzle
from games.quantris.session import open_world
from games.quantris.view.puzzles.puzzle_screen import PuzzleScreen
from tests import soak
from tests.support.desktop import ONLY_LINUX, run_module


def wait(app):
    for _ in range(9):
        app.frame(0.1)


def test_saving_a_level_updates_the_game_unless_it_is_wrong(level):
    text = 'name = "{}"\nsize = [60, 40]\nball = {{at = [{}, 20]}}'
    path, app = level(text.format("One", 20)), App(Offscreen())
    app.push(Navigator(path, "numpy").play())
    path.write_text(text.format("Two", 999))
    wait(app)
    assert app.top.course.name == "One"
    assert "off the 60 × 40 grid" in next(iter(faults.values()))
    path.write_text(text.format("Three", 30))
    wait(app)
    assert (app.top.course.name, len(app.scenes), faults) == ("Three", 1, {})
    app.quit()


def test_saving_a_puzzle_does_the_same(level):
    text = min((ASSETS / "puzzles").glob("*.toml")).read_text()
    path, app = level(text), App(Offscreen())
    app.push(PuzzleScreen(open_world("puzzle", 0, first := load_puzzle(path, plugin.registry()))))
    path.write_text(text + "\ncolums = 9")
    wait(app)
    assert app.top.puzzle is first
    assert "Did you mean 'columns'" in next(iter(faults.values()))
    path.write_text(text.replace(first.name, "Renamed", 1))
    wait(app)
    assert (app.top.puzzle.name, faults) == ("Renamed", {})
    app.quit()


def test_a_wave_that_is_not_finite_stops_the_round_and_restart_mends_it(gl, backend, level):
    app, camera = App(Offscreen()), Camera((320, 200))
    app.push(play := Navigator(level("size = [60, 40]\nball = {at = [30, 20]}"), backend).play())
    play.world.resource(Particle).solver.load(np.full((40, 60), np.nan + 0j))
    app.key_down("TAB")
    wait(app)
    camera.shoot(app)
    assert "no longer finite" in play.fault
    app.key_down("R")
    wait(app)
    camera.shoot(app)
    assert not app.top.fault
    app.quit()
    camera.close()


def test_an_unexpected_error_leaves_a_log_and_a_replay(desktop, home, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import engine.wave as s; s.Putt.phase = lambda *_: 1 / 0"
    )
    desktop.start(
        "games.picoputt",
        probe="tests.games.test_bad_day:probe",
        env={"PYTHONPATH": f"{tmp_path}:."},
    )
    desktop.wait(lambda state: state["scene"] == "PlayScreen")
    desktop.key("Return", "Return")
    assert desktop.process.wait(60) == 1
    assert "Traceback" not in desktop.log.read_text()
    [log], [replay] = home.glob("logs/*.log"), home.glob("logs/*.json")
    assert str(log) in desktop.log.read_text()
    assert "ZeroDivisionError" in log.read_text()
    assert json.loads(replay.read_text())["commands"][-1]["action"] == "putt"


def probe(app):
    return {}


@ONLY_LINUX
def test_the_doctor_reports_the_machine(gl, home):
    result = run_module("games", "doctor", env={"MESA_GL_VERSION_OVERRIDE": "4.1"})
    assert result.returncode == 0, result.stdout
    for words in (
        "numpy 2",
        "OpenGL 4.1",
        "cpu, because OpenGL is older than 4.3",
        "audio",
        str(home),
    ):
        assert words in result.stdout


@ONLY_LINUX
def test_a_short_soak_leaks_nothing(gl):
    for game in soak.GAMES:
        first, *_, last = soak.soak(game, minutes=0.1, rounds=2, shots=1)
        assert (last.worlds, last.gl_objects) == (first.worlds, first.gl_objects)
        assert last.megabytes < first.megabytes + soak.SLACK_MEGABYTES
