"""Rounds, hints, the notebook and the buttons, as a player meets them."""

import numpy as np
import pytest

from engine import Command
from engine.ecs import record
from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.ui import App, Pointer
from games.picoputt.levels import load_solution
from games.picoputt.matches import Match, latest_match
from games.picoputt.plugin import registry
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.records import bests
from games.picoputt.view.referee import Referee

WINNER = Command("putt", load_solution("first-putt").commands[0].args)


class Player:
    def __init__(self):
        self.app, self.camera = App(Offscreen()), Camera((480, 300))

    def press(self, *keys):
        for key in keys:
            self.app.key_down(key)
            self.app.key_up(key)
            self.app.frame(0)
        return self.app.top

    def tap(self, box):
        for kind in ("press", "release"):
            self.app.point(Pointer(kind, box.centre))

    def button(self, action):
        self.camera.shoot(self.app)
        self.tap(self.app.top.side_buttons.boxes[action])

    def item(self, label):
        self.camera.shoot(self.app)
        top = self.app.top
        items = top.items if hasattr(top, "items") else top._items()
        self.tap(top.boxes[next(n for n, it in enumerate(items) if label in it.label)])

    def until(self, scene):
        for _ in range(500):
            if type(self.app.top).__name__ == scene:
                self.camera.shoot(self.app)
                return self.app.top
            self.app.frame(0.1)
        raise AssertionError(f"{self.app.top} is no {scene}")

    def win(self):
        self.app.top.send(WINNER)
        self.app.top.world.advance(2100)
        return self.until("WinCard")

    def start(self, *players):
        match = Match(title="One", players=players, holes=("first-putt",), pars=(2,))
        Referee(self.app, match, None, "cpu").go_on()
        return self.press("ENTER")

    def resume(self):
        self.app.quit()
        Navigator(backend="cpu").set_up_round(self.app)
        self.item("Resume")
        self.until("Scorecard")
        return self.press("ENTER")


@pytest.fixture
def player(gl):
    yield (player := Player())
    player.app.quit()
    player.camera.close()


def test_a_round_for_three_with_a_restart_and_a_pick_up(player):
    player.start("Ada", "Bo", "Cy")
    player.win()
    assert player.press("ENTER").title == "Bo to play"
    assert player.press("ENTER", "SPACE", "R").carried == 0.5
    player.win()
    player.press("ENTER", "ENTER", "ESCAPE")
    player.item("Pick up")
    assert player.until("Ending").title == "Ada wins by ½!"
    assert (latest_match()[0].scores, bests()) == ((1, 1.5, 6), {"first-putt": 1})
    assert player.press("R").title == "Ada to play"


def test_a_stroke_past_the_limit_ends_the_turn(player):
    play = player.start("Ada", "Bo")
    assert player.press(*["SPACE"] * 12) is play
    assert player.press("SPACE").title == "Bo to play"


def test_a_quit_in_the_middle_of_a_putt_resumes_the_very_wave(player):
    play = player.start("Ada")
    player.press("B", "ESCAPE", "SPACE")
    play.send(WINNER)
    play.world.advance(203)
    psi, replay = play.wave.psi, record(play.world)
    again = player.resume()
    assert np.array_equal(again.wave.psi, psi)
    assert (record(again.world), again.pace.paused) == (replay, True)
    assert player.press("B").title == "Hint 1 of 2"


def test_a_round_is_saved_at_each_stroke_and_survives_a_changed_level(player, capsys):
    player.start("Ada")
    player.press("SPACE")
    match, path = latest_match()
    assert match.attempt.score == 0.5
    player.app.quit()
    path.write_text(path.read_text().replace("radius = 30", "radius = 31"))
    again = player.resume()
    assert (again.carried, again.world.score.points) == (0.5, 0)
    assert "from the tee" in capsys.readouterr().err


def test_a_round_is_set_up_by_pointer(player):
    Navigator(backend="cpu").set_up_round(player.app)
    for label in ("back nine", "2 players", "Player 2"):
        player.item(label)
    player.app.type("Player 1")
    assert "Another player" in player.press("ENTER").fault
    player.press("CTRL+A")
    player.app.type(" Bo ")
    player.press("ENTER")
    player.item("Start")
    match = player.app.scenes[0].organiser.match
    assert (match.players, match.holes[0], len(match.holes)) == (("Player 1", "Bo"), "classic", 9)


def test_hints_come_in_steps_and_stay_in_the_replay_after_a_restart(player):
    player.app.push(play := Navigator("lens", "cpu").play())
    first, second = play.course.hints
    assert not record(play.world).commands
    assert player.press("B").text == player.press("ESCAPE", "B").text == first
    assert second in player.press("B").text
    again = player.press("ESCAPE", "ESCAPE", "W", "ESCAPE", "R")
    actions = [cue.action for cue in record(again.world).commands if cue.action != "club"]
    assert again is not play
    assert actions == ["hint", "hint", "bot_move"]


def test_the_latest_hint_stays_under_the_course(player):
    def advice(*keys):
        play = player.press(*keys)
        with play.world.active():
            return play.advice()[0]

    player.app.push(play := Navigator("lens", "cpu", seed=1).play())
    first, second = play.course.hints
    assert advice() == play.course.hint
    assert advice("B", "ESCAPE") == advice("SPACE") == first
    assert advice("B", "B", "ESCAPE") == advice("R") == second


def test_a_newcomer_is_led_to_the_first_hole_and_its_effect_into_the_notebook(player):
    player.app.push(play := (navigator := Navigator(backend="cpu")).welcome())
    assert play.course.name == "Classic"
    assert player.press("R").offer
    assert player.press("N").course.name == "First Putt"
    navigator.show_notebook(player.app)
    assert player.until("Notebook").tally() == "0 of 18 effects found"
    player.press("ESCAPE")
    player.win()
    player.press("L")
    assert player.until("HolePicker").tally() == "3 of 54 medals"
    navigator.show_notebook(player.app)
    assert player.until("Notebook").tally() == "1 of 18 effects found"
    player.app.push(Navigator(backend="cpu").welcome())
    assert player.app.top.offer.label == "Play your next hole"
    assert player.press("N").course.name == "Spreading"
    player.app.push(Navigator(backend="cpu").welcome())
    assert player.press("SPACE").offer is None


def test_an_unfinished_round_is_offered_at_the_next_start(player):
    player.start("Ada", "Bo")
    player.win()
    player.app.quit()
    player.app.push(play := Navigator(backend="cpu").welcome())
    assert player.press("N").title == "Bo to play"
    assert (player.press("Q"), play.offer) == (play, None)


def test_the_next_hole_is_still_on_offer_after_watching_a_win(player):
    player.app.push(play := Navigator("first-putt", "cpu").play())
    assert player.press("N") is play
    player.win()
    assert player.press("ESCAPE", "SPACE").offer.label == "Next hole"
    assert player.press("N").course.name == "Spreading"
    assert player.app.top.offer is None


def test_every_action_has_a_button(player):
    player.app.push(Navigator("nobody-home", "cpu").play())
    player.button("practice")
    player.button("measure")
    player.button("detect")
    player.button("undo")
    play = player.app.top
    assert (play.practice, play.world.score.points) == (True, 0.5)
    player.app.point(Pointer("press", play.side_buttons.boxes["fast"].centre))
    assert play.pace.fast
    player.app.point(Pointer("release", (0, 0)))
    assert not play.pace.fast
    player.button("tools")
    offered = {item.label for item in player.app.top.items}
    rest = [it for it in play.controls if it.name not in play.side_buttons.boxes]
    assert [it.name for it in rest if it.label and it.label not in offered] == ["aim"]
    player.item("Colour by phase")
    assert play.instruments.on == {"phase"}


def test_a_mod_may_have_an_action_called_hint(player, tmp_path):
    (tmp_path / "mod.toml").write_text('id = "tips"\nversion = "1"\napi = 1\ngame = "picoputt"')
    (tmp_path / "mod.py").write_text('def setup(mod): mod.action("hint", key="T", label="Tip")')
    registry.choose([tmp_path], None)
    player.app.push(play := Navigator("lens", "cpu").play())
    player.button("hint")
    assert player.app.top is play
    assert [it.released for _, it in play.world.log if it.action == "hint"] == [False, True]
