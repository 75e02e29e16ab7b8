"""Arcade's and Versus's screens, worked by keys and drawn."""

import pytest

from engine.ecs import record
from engine.saves.replays import read_replay
from engine.saves.scores import best_replay_path, best_scores
from games.quantris import plugin
from games.quantris.content.gates import H
from games.quantris.content.modes import Mode
from games.quantris.content.shapes import SINGLE
from games.quantris.model import Falling, Placement, Tile
from games.quantris.model.arcade import Lives
from games.quantris.model.versus import Opponent
from games.quantris.session import open_world
from games.quantris.view.demo_screen import demo_of
from games.quantris.view.replay_screen import replay_of
from games.quantris.view.title import Title
from tests.games.quantris.setups import arrange


def begin(player, mode):
    player.app.push(Title(plugin.registry().get(Mode, mode), 1))
    assert player.wait(0.1) == "Primer"
    assert player.app.scenes[-2].world.clock.now == 0
    return player.keys("ENTER")


def test_arcade_teaches_forecasts_hints_and_keeps_its_score(player):
    assert begin(player, "arcade") == "ArcadeScreen"
    screen = player.app.top
    arrange(screen.world, "X H Z", Tile(SINGLE, (H,)), Placement(11, 0, 0))
    ahead = screen.board_view.outlook
    assert (ahead.links, ahead.reacting[0][0]) == (2, "H·Z·H = X")
    assert [player.keys(key) for key in ("H", "ESCAPE", "P", "P")][::2] == ["Help", "Pause"]
    player.keys("RIGHT")
    for _ in range(6):
        player.wait(0.2)
    assert screen.world.score.points == ahead.points
    player.keys("B")
    player.wait(0.5)
    assert screen.hint.advice[1][-1] == "RIGHT"
    screen.world.resource(Lives).left = 1
    while not screen.world.score.over:
        screen.world.press("drop")
    assert player.wait(1) == "Result"
    assert best_scores("quantris") == {"arcade": screen.world.score.points}
    assert player.keys("R") == "ArcadeScreen"


def test_two_players_have_their_own_keys_and_the_pad_is_the_seconds(player):
    assert begin(player, "versus") == "_Opponents"
    assert player.keys("4") == "VersusScreen"
    world = player.app.top.world
    boards = (world, world.resource(Opponent).world)
    start = world.resource(Falling).where.wire
    for keys, moved in (("W", [-1, 0]), ("DOWN", [-1, 1]), ("PAD_UP S", [0, 0])):
        player.keys(keys)
        assert [each.resource(Falling).where.wire - start for each in boards] == moved
    while not world.score.over:
        world.press("drop")
    assert player.wait(1) == "Result"
    assert player.app.top.title == "✓ The right board wins"
    assert player.keys("R") == "VersusScreen"
    assert player.app.top.opponent == "human"


def test_hands_that_play_on_do_not_skip_the_result(player):
    begin(player, "versus")
    player.keys("4")
    screen = player.app.top
    screen.world.resource(Opponent).world.score.lost = True
    for _ in range(4):
        player.wait(0.5)
        player.keys("S")
        assert player.app.top is screen
    assert player.wait(1) == "Result"
    assert player.keys("SPACE") == "Result"
    assert player.keys("ENTER") == "VersusScreen"


def test_versus_does_not_repeat_the_rules_card(player):
    begin(player, "versus")
    player.keys("1")
    player.app.top.world.score.lost = True
    player.wait(1)
    assert player.keys("O") == "_Opponents"
    begin(player, "arcade")
    player.app.top.world.score.points = 10
    player.keys("P M M")
    player.app.push(Title(plugin.registry().get(Mode, "versus"), 1))
    assert player.wait(0.1) == "_Opponents"


def test_a_win_is_kept_under_the_bots_strength(player):
    begin(player, "versus")
    player.keys("1")
    world = player.app.top.world
    world.score.points, world.resource(Opponent).world.score.lost = 70, True
    player.wait(0.1)
    assert best_scores("quantris") == {"versus": 70, "versus/easy": 70}
    assert read_replay(best_replay_path("quantris", "versus/easy")).options == {"mode": "versus"}


@pytest.mark.parametrize("mode", ["arcade", "versus"])
def test_the_demo_narrates_and_its_replay_plays_on_the_same_screen(player, mode):
    said = []
    player.app.push(demo := demo_of(open_world(mode, 1), said.append))
    while not any("The meter read" in line for line in said):
        player.wait(1)
    assert any("·" in line for line in said)
    replay = record(demo.world)
    player.app.replace(demo, viewer := replay_of(open_world(mode, 1)).watch(replay))
    viewer.run(replay.steps)
    assert player.screen == f"{mode.capitalize()}Replay"
    assert viewer.world.score.points == replay.score > 0
