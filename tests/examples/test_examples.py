import ast
import importlib
import runpy

import esper
import pytest

from engine import Command, notices
from engine.ecs.registry import Registry
from engine.ecs.world import World
from engine.files.folders import EXAMPLE_MODS
from games.new_mod import TEMPLATES, new_mod
from games.picoputt import Round
from games.quantris import plugin as quantris
from games.quantris.puzzles import load_puzzle
from tests.support.desktop import ROOT, run_module

PONG = ROOT / "examples/pong.py"


@pytest.mark.parametrize("game", TEMPLATES)
def test_a_new_mod_passes_its_test_and_is_listed(game, tmp_path):
    env = {"PYTHONPATH": str(ROOT)}
    assert (
        run_module("games", "new-mod", "My Mod", "--game", game, cwd=tmp_path, env=env).returncode
        == 0
    )
    tested = run_module("pytest", "-q", "My Mod", cwd=tmp_path, env=env)
    assert "1 passed" in tested.stdout, tested.stdout
    assert "\nmy-mod:" in run_module(f"games.{game}", "list", "--mod", tmp_path / "My Mod").stdout
    assert "exists already" in run_module("games", "new-mod", tmp_path / "My Mod").stderr


@pytest.mark.parametrize("index", range(2))
def test_the_coins_mod_passes_its_own_tests(index):
    names = runpy.run_path(EXAMPLE_MODS / "coins/test_coins.py")
    [test for name, test in names.items() if name.startswith("test_")][index]()


def test_the_magnet_hole_is_won_by_flipping():
    with Round("magnets:let-go", mods=[EXAMPLE_MODS / "magnets"]) as game:
        game.advance(3000)
        assert not game.won
        game.restart()
        game.press("flip")
        game.advance(4500)
        assert game.won


@pytest.mark.parametrize("name", ["pond", "flowerpots"])
def test_the_level_packs_solutions_win(name):
    result = run_module(
        "games.picoputt", "demo", f"back-garden:{name}", "--mod", EXAMPLE_MODS / "back-garden"
    )
    assert "Won" in result.stdout, result.stderr


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/**/*.py")), ids=lambda path: path.name)
def test_examples_use_the_public_api_alone(path):
    imports = [
        node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)
    ]
    ours = [node for node in imports if node.module.startswith(("engine", "games"))]
    assert ours
    for node in ours:
        assert {alias.name for alias in node.names} <= set(
            importlib.import_module(node.module).__all__
        )


def test_pong_scores_against_a_bat_that_leaves_its_goal():
    pong = runpy.run_path(str(PONG))
    world = World(Registry(pong=pong["setup"]), seed=1)
    world.advance(900, [Command("up")])
    with world.active():
        assert esper.get_component(pong["Match"])[0][1].scores[1] > 0
    world.close()


def probe(app):
    return {"ticks": app.scenes[0].world.clock.now, "commands": len(app.scenes[0].world.log)}


def test_pong_plays_in_a_window(desktop):
    desktop.start("examples.pong", probe="tests.examples.test_examples:probe")
    desktop.key("w")
    desktop.wait(lambda state: state["commands"] == 2 and state["ticks"] > 10)
    desktop.key("Escape", "q")
    assert desktop.process.wait(60) == 0


def test_the_solver_takes_a_mods_kinds_to_its_workers():
    args = ("magnets:let-go", "--mod", EXAMPLE_MODS / "magnets", "--trials", 1, "--seconds", 1)
    result = run_module("games.picoputt", "solve", *args, "--workers", 1)
    assert "No winning round" in result.stdout + result.stderr, result.stderr


def test_two_new_mods_both_load_and_each_level_gets_its_own_mods_kind(tmp_path):
    for name in "abcd":
        new_mod(tmp_path / name, "picoputt" if name < "c" else "quantris")
    for file, old, new in (("b", "magnet.depth)", "-magnet.depth)"), ("d", '"1": -1j', '"1": 1j')):
        (path := tmp_path / file / "mod.py").write_text(
            path.read_text("utf-8").replace(old, new), "utf-8"
        )
    for name, pulled in (("a", True), ("b", False)):
        with Round(f"{name}:let-go", "numpy", mods=[tmp_path / "a", tmp_path / "b"]) as game:
            game.advance(60)
            assert (game.observe().position[0] < 72) == pulled
    rules = quantris.registry([tmp_path / "c", tmp_path / "d"])
    phases = [load_puzzle(f"{name}:halfway", rules).objective.state[1].imag for name in "cd"]
    assert phases[0] < 0 < phases[1]
    assert not notices.unread
    (outside := tmp_path / "mine.toml").write_bytes(
        (tmp_path / "c/puzzles/halfway.toml").read_bytes()
    )
    load_puzzle(outside, rules)
    assert "both add 'V'" in notices.unread[0]
