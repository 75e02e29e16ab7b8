import json

import numpy as np
import pytest
from PIL import Image

from engine.ecs.entries import Kind
from engine.files.levels import Level
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App, Pointer
from engine.wave import Particle
from games.picoputt.model.components import Options
from games.picoputt.session import open_world
from games.picoputt.tools.check import level_schema
from games.picoputt.view.navigation import Navigator


def terrain(hand):
    return hand.editor.editing.live.world.resource(Particle).terrain.landscape


def test_every_kind_can_be_placed_moved_turned_resized_and_deleted(hand, kinds):
    # A building puzzle's kinds do not go with a hole, and have the next test.
    building = {"workshop", "goal", "bomb", "bag", "part"}
    for name in kinds.all(Kind).keys() - {"picture", "rule", *building}:
        hand.place(name, (180, 60), (220, 90))
        assert not hand.problems, name
        for key in ("RIGHT", "BRACKETLEFT", "Q"):
            before = hand.table
            hand.key(key)
            round_or_endless = ("ball", "hole", "well", "hill", "bowl") if key == "Q" else ()
            point = name == "flux" and key != "RIGHT"
            assert (hand.table == before) == (name in round_or_endless or point), (name, key)
        assert name in [thing.kind.name for thing in hand.draft.level().things]
        hand.key("DELETE")
        assert not hand.draft.plan.of_kind(kinds.get(Kind, name))
        hand.key(*["CTRL+Z"] * 5)
        assert not hand.draft.unsaved


def test_a_hole_can_be_made_a_building_puzzle_and_tried(hand):
    hand.place("bag", (100, 200))
    assert "Add a [[goal]]" in str(hand.problems)
    hand.place("goal", (180, 200), (240, 240))
    hand.place("bomb", (180, 20), (220, 60))
    hand.place("part", (200, 128))
    hand.place("workshop", (100, 200))
    plan, kinds = hand.draft.plan, hand.draft.registry.all(Kind)
    [ball], [hole] = plan.of_kind(kinds["ball"]), plan.of_kind(kinds["hole"])
    hand.draft.keep(plan.without([hole.id]).with_sketches([ball.changed({"momentum": [1, 0]})]))
    hand.key("T", "1")
    assert hand.app.top.world.score.points == 1
    hand.key("T")
    assert not hand.problems


def test_a_wall_is_drawn_moved_and_stretched_on_the_grid(hand):
    hand.place("wall", (151, 21), (169, 99))
    assert hand.table == {"rect": [152, 20, 168, 100]}
    hand.drag((160, 40), (181, 45))
    assert hand.table == {"rect": [172, 24, 188, 104]}
    hand.drag((180, 104), (150, 255))
    assert hand.table == {"rect": [172, 24, 188, 257]}
    assert (~terrain(hand).free).sum() == 16 * 233
    hand.key("G", "G", "G")
    hand.drag((188, 24), (190.3, 30.7))
    assert hand.table == {"rect": [172, 30.7, 190.3, 257]}


def test_a_box_turns_into_a_polygon_and_back(hand):
    hand.place("wall", (100, 20), (180, 40))
    frame = hand.editor.gestures.frame
    hand.sweep(hand.editor.gestures.knob(), frame.spot((100, 70)))
    assert list(hand.table) == ["polygon"]
    assert not terrain(hand).free[50, 160]
    hand.key("Q", "Q", "Q")
    assert hand.table == {"rect": [130, -10, 150, 70]}


def test_a_polygon_gains_and_loses_corners_but_never_crosses_itself(hand):
    hand.place("wall", (120, 20), (200, 100))
    hand.press("Polygon")
    square = hand.table
    hand.drag((160, 20), (160, 48))
    assert hand.table["polygon"][1] == [160, 48]
    hand.drag((160, 48), (160, 120))
    assert hand.table["polygon"][1] == [160, 48]
    assert "crosses itself" in hand.editor.editing.notice
    hand.drag((160, 48), (120, 20))
    assert hand.table == square


def test_a_drag_is_one_step_and_can_be_given_up(hand):
    spot = hand.editor.gestures.frame.spot
    hand.app.point(Pointer("press", spot((76, 128))))
    for x in (100, 120, 140):
        hand.app.point(Pointer("move", spot((x, 60))))
        hand.look()
    assert hand.table["at"] == [140, 60]
    hand.key("ESCAPE")
    assert not hand.draft.unsaved
    hand.drag((76, 128), (140, 60))
    hand.key("CTRL+Z")
    assert not hand.draft.unsaved
    hand.key("CTRL+Y")
    assert hand.table["at"] == [140, 60]


def test_several_things_are_selected_and_copied_together(hand):
    hand.place("hill", (160, 200))
    hand.place("wall", (200, 200), (208, 240))
    hand.drag((110, 250), (230, 160))
    hand.key("CTRL+D")
    assert [sketch.table for sketch in hand.draft.selected] == [
        {"at": [176, 184]},
        {"rect": [216, 184, 224, 224]},
    ]
    assert len(hand.draft.plan.sketches) == 6


def test_the_view_zooms_about_the_pointer_and_pans(hand):
    gestures = hand.editor.gestures
    spot, before = gestures.frame.spot((200, 100)), gestures.frame.zoom
    hand.app.point(Pointer("wheel", spot, 5))
    assert gestures.frame.zoom > 3 * before
    assert gestures.frame.point(spot) == pytest.approx((200, 100))
    hand.app.key_down("SPACE")
    hand.drag((220, 110), (200, 100))
    hand.app.key_up("SPACE")
    assert gestures.frame.point(spot) == pytest.approx((220, 110))
    hand.place("hill", (220, 112))
    assert hand.table == {"at": [220, 112]}
    hand.key("0")
    assert gestures.frame.zoom == before


def test_the_smallest_thing_under_the_pointer_is_picked(hand):
    hand.place("sand", (8, 8), (380, 250))
    hand.key("ESCAPE")
    hand.click((76, 128))
    assert hand.draft.selected[0].kind.name == "ball"


def test_the_outside_of_a_shape_is_picked_from_outside(hand):
    hand.place("wall", (20, 20), (360, 240))
    hand.press("key outside")
    hand.click((180, 60))
    assert not hand.draft.selected
    hand.click((5, 5))
    assert hand.table["outside"]


def test_the_form_refuses_a_bad_value_and_says_why(hand):
    hand.click((288, 128))
    hand.fill("radius", "-3")
    assert "should be at least 2" in hand.app.top.fault
    hand.key("CTRL+A")
    hand.type("30x\b")
    hand.key("TAB")
    hand.type(".1")
    hand.key("ENTER")
    assert hand.table == {"at": [288, 128.5], "radius": 30, "depth": 0.1}
    hand.app.point(Pointer("wheel", hand.editor.hotspots.named["key radius"].box.centre, 1))
    assert hand.table["radius"] == 31
    hand.fill("radius", "")
    assert "radius" not in hand.table


def test_text_is_edited_at_the_caret_and_escape_drops_it(hand):
    hand.fill("name", "Ét test")
    hand.press("key name")
    hand.key("HOME", "RIGHT", "RIGHT")
    hand.type("é")
    hand.key("DELETE", "ENTER")
    assert hand.draft.plan.header["name"] == "Ététest"
    hand.press("key size")
    hand.type("100 80")
    hand.look()
    assert terrain(hand).free.shape == (80, 100)
    hand.key("ESCAPE")
    assert terrain(hand).free.shape == (257, 385)


def test_a_mods_kind_gets_a_form_handles_and_a_schema(hand, kinds):
    hand.place("magnet", (160, 60))
    hand.drag((180, 60), (200, 60))
    hand.key("Q")
    for key in ("pole", "lit"):
        hand.press(f"key {key}")
    hand.fill("b", "0.2")
    hand.fill("beats", "1, 2")
    hand.fill("label", "N")
    magnet = hand.draft.level().things[-1].component
    assert vars(magnet) == {
        **{"at": (160, 60), "label": "N", "radius": 40, "angle": 15, "B": 0.2},
        **{"pole": "south", "lit": True, "beats": [1, 2]},
    }
    assert terrain(hand).potential[60, 160] == pytest.approx(-0.2, abs=1e-3)
    schema = json.loads(level_schema(kinds))["definitions"]["magnet"]
    assert (schema["required"], len(schema["properties"])) == (["at", "label"], 8)


def test_a_mods_spawner_that_fails_is_a_problem_of_that_thing(hand):
    hand.place("magnet", (160, 60))
    hand.fill("b", "0")
    assert "ZeroDivisionError" in hand.problems[0].cause
    hand.key("CTRL+Z")
    assert not hand.problems


def test_what_the_grid_loses_is_told_and_is_no_problem(hand):
    hand.place("hill", (160, 60))
    hand.fill("radius", "0.5")
    [[loss]] = hand.editor.editing.live.losses.values()
    assert "too narrow for the grid" in loss.cause
    assert not hand.problems
    hand.key("CTRL+Z")
    assert not hand.editor.editing.live.losses


def test_a_kind_with_no_place_is_picked_by_its_label(hand):
    hand.place("rule", (200, 30))
    hand.key("ESCAPE")
    (badge,) = hand.editor.gestures.badges().values()
    hand.sweep(badge.centre, badge.centre)
    assert hand.table == {"strokes": 1}


def test_a_picture_is_copied_beside_the_level(hand, tmp_path, monkeypatch, own_levels):
    Image.new("L", (4, 4)).save(tmp_path / "block.png")
    monkeypatch.chdir(tmp_path)
    hand.place("picture", (120, 20), (160, 40))
    hand.choose("block.png")
    assert (own_levels / "block.png").exists()
    assert (~terrain(hand).free).sum() == 40 * 20
    hand.key(*"Q" * 6)
    assert not terrain(hand).free[10:50, 130:150].any()


def test_what_is_shown_is_what_is_played(hand, kinds):
    hand.place("sand", (100, 20), (200, 100))
    hand.place("ice", (150, 50), (250, 120))
    hand.place("formula", (200, 200))
    hand.fill("wall", "r < 9")
    world = open_world(hand.draft.level(), kinds, "numpy", 0, Options())
    for name, played in vars(world.resource(Particle).terrain.landscape).items():
        assert played is None or np.allclose(getattr(terrain(hand), name), played), name
    world.close()


def test_the_games_menu_opens_the_hole_in_the_editor(camera):
    app = App(Offscreen())
    app.push(play := Navigator("classic", "numpy").play())
    for key in ("ESCAPE", "E"):
        app.key_down(key)
    assert app.top.draft.level().things == play.world.resource(Level).things
    assert app.top.draft.path is None
    app.quit()


def test_one_key_plays_the_level_and_comes_back(hand):
    hand.place("wall", (60, 100), (100, 160))
    hand.key("T")
    assert hand.app.top is hand.editor
    assert hand.draft.selected[0].kind.name == "ball"
    hand.drag((76, 128), (140, 40))
    hand.key("T")
    assert not hand.app.top.world.resource(Particle).terrain.landscape.free[128, 80]
    hand.key("R")
    hand.key("T")
    assert hand.app.scenes == [hand.editor]
    assert len(hand.draft.undos) == 2
