"""Rounds played through the real screens, recorded, and played back."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from engine import EngineError
from engine.ecs.replay import Playback, confirm, record
from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.saves.replays import read_replay, read_replay_for
from engine.saves.scores import best_replay_path, best_scores
from engine.saves.settings import change_setting
from engine.ui.app import App
from engine.wave import Particle
from games.picoputt import Round
from games.picoputt.levels import level_names, load_solution
from games.picoputt.plugin import registry
from games.picoputt.session import open_replay
from games.picoputt.view.navigation import Navigator
from games.quantris.model.components import State
from games.quantris.session import open_world
from games.quantris.view.score_screen import ScoreScreen
from tests.support.desktop import ROOT, run_module

LEVEL = """
size = [120, 80]
ball = {at = [35, 40]}
hole = {at = [90, 40], radius = 20}
detector = [{rect = [0, 0, 50, 80], every = 0.2}]
"""
FIXTURES = ROOT / "tests/fixtures/format-1"


def perform(scene, keys, camera=None, look=lambda: None):
    """Hold each key for some frames. Returns what `look` finds just before the scene closes."""
    app = App(Offscreen())
    app.push(scene)
    for key in keys:
        app.key_down(key)
        for _ in range(7):
            app.frame(1 / 60)
        app.key_up(key)
        if camera:
            camera.shoot(app)
    found = look()
    app.quit()
    return found


def play_picoputt(path, camera=None):
    play = Navigator(path, "cpu", seed=3).play()
    keys = ["ENTER", "UP", "ENTER", "I", "SPACE", "J", "G", "M", "P", "K", "SPACE", "V"]
    return perform(play, keys, camera, lambda: play.world.resource(Particle).psi)


def play_quantris(camera=None):
    change_setting("repeat_delay", 67)
    race = ScoreScreen(open_world("marathon", 5))
    keys = random.Random(1).choices(["UP", "DOWN", "X", "Z", "RIGHT", "LEFT", "C", "A"], k=60)
    return perform(race, keys, camera, lambda: str(race.world.resource(State).stack.circuit))


def recorded(home):
    return max(home.glob("replays/*/recent/*.json"), key=lambda path: path.stat().st_mtime_ns)


def test_a_picoputt_replay_is_exact_at_home_and_close_on_the_other_back_ends(backend, level, home):
    psi = play_picoputt(path := level(LEVEL))
    path.unlink()
    replay = read_replay(recorded(home))
    assert len(replay.outcomes["detectors"]) > 3
    # Another seed too: it is the recorded outcomes that must steer it.
    seed = replay.seed + (backend != "cpu")
    world = open_replay(replace(replay, seed=seed), path, registry(), backend)
    Playback(replay, world).advance(replay.steps)
    again = world.resource(Particle).psi
    world.close()
    assert np.array_equal(again, psi) if backend == "cpu" else abs(np.vdot(again, psi)) > 0.995


def test_a_quantris_replay_ends_on_the_same_board(home):
    board, replay = play_quantris(), read_replay(recorded(home))
    with open_world("marathon", replay.seed) as world:
        Playback(replay, world).advance(replay.steps)
        assert str(world.resource(State).stack.circuit) == board


def test_drawing_changes_nothing(gl, level):
    camera = Camera((320, 200))
    assert np.array_equal(play_picoputt(level(LEVEL), camera), play_picoputt(level(LEVEL)))
    assert play_quantris(camera) == play_quantris()
    camera.close()


@pytest.mark.parametrize("game", ["picoputt", "quantris"])
def test_a_replay_of_format_1_is_the_same_under_another_hash_seed(gl, game, tmp_path):
    file, pictures = FIXTURES / f"{game}.json", []
    checked = run_module(f"games.{game}", "replay", file, env={"PYTHONHASHSEED": "1"})
    assert "confirmed" in checked.stdout, checked.stderr
    for seed in "23":
        picture = tmp_path / f"{seed}.png"
        run_module(
            f"games.{game}", "replay", file, "--picture", picture, env={"PYTHONHASHSEED": seed}
        )
        # Below the status bar, which shows the machine's speed.
        pictures.append(np.asarray(Image.open(picture))[60:])
    assert np.array_equal(*pictures)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"score": 1}, "claims a score of 1"),
        ({"format": 3}, "Update the game"),
        ({"game": "quantris"}, "is a replay of 'quantris'"),
        ({"mods": {"examples/mods/magnets": "1.0"}}, "was played with examples/mods/magnets 1.0"),
        ({"source": "[ball]"}, "its level cannot be used"),
        ({"seed": "many"}, "seed: should be a whole number"),
        ({"commands": [{"step": 0, "action": "__import__"}]}, "command 1 is refused"),
        (
            {"commands": [{"step": 0, "action": "putt", "args": {"at": None}}]},
            "command 1 is refused",
        ),
        (
            {"commands": [{"step": 0, "action": "measure"}], "outcomes": {"measurement": [[1]]}},
            "damaged",
        ),
        (
            {
                "commands": [{"step": 0, "action": "measure"}],
                "outcomes": {"measurement": [[-50, 0, 0, 0]]},
            },
            "off the grid",
        ),
        (None, "damaged"),
    ],
)
def test_a_damaged_or_mismatched_replay_says_so(tmp_path, change, cause):
    text = (FIXTURES / "picoputt.json").read_text()
    (file := tmp_path / "r.json").write_text(
        json.dumps(json.loads(text) | change) if change else text[:90]
    )
    with pytest.raises(EngineError, match=cause):
        replay = read_replay_for("picoputt", registry(), file)
        confirm(replay, open_replay(replay, file, registry(), "auto"))


def test_a_win_goes_on_the_scorecard_with_its_replay(gl):
    name, app = level_names()[0], App(Offscreen())
    app.push(play := Navigator(name, "cpu").play())
    solution = load_solution(name)
    Playback(solution, play.world).advance(solution.steps)
    for _ in range(90):
        app.frame(1 / 60)
    assert "your best so far" in app.top.text
    app.quit()
    assert best_scores("picoputt") == {name: solution.score}
    assert Navigator().first_unwon() == level_names()[1]
    best = read_replay(file := best_replay_path("picoputt", name))
    assert "a win" in confirm(best, open_replay(best, file, registry(), "auto"))


def test_slow_motion_replays_exactly_even_where_a_mod_counts_passes(level, home, tmp_path):
    (tmp_path / "mod.toml").write_text('id = "gust"\nversion = "1"\napi = 1\ngame = "picoputt"')
    (tmp_path / "mod.py").write_text(
        "import esper\nfrom engine import Stage\nfrom engine.wave import Field\n"
        "def gust(tick):\n"
        "    for _, field in esper.get_component(Field): field.gain = tick.random('g').random()\n"
        "def setup(mod): mod.system(Stage.PREPARE, gust)\n"
    )
    registry.choose([tmp_path], None)
    play = Navigator(path := level(LEVEL), "cpu", seed=3).play()
    psi = perform(
        play,
        ["SPACE", "S", "I", "PERIOD", "P", "S", "G"],
        look=lambda: play.world.resource(Particle).psi,
    )
    replay = read_replay(recorded(home))
    for pace in (replay.steps, 3):
        world = open_replay(replay, path, registry(), "cpu")
        playback = Playback(replay, world)
        while playback.progress < 1:
            playback.advance(min(pace, playback.left))
        assert np.array_equal(world.resource(Particle).psi, psi)
        world.close()


def test_a_replay_that_ends_on_its_winning_turn_is_confirmed(backend, level):
    path = level(
        "size = [80, 70]\nball = {at = [29, 35]}\ndrag = 0.01\nhole = {at = [40, 35], radius = 24}"
    )
    with Round(path, backend) as game:
        while not game.won and game.turn < 3000:
            game.advance(5)
        replay = record(game._world)
    assert replay.steps > 0
    assert "a win" in confirm(replay, open_replay(replay, path, registry(), backend))
