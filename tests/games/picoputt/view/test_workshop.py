"""The building screen, worked with a pointer alone and with keys alone."""

import random

import numpy as np
import pytest

from engine.ecs import record
from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App, Pointer
from games.picoputt.model.components import Options
from games.picoputt.view.menus.win_card import WinCard
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.records import bests
from games.picoputt.view.workshop.guides import first_meeting
from games.picoputt.view.workshop.report import lost_spots


class Player:
    def __init__(self, camera, name):
        self.app, self.camera = App(Offscreen()), camera
        self.screen = Navigator(name, "cpu").play()
        self.app.push(self.screen)
        self.look()

    def look(self):
        self.app.frame(1 / 60)
        self.camera.shoot(self.app)

    def spot(self, x, y):
        return self.screen.frame.spot((x, y))

    def button(self, name):
        return (self.screen.side_buttons.boxes | self.screen.grip.buttons)[name].centre

    def drag(self, start, end=None):
        """As a finger does it, with no move before the press."""
        for kind, at in (("press", start), ("move", end or start), ("release", end or start)):
            self.app.point(Pointer(kind, at))
            self.app.frame(1 / 60)
        self.look()

    def keys(self, *keys):
        for key in keys:
            self.app.key_down(key)
            self.app.key_up(key)

    def wait(self):
        while self.screen.running:
            self.app.frame(0.1)
        self.look()
        with self.screen.world.active():
            return self.screen.advice()[0]

    @property
    def layout(self):
        return self.screen.builder.layout


@pytest.fixture
def player(gl):
    camera, players = Camera((480, 300)), []
    yield lambda name: players.append(Player(camera, name)) or players[-1]
    for each in players:
        each.app.quit()
    camera.close()


def test_a_finger_builds_misses_learns_why_and_wins(player):
    it = player("one-mirror")
    it.drag(it.button("take 1"), it.spot(205, 69))
    assert it.layout == {(208, 64): ("mirror", 90)}
    it.drag(it.button("turn left"))
    it.drag(it.button("run"))
    assert "but it needs 70%" in it.wait()
    [(x, y), share] = it.screen.report.spots[0]
    assert (x < 120, y < 30, share > 0.4) == (True, True, True)
    knob = it.screen.grip.knobs(it.screen.frame, it.screen.builder.piece)[0]
    it.drag(knob, it.spot(240, 97))
    assert it.layout == {(208, 64): ("mirror", 45)}
    it.drag(it.button("run"))
    it.wait()
    for _ in range(20):
        it.app.frame(0.1)
    assert isinstance(it.app.top, WinCard)
    assert bests() == {"one-mirror": 1}


def test_a_part_dragged_off_the_course_goes_back_and_undo_returns_it(player):
    it = player("michelson")
    it.drag(it.spot(144, 112), it.spot(200, 112))
    assert it.layout == {}
    it.drag(it.button("take 1"))
    [peg] = before = it.layout
    it.drag(it.spot(*peg), it.button("run"))
    assert (it.layout, it.screen.running) == ({}, False)
    it.drag(it.button("undo"))
    assert it.layout == before


def test_keys_alone_solve_it_and_time_waits_for_the_run(player):
    it = player("one-mirror")
    it.keys("1", *["RIGHT"] * 4, *["DOWN"] * 2, *"EEE")
    assert it.layout == {(208, 64): ("mirror", 45)}
    it.keys("R", "U")
    it.app.frame(0.1)
    assert it.screen.world.clock.now == 0
    it.keys("SPACE")
    it.wait()
    assert record(it.screen.world).won


def test_a_part_says_its_angle_and_at_first_how_to_turn_it(player):
    it = player("one-mirror")
    it.drag(it.button("take 1"), it.spot(208, 64))
    assert it.wait().endswith("knobs turn it.")
    it.drag(it.button("turn right"))
    assert it.wait().startswith("Mirror at (208, 64), 75°.")
    it.drag(it.button("turn left"))
    assert "knobs" not in it.wait()


def test_the_dotted_line_knows_the_first_part_in_its_way(player):
    it = player("fair-shares")
    it.drag(it.button("take 1"), it.spot(208, 64))
    it.drag(it.button("take 2"), it.spot(112, 160))
    with it.screen.world.active():
        assert first_meeting((48, 64), 0) == pytest.approx(160)
        assert first_meeting((240, 64), 0) == np.inf


def test_no_input_is_ever_refused_by_the_rules(player):
    it, chance = player("tell-tale"), random.Random(1)
    keys = [*"123QEWNUR", "LEFT", "RIGHT", "UP", "DOWN", "DELETE", "SPACE", "PERIOD"]
    for _ in range(250):
        if chance.random() < 0.5:
            it.keys(chance.choice(keys))
        else:
            pegs = [it.spot(*peg) for peg in it.layout]
            anywhere = (chance.uniform(120, 960), chance.uniform(0, 600))
            at = chance.choice([anywhere, it.button("take 2"), *pegs])
            kind = chance.choice(["press", "move", "move", "release", "cancel", "wheel"])
            it.app.point(Pointer(kind, at, 1))
        it.app.frame(1 / 60)
    it.look()
    assert not it.screen.fault
    assert len(it.screen.world.log) > 50


def test_losses_that_lie_close_together_keep_their_own_shares():
    lost = np.zeros((208, 304))
    lost[70:82, 126:130] = lost[126:138, 126:130] = 0.1 / 48
    assert [share for _, share in lost_spots(lost)] == pytest.approx([0.1, 0.1])


def test_practice_and_the_ghost_do_not_follow_a_golfer_into_the_workshop(player):
    it = player("classic")
    it.keys("A", "G")
    golf = it.app.top
    assert golf.practice and golf.world.resource(Options).ghost
    golf.organiser.go(it.app, "one-mirror")
    options = it.app.top.world.resource(Options)
    assert not (options.practice or options.ghost)
    it.keys("ESCAPE")
    assert not [item for item in it.app.top.items if "practice" in item.label.lower()]
