"""Keys, bindings and gamepads, on their way to a scene."""

from types import SimpleNamespace

import pytest

from engine.ecs.registry import Action
from engine.platform.desktop.gamepad import Gamepads
from engine.platform.desktop.window import load_pyglet
from engine.platform.offscreen.host import Offscreen
from engine.saves.settings import load_settings, settings
from engine.ui.app import App, Scene
from engine.ui.key_bindings import renamed
from engine.ui.menu import Item, Menu
from engine.ui.settings_page import ControlsPage, SettingsPage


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
    from pyglet.input.base import Controller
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
