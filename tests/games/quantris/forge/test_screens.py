from datetime import date

import pytest

from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App, Pointer
from games.quantris import plugin
from games.quantris.content.modes import FORGE, PUZZLES
from games.quantris.model import Falling, State
from games.quantris.puzzles import load_puzzle
from games.quantris.session import open_world
from games.quantris.view.puzzles import puzzle_picker
from games.quantris.view.puzzles.puzzle_picker import PuzzlePicker
from games.quantris.view.puzzles.puzzle_screen import PuzzleScreen
from games.quantris.view.readout import read
from games.quantris.view.scores import puzzle_scores
from games.quantris.view.title import Title
from games.quantris.view.trace import trace


@pytest.fixture
def app():
    app = App(Offscreen())
    app.push(Title())
    yield app
    app.quit()


def keys(app, keys, frames=1):
    for key in keys:
        app.key_down(key)
        app.key_up(key)
        app.frame(1 / 60)
    for _ in range(frames):
        app.frame(1 / 60)
    return app.top


def follow_hints(app):
    screen = app.top
    while not screen.world.score.over:
        keys(app, "BB")
        while not screen.hint.advice[1]:
            assert "thinking" in screen.hint.advice[0]
            app.frame(1 / 60)
        keys(app, screen.hint.advice[1])
    return keys(app, [], 60)


def solve(app):
    for action in " ".join(app.top.puzzle.solution).split():
        app.top.tap(action)
    return keys(app, [], 60)


def test_hints_lead_on_from_a_detour_and_the_best_medal_is_kept(app):
    app.push(PuzzlePicker(FORGE))
    keys(app, ["RIGHT", "ENTER", "RIGHT", "RIGHT", "B", "B"], 5)
    assert "cannot do it" in app.top.hint.advice[0]
    keys(app, ["U", "TAB", "RIGHT"])
    assert "Silver medal: 4 pieces, where par is 3" in follow_hints(app).title
    keys(app, "R")
    assert solve(app).title == "✓ Silver medal: 3 pieces, with a hint"
    keys(app, ["M", "ENTER"])
    assert solve(app).title == "✓ Silver medal: 3 pieces, with a hint"
    app.quit()
    app = App(Offscreen())
    app.push(PuzzlePicker(FORGE))
    keys(app, ["RIGHT", "ENTER"])
    assert "Gold medal" in solve(app).title
    keys(app, "R")
    assert "Silver medal" in follow_hints(app).title
    assert puzzle_scores() == {"not-from-phase": 300}
    app.quit()


def test_the_board_shows_the_chosen_row_s_input(app):
    app.push(PuzzleScreen(open_world("forge", 0, load_puzzle("trade", plugin.registry()))))
    view = app.top.board_view
    assert view.given.labels == ["|0⟩", "|1⟩"]
    for action in " ".join(app.top.puzzle.solution).split()[:-1]:
        app.top.tap(action)
    for swapped in ([1, 0], [0, 1], [1, 1], [0, 0]):
        assert view.readout.chances == pytest.approx(swapped)
        stretches = trace(view.world.resource(State), view.given).stretches
        assert [*{it.wire: it.chance for it in stretches}.values()] == pytest.approx(swapped)
        assert keys(app, "P")._readout.chances == pytest.approx(swapped)
        keys(app, "PI")


def test_the_meter_s_forecast_judges_every_row(app):
    app.push(PuzzleScreen(open_world("forge", 0, load_puzzle("trade", plugin.registry()))))
    screen = app.top
    # The first row, 00, passes with no gate at all.
    screen.show_row(0)
    while not screen.world.resource(Falling).tile.is_meter:
        assert screen.board_view.forecast.verdict is None
        keys(app, ["TAB"])
    assert not screen.board_view.forecast.verdict.passed
    screen = keys(app, "R")
    for action in " ".join(screen.puzzle.solution).split()[:-1]:
        screen.tap(action)
    assert screen.board_view.forecast.verdict.passed


def test_a_daily_state_is_entangled():
    # The first circuit that is hard enough on this day makes 111.
    state = load_puzzle("daily-2026-12-31", plugin.registry()).forge.behaviour.wanted[0]
    assert read(state, None).ties


def test_the_daily_puzzle_is_in_the_list_and_its_medal_is_kept(app, monkeypatch):
    fixed = type("date", (), {"today": lambda: date(2026, 12, 25)})
    monkeypatch.setattr(puzzle_picker, "date", fixed)
    app.push(PuzzlePicker(FORGE))
    keys(app, ["LEFT", "ENTER"])
    follow_hints(app)
    assert puzzle_scores() == {"daily-2026-12-25": 200}


@pytest.mark.parametrize("mode", [PUZZLES, FORGE])
def test_the_list_keeps_its_place(app, mode):
    app.push(picker := PuzzlePicker(mode))
    place = keys(app, ["DOWN"]).selected
    keys(app, ["ENTER"])
    follow_hints(app)
    assert keys(app, "NPM") is picker
    assert picker.selected == place + 1
    keys(app, ["DOWN", "ESCAPE"])
    app.push(PuzzlePicker(mode))
    assert keys(app, []).selected == place + 5


@pytest.mark.usefixtures("gl")
def test_a_click_takes_a_piece_from_the_bag(app):
    camera = Camera((960, 600))
    app.push(PuzzlePicker(FORGE))
    camera.shoot(app)
    screen = keys(app, ["RIGHT", "RIGHT", "ENTER"])
    camera.shoot(app)
    camera.close()
    assert len(screen.slots) == 6
    for tile, slot in reversed(screen.slots.items()):
        app.point(Pointer("press", slot.centre))
        assert screen.world.resource(Falling).tile == tile


@pytest.mark.usefixtures("gl")
def test_the_mouse_alone_solves_a_puzzle(app):
    app.push(PuzzleScreen(open_world("forge", 0, load_puzzle("trade", plugin.registry()))))
    screen, camera = app.top, Camera((960, 600))
    camera.shoot(app)
    camera.close()
    wires = [screen._layout.centre(4, wire) for wire in (0, 1)]
    piece = screen._layout.centre(*screen.world.resource(Falling).where[:2])
    app.point(Pointer("press", wires[1]))
    assert screen.world.resource(Falling).where.wire == 1
    cnot, drop = [*screen.slots.values()][1].centre, wires[0]
    for spot in (screen.rows[2].centre, cnot, drop, piece, drop, drop, drop):
        app.point(Pointer("press", spot))
    assert screen.world.score.won
    assert screen.board_view.given.labels == ["|1⟩", "|0⟩"]


@pytest.mark.usefixtures("gl")
def test_the_result_leaves_the_panels_where_they_were(app):
    camera = Camera((960, 600))
    app.push(PuzzlePicker(FORGE))
    screen = keys(app, ["ENTER"])
    camera.shoot(app)
    before = screen.slots, screen.rows
    solve(app)
    assert camera.shoot(app).tobytes() == camera.shoot(app).tobytes()
    screen = keys(app, "R")
    camera.shoot(app)
    camera.close()
    assert (screen.slots, screen.rows) == before
