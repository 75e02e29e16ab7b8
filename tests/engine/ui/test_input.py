"""Keys, bindings and gamepads, on their way to a scene."""

from types import SimpleNamespace

import pytest

from engine.ecs.entries import Action
from engine.gfx import Canvas
from engine.platform.desktop.gamepad import Gamepads
from engine.platform.desktop.window import load_pyglet
from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.saves.settings import load_settings, settings
from engine.ui.app import App, Pointer, Scene
from engine.ui.help_page import Help
from engine.ui.key_bindings import renamed
from engine.ui.menu import Item, Menu
from engine.ui.settings_page import ControlsPage, SettingsPage
from engine.ui.textfield import TextField


class Game(Scene):
    game = "test"
    actions = (
        Action("jump", ("SPACE", "J"), "Jump"),
        Action("duck", ("D",), "Duck"),
        Action("menu", ("ESCAPE",)),
    )

    def __init__(self):
        self.buttons = {"jump": "PAD_A", "duck": "PAD_DOWN"}
        self.log = []

    def on_action(self, name):
        self.log.append(name)

    def on_release(self, name):
        self.log.append(f"-{name}")


@pytest.fixture
def app():
    app = App(Offscreen())
    app.push(Game())
    return app


def tap(app, *keys):
    for key in keys:
        app.key_down(key)
        app.key_up(key)


def test_losing_focus_or_opening_a_menu_releases_held_keys(app):
    game = app.top
    app.key_down("J")
    app.blur()
    app.key_down("J")
    app.push(Menu("", [Item("")]))
    app.key_up("J")
    assert game.log == ["jump", "-jump"] * 2


def test_a_key_held_as_a_menu_closes_acts_but_not_the_one_that_closed_it(app):
    game = app.top
    app.key_down("PAD_DOWN")
    app.push(Menu("", [Item("Resume")]))
    tap(app, "UP")
    app.key_down("J")
    app.key_down("ESCAPE")
    app.frame(0.01)
    assert (app.top, game.log) == (game, ["duck", "-duck", "duck", "jump"])
    app.key_up("J")
    assert game.log[4:] == ["-jump"]


def test_a_held_key_waits_for_the_last_menu_however_that_closes(app):
    game, chosen = app.top, []
    app.push(Menu("", [Item("Discard", lambda: chosen.append(1), "D")]))
    app.push(Menu("", [Item("Back")]))
    app.key_down("D")
    tap(app, "ENTER")
    app.pop()
    app.frame(0.01)
    assert (chosen, game.log) == ([], ["duck"])


def test_the_last_letter_typed_in_a_field_does_nothing_beneath_it(app):
    game = app.top
    app.push(TextField("", lambda text: "", lambda step: None))
    app.key_down("D")
    tap(app, "ENTER")
    assert (app.top, game.log) == (game, [])


def test_the_key_that_opens_a_field_types_nothing_in_it_until_pressed_again(app):
    field = TextField("Name", lambda text: "", lambda step: None)
    app.push(Menu("Save your changes?", [Item("Save", lambda: app.push(field), "S")]))
    app.key_down("S")
    for _repeat in range(3):
        app.type("s")
    assert field.text == "Name"
    for letter in "as":
        app.key_down(letter.upper())
        app.type(letter)
        app.key_up("S")
    app.paste("\x1b می\u200cرود\n\u3000x")
    assert field.text == "as می\u200cرود x"


@pytest.mark.parametrize(
    ("rolls", "notches"),
    [([0.1] * 25, [1, 1]), ([-0.4] * 5, [-1, -1]), ([0.9, -0.5, -0.5], [-1]), ([0, 3, 0], [3])],
)
def test_fractions_of_a_notch_add_up(app, rolls, notches):
    received = []
    app.top.on_pointer = lambda pointer: received.append(pointer.wheel)
    for roll in rolls:
        app.point(Pointer("wheel", (0, 0), roll))
    assert received == notches


def test_rebinding_takes_a_key_from_its_owner_and_is_saved(app):
    game = app.top
    app.push(ControlsPage(game))
    tap(app, "DOWN", "ENTER", "J", "ENTER", "PAD_X", "ESCAPE")
    load_settings()
    tap(app, "D", "J", "SPACE", "PAD_DOWN", "PAD_X")
    assert game.log[::2] == ["duck", "jump", "duck"]
    assert renamed(game.actions, game.controls, pad=False) == {"J": "SPACE", "D": "J"}
    app.push(ControlsPage(game))
    tap(app, "UP", "UP", "ENTER")
    assert settings().keys == {}


def test_a_gamepad_works_the_settings(app):
    app.push(SettingsPage())
    tap(app, "PAD_LEFT", "PAD_LEFT", "PAD_DOWN", "PAD_DOWN", "PAD_A", "PAD_B")
    load_settings()
    assert (settings().volume, settings().fullscreen, len(app.scenes)) == (0.5, True, 1)


def test_pyglets_controller_events_become_keys(app):
    load_pyglet()
    try:
        from pyglet.input.base import Controller
    except AttributeError as error:
        pytest.skip(f"Wine's XInput lacks a function that pyglet wants: {error}")
    from pyglet.math import Vec2

    device = SimpleNamespace(name="pad", get_controls=list, open=lambda *_: None)
    pad, pads = Controller(device, {"guid": "0"}), Gamepads(app)
    pads.on_connect(pad)
    for y in (-0.3, -0.7, -0.5, -0.7, 0):
        pad.dispatch_event("on_stick_motion", pad, "leftstick", Vec2(0, y))
    pad.dispatch_event("on_button_press", pad, "start")
    pad.dispatch_event("on_button_release", pad, "start")
    pad.dispatch_event("on_button_press", pad, "a")
    pads.on_disconnect(pad)
    assert app.top.log == ["duck", "-duck", "menu", "-menu", "jump", "-jump"]


def test_a_touch_screen_names_no_keys_where_fingers_will_do(app, gl, monkeypatch):
    written, text, camera = [], Canvas.text, Camera((480, 300))
    monkeypatch.setattr(
        Canvas, "text", lambda it, *a, **k: written.append(a[0]) or text(it, *a, **k)
    )

    def words(scene):
        written.clear()
        app.push(scene)
        camera.shoot(app)
        app.pop()
        return set(written) - {""}

    keys = [(["Wheel"], "Zoom"), (["J"], "Jump")]
    assert {"Wheel", "J", "Esc"} <= words(Help("Help", "", keys))
    app.on_touch = True
    assert words(Help("Help", "", keys)) == {"Help", "Pinch", "Zoom"}
    assert words(Menu("Menu", [Item("Play", key="P")])) == {"Menu", "Play"}
    # The keys that are bound are this page's subject, and not hints.
    assert "J" in words(ControlsPage(app.top))
    camera.close()
