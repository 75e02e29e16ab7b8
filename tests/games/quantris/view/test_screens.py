"""The screens, worked by keys and drawn, first without a window and then in a real one."""

import numpy as np
import pytest

from engine.ui.app import Scene
from games.quantris.content.modes import Mode
from games.quantris.model.components import Deal, Falling, State
from games.quantris.model.events import Cleared, Measured
from games.quantris.session import open_world
from games.quantris.view.score_screen import ScoreScreen


def test_leaving_the_title_shows_what_lay_beneath(player):
    player.app.scenes.insert(0, Scene())
    assert player.keys("UP ENTER") == "Scene"


def test_pause_stops_time_inspects_and_exports(player):
    assert player.keys("ENTER RIGHT UP UP RIGHT") == "ScoreScreen"
    world = player.app.top.world
    circuit, now = world.resource(State).stack.circuit, world.clock.now
    assert player.keys("P") == "Pause"
    last = player.picture()
    player.keys("LEFT LEFT LEFT PAGEDOWN")
    assert (player.picture() != last).any()
    for key, text in zip(
        "23Q", [*map(circuit.to_qasm, (2, 3)), circuit.to_quirk_url()], strict=True
    ):
        player.keys(key)
        assert player.app.host.clipboard == text
    assert player.keys("H") == "Help"
    assert world.clock.now == now
    assert player.keys("ESCAPE P") == "ScoreScreen"
    assert player.keys("P M") == "Title"


def test_losing_and_playing_the_same_seed_again(player):
    player.keys("ENTER")
    seed = player.app.top.world.seed
    while not player.app.top.world.score.over:
        player.keys("RIGHT")
    assert player.wait(1) == "Result"
    assert [player.keys("P"), player.keys("P"), player.keys("S")] == [
        "Pause",
        "Result",
        "ScoreScreen",
    ]
    assert (player.app.top.world.seed, len(player.app.scenes)) == (seed, 2)
    assert not player.app.top.world.score.over


def test_one_key_turns_the_aids_off_and_drawing_changes_nothing(player):
    player.keys("DOWN ENTER C RIGHT")
    player.wait(0.5)
    world = player.app.top.world
    before = (world.resource(State), world.resource(Falling).where, len(world.log))
    gauges = np.s_[100:420, 660:]
    assert player.picture()[gauges].std() > 15
    player.keys("A")
    assert player.picture()[gauges].std(axis=(0, 1)).max() == 0
    assert (world.resource(State), world.resource(Falling).where, len(world.log)) == before


def test_losing_focus_pauses_and_lets_go_of_the_keys(player):
    player.keys("ENTER")
    world = player.app.top.world
    player.app.key_down("LEFT")
    player.app.blur()
    assert player.screen == "Pause"
    column = world.resource(Falling).where.column
    player.keys("P")
    player.wait(0.5)
    assert world.resource(Falling).where.column == column


def test_the_score_to_beat_is_earned_on_the_same_deal_by_the_same_rules(player):
    """The points are those of the original game's rules, counted here from what happened."""
    player.app.push(race := ScoreScreen(open_world(seed=5)))
    rival, heard = race.rival.world, []
    deals = [[(t.shape.name, t.faces) for t in w.resource(Deal).queue] for w in (rival, race.world)]
    assert deals[0] == deals[1]
    rival.listeners.append(heard.append)
    while not race.rival.done:
        race.rival.spend(1)
    meters = [each for each in heard if isinstance(each, Measured)]
    lines = [len(each.blocks) // 8 for each in heard if isinstance(each, Cleared)]
    points = sum((0, 100, 300, 500, 800)[n] for n in lines) + sum(10 * len(m.swept) for m in meters)
    assert (len(meters), race.rival.result, race.world.score.points) == (10, points, 0)


def test_following_hints_completes_the_whole_course(player):
    assert player.keys("DOWN DOWN ENTER") == "PuzzlePicker"
    course = player.app.top
    player.keys("ENTER")
    for _ in range(course.count):
        lesson = player.app.top
        lesson.on_action("hint")
        while not lesson.world.score.over:
            lesson.on_action("hint")
            while not lesson.hint.goal:
                assert not lesson.hint.advice or "thinking" in lesson.hint.advice[0]
                player.app.frame(1 / 60)
            assert lesson.hint.advice[1], lesson.puzzle.name
            for key in lesson.hint.advice[1]:
                player.app.key_down(key)
                player.app.key_up(key)
        assert player.wait(1) == "Result"
        assert player.app.top.title == "✓ Solved"
        player.keys("N")
    assert player.keys("M") == "PuzzlePicker"


def test_a_failed_puzzle_offers_undo(player):
    player.keys("DOWN DOWN ENTER ENTER RIGHT RIGHT")
    assert player.wait(1) == "Result"
    assert player.keys("U DOWN RIGHT RIGHT") == "PuzzleScreen"
    player.wait(1)
    assert player.app.top.title == "✓ Solved"


def probe(app):
    games = [scene.world for scene in app.scenes if hasattr(scene, "world")]
    if not games:
        return {}
    falling = games[-1].find(Falling)
    return {
        "mode": games[-1].resource(Mode).name,
        "pose": falling and falling.where._asdict(),
        "blocks": len(games[-1].resource(State).stack.grid),
    }


def test_in_a_real_window(desktop):
    desktop.start("games.quantris", "--seed", "1", probe=f"{__name__}:probe")
    if desktop.settle()["scene"] == "Pause":
        desktop.key("p")
    assert desktop.wait(lambda state: state["scene"] == "ScoreScreen")["mode"] == "classic"
    desktop.xdotool("keydown", "Up")
    desktop.wait(lambda state: state["pose"]["wire"] == 0)
    desktop.xdotool("keyup", "Up")
    desktop.key("x")
    desktop.wait(lambda state: state["pose"]["turn"] == 1)
    desktop.key("Right")
    desktop.wait(lambda state: state["blocks"] == 4)
    desktop.resize(800, 600)
    desktop.key("r")
    desktop.wait(lambda state: state["blocks"] == 0)
    desktop.key("p", "q", "m", "Down", "Return")
    desktop.wait(lambda state: state.get("mode") == "marathon")
    desktop.key("Escape", "m", "Escape")
    assert desktop.process.wait(30) == 0


@pytest.mark.parametrize("keys", ["R", "P R", "P M"])
def test_a_long_run_is_not_given_up_by_one_key(player, keys):
    player.app.push(race := ScoreScreen(open_world(seed=5)))
    race.world.score.points = 100
    assert player.keys(keys) == "Menu"
    player.keys("ENTER")
    assert player.app.top is race
    player.keys(f"{keys} {keys[-1]}")
    assert race not in player.app.scenes
