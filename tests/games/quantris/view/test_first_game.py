"""What a newcomer meets: the introduction, the title screen and a board that explains itself."""

from dataclasses import replace

import pytest

from engine import notices
from games.quantris import plugin
from games.quantris.content.modes import CLASSIC, MARATHON, PUZZLES
from games.quantris.model import Falling
from games.quantris.puzzles import load_puzzle
from games.quantris.session import open_world
from games.quantris.view import newcomer, score_screen
from games.quantris.view.demo_screen import demo_of
from games.quantris.view.title import Title
from games.quantris.view.trace import trace

WAYS = ("DOWN RIGHT", "RIGHT SPACE", "X RIGHT", "DOWN RIGHT")


@pytest.fixture
def introduced():
    return False


@pytest.mark.parametrize("mode", [CLASSIC, MARATHON, PUZZLES], ids=lambda mode: mode.name)
def test_every_way_in_teaches_before_a_piece_falls_and_only_once(player, mode):
    puzzle = load_puzzle("ghz", plugin.registry()) if mode.needs_puzzle else None
    player.app.push(Title(mode, None, puzzle))
    assert player.wait(0.2) == "Introduction"
    game = player.app.scenes[-2]
    assert game.world.clock.now == 0
    player.keys("ESCAPE")
    assert player.app.top is game
    player.app.push(Title(mode, None, puzzle))
    assert player.wait(0.1) == type(game).__name__


def test_the_board_is_not_drawn_before_the_introduction(player):
    player.app.push(Title(CLASSIC))
    assert player.wait(1 / 60) == "Introduction"


def test_the_introduction_is_played_by_hand_and_again_from_the_help(player, home):
    player.keys("ENTER")
    lessons = player.app.top
    for step, keys in enumerate(WAYS):
        player.keys("ENTER")
        assert (lessons.step, lessons.passed) == (step, None)
        player.keys(f"{keys} RIGHT")
        assert (lessons.step, lessons.passed) == (step, True)
        assert newcomer.is_new()
        player.keys("ENTER")
    assert player.screen == "ScoreScreen"
    assert not player.app.top.world.log
    assert [path.name for path in home.iterdir()] == ["quantris-introduced.toml"]
    assert player.keys("H I") == "Introduction"
    player.click(player.app.top._hotspots.named["ESCAPE"].box)
    assert player.screen == "ScoreScreen"


def test_a_wrong_move_is_taken_back(player):
    player.keys("ENTER RIGHT ENTER")
    lessons = player.app.top
    assert (lessons.step, lessons.passed) == (0, False)
    player.wait(1.1)
    player.keys(WAYS[0])
    assert lessons.passed


def test_a_demo_shows_no_introduction(player):
    player.app.push(demo_of(open_world(seed=1), lambda _: None))
    assert player.wait(0.1) == "Demo"
    assert newcomer.is_new()


def test_a_folder_that_cannot_be_written_costs_one_notice(home):
    home.write_text("A file is in the way.")
    newcomer.remember()
    newcomer.remember()
    assert not newcomer.is_new()
    assert len(notices.unread) == 1


def test_a_note_from_a_later_release_is_left_alone(home):
    home.mkdir()
    newcomer.note().write_text("format = 2")
    newcomer.remember()
    assert (newcomer.is_new(), newcomer.note().read_text()) == (False, "format = 2")


def test_a_seed_is_typed_in_the_menu_and_kept_on_restart(player):
    newcomer.remember()
    assert player.keys("UP UP ENTER") == "TextField"
    player.app.type("-1")
    assert player.keys("ENTER") == "TextField"
    for typed in "\b\b 42":
        player.app.type(typed)
    assert player.keys("ENTER DOWN DOWN ENTER R") == "ScoreScreen"
    with open_world(seed=42) as same:
        assert player.app.top.world.resource(Falling).tile == same.resource(Falling).tile
    assert player.app.top.world.seed == 42
    player.keys("P M UP UP ENTER DELETE ENTER DOWN DOWN ENTER")
    assert player.app.top.world.seed != 42


def test_the_title_reaches_every_mode_of_many(player):
    title = player.app.top
    player.wait(0.02)
    title._modes += [replace(CLASSIC, name=f"mode-{index}") for index in range(8)]
    title.count += 8
    for index in range(title.count):
        player.keys("DOWN")
        assert (index + 1) % title.count in title.boxes
        assert all(0 < box.y < box.bottom < 720 and box.height > 30 for box in title.boxes.values())


def test_the_bot_s_score_shows_only_when_it_is_final(player, monkeypatch):
    newcomer.remember()
    shown = set()
    monkeypatch.setattr(score_screen, "draw_scores", lambda *args: shown.add(args[-1][1]) or 700)
    player.keys("ENTER")
    rival = player.app.top.rival
    while not rival.world.score.points:
        rival.spend(0.001)
    player.picture()
    assert shown == {"…"}
    rival.done = True
    player.picture()
    assert shown == {"…", f"{rival.world.score.points:,}"}


def test_the_wires_are_worked_out_only_when_the_board_changes(player):
    newcomer.remember()
    player.keys("ENTER")
    before = trace.cache_info().misses
    for keys, more in (("UP X", 0), ("LEFT", 0), ("RIGHT", 1), ("DOWN", 1)):
        player.keys(keys)
        assert trace.cache_info().misses == before + more


def probe(app):
    return {"passed": getattr(app.top, "passed", None)}


def test_the_first_start_in_a_real_window(desktop, home):
    desktop.start("games.quantris", "flip", probe=f"{__name__}:probe")
    desktop.wait(lambda state: state["scene"] == "Introduction")
    desktop.key("Down", "Right")
    desktop.wait(lambda state: state["passed"])
    desktop.key("Escape")
    desktop.wait(lambda state: state["scene"] == "PuzzleScreen")
    assert not newcomer.is_new()
