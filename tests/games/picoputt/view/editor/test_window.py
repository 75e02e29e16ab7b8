import os
import time
import tomllib
from unittest import mock

from engine.files.folders import EXAMPLE_MODS
from games.picoputt.plugin import registry
from tests.games.picoputt.view.editor.hand import Hand
from tests.support.desktop import PATIENCE

EASY = """size = [64, 48]
drag = 0.01
ball = { at = [22, 24], sigma = 4 }
hole = { at = [32, 24], radius = 24 }
magnet = { at = [60, 44], radius = 4 }
"""


def probe(app):
    editor = app.scenes[0]
    spots = {name: hotspot.box.centre for name, hotspot in editor.hotspots.named.items()}
    ends = {
        name: editor.gestures.frame.spot(at) for name, at in (("a", (100, 20)), ("b", (108, 100)))
    }
    return {"spots": spots | ends, "unsaved": editor.draft.unsaved}


def await_verdict(hand):
    deadline = time.monotonic() + PATIENCE
    while hand.app.top is hand.editor and time.monotonic() < deadline:
        hand.app.frame(0.05)
        time.sleep(0.05)


def test_a_level_is_drawn_played_named_and_saved_in_a_real_window(desktop, own_levels):
    env = {"QUANTUM_GAMES_HOME": str(own_levels.parent)}
    name = "tests.games.picoputt.view.editor.test_window:probe"
    desktop.start("games.picoputt", "edit", "--backend", "numpy", probe=name, env=env)
    state = desktop.settle()
    for spot, *button in (("tool wall", "click", 1), ("a", "mousedown", 1), ("b", "mouseup", 1)):
        desktop.move(*(each * state["scale"] for each in state["spots"][spot]))
        desktop.xdotool(*button)
    desktop.wait(lambda state: state["unsaved"])
    for key, scene in (("t", "PlayTestScreen"), ("t", "Editor"), ("ctrl+s", "TextField")):
        desktop.key(key)
        desktop.wait(lambda state, scene=scene: state["scene"] == scene)
    desktop.xdotool("type", "The Gate 2")
    desktop.key("BackSpace", "3", "Return")
    desktop.wait(lambda state: state["scene"] == "Editor" and not state["unsaved"])
    saved = tomllib.loads((own_levels / "the-gate-3.toml").read_text())
    assert (saved["name"], saved["wall"]) == ("The Gate 3", [{"rect": [100, 20, 108, 100]}])


def test_the_solver_finds_a_par_for_a_level_with_a_mods_kind(camera, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    (path := tmp_path / "easy.toml").write_text(EASY)
    with mock.patch.dict(os.environ):
        registry.choose([EXAMPLE_MODS / "magnets"], None)
        hand = Hand(camera, registry(), path)
        hand.key("P")
        hand.fill("name", "Typed meanwhile")
        await_verdict(hand)
    assert hand.app.top.title == "The solver wins in 1"
    hand.key("P")
    assert hand.draft.level().header.par == 2
    hand.app.quit()


def test_a_search_needs_a_hole_and_ends_when_the_course_changes(hand):
    hand.click((288, 128))
    hand.key("DELETE", "P")
    await_verdict(hand)
    assert "has no [hole]" in hand.app.top.text
    hand.key("ESCAPE")
    hand.editor.par.start(hand.draft.level())
    hand.key("CTRL+Z")
    assert "solver has stopped" in hand.editor.editing.notice


def test_a_signal_keeps_unsaved_work(desktop, home):
    desktop.start("games.picoputt", "edit", "--backend", "numpy", probe=f"{__name__}:nothing")
    desktop.key("Tab", "Right")
    desktop.settle(10)
    desktop.process.terminate()
    assert desktop.process.wait(60) == 130
    assert "at = [52, 80.5]" in (home / "levels/rescued.toml").read_text()


def nothing(_app):
    return {}
