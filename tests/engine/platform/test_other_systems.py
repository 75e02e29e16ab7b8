"""macOS and Windows, with their events faked in the form and order that pyglet 2.1 sends them."""

import ctypes
import os
import signal
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from engine import BackendError
from engine.gfx.gpu import Gpu
from engine.platform.desktop import events, keyboard, speaker, window
from engine.platform.offscreen import context
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App
from engine.ui.menu import Item, Menu
from tests.support.keys import Listener

pyglet = window.load_pyglet()


@pytest.fixture
def key(gl):
    """Importing it loads the system's OpenGL."""
    return pyglet.window.key


@pytest.fixture
def system(monkeypatch, key):
    """Makes the desktop believe in another system, and returns its handlers and the app."""

    def pretend(platform):
        for module in (events, keyboard, window, context):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(
            key, "MOD_ACCEL", key.MOD_COMMAND if platform == "darwin" else key.MOD_CTRL
        )
        app, native = App(Offscreen()), SimpleNamespace(get_framebuffer_size=lambda: (960, 600))
        app.push(Listener())
        return events.Events(pyglet, native, app, SimpleNamespace(scale=1)), app

    return pretend


@pytest.fixture
def cocoa(monkeypatch):
    darwin = mock.MagicMock()
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", darwin)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", darwin.cocoapy)
    darwin.cocoapy.get_selector = str
    return darwin.cocoapy.ObjCClass().sharedApplication()


@pytest.fixture
def mac(system, cocoa):
    handlers, app = system("darwin")

    def send(code, symbol, text="", modifiers=0, down=True):
        cocoa.currentEvent.return_value = SimpleNamespace(type=lambda: 10, keyCode=lambda: code)
        if text:
            handlers.keyboard.on_text(text)
        (handlers.keyboard.on_key_press if down else handlers.keyboard.on_key_release)(
            symbol, modifiers
        )

    return SimpleNamespace(send=send, app=app, handlers=handlers)


def test_a_mac_key_with_no_symbol_goes_by_its_place_or_is_ignored(mac, key):
    for code, symbol, text, modifiers in [
        (15, None, "к", 0),
        (10, None, "", 0),  # A dead key that US keyboards lack.
        (18, key.AMPERSAND, "&", 0),
        (12, key.A, "a", 0),
        (46, key.COMMA, ",", 0),
        (23, key._5, "[", key.MOD_ALT | key.MOD_OPTION),
        (1, None, "", key.MOD_COMMAND),
    ]:
        mac.send(code, symbol, text, modifiers)
        mac.send(code, symbol, down=False)
    heard = mac.app.top
    assert heard.pressed == ["R", "1", "A", "BRACKETLEFT", "CTRL+S"]
    assert (heard.held, heard.text) == ([], "к&a,[")


def test_no_mac_key_sticks(mac, key):
    mac.send(18, key.EXCLAMATION, "!", key.MOD_SHIFT)
    mac.send(18, key._1, down=False)
    assert mac.app.top.held == []
    mac.send(123, key.LEFT)
    for code, symbol in ((55, key.LCOMMAND), (6, key.Z), (6, key.Z)):
        mac.send(code, symbol, modifiers=key.MOD_COMMAND)
    mac.send(55, key.LCOMMAND, down=False)
    assert (mac.app.top.pressed, mac.app.top.held) == (["1", "LEFT", "CTRL+Z", "CTRL+Z"], [])


def test_on_a_mac_only_the_key_that_opened_a_field_types_nothing(mac, key):
    mac.app.push(Menu("", [Item("Save", lambda: mac.app.push(Listener()), "S")]))
    mac.send(1, key.S, "s")
    mac.handlers.keyboard.on_text("s")
    mac.send(0, key.A, "a")
    mac.handlers.keyboard.on_text("a")
    mac.app.frame(0.01)
    assert mac.app.top.text == "aa"


@pytest.mark.parametrize(("platform", "away"), [("darwin", -0.5), ("win32", 0.5)])
def test_the_wheel_turns_the_same_way_everywhere(system, platform, away):
    handlers, app = system(platform)
    app.top.on_pointer = mock.Mock()
    for notches in (away, 0, away):
        handlers.on_mouse_scroll(1, 1, 3, notches)
    assert [call.args[0].wheel for call in app.top.on_pointer.mock_calls] == [1]


def test_a_retina_window_comes_back_from_full_screen_at_its_size_in_points(system):
    system("darwin")
    native = mock.Mock(scale=2.0, get_size=lambda: (2560, 1440))
    (full := window.FullScreen(native)).set(True)
    full.set(False)
    assert native.set_fullscreen.mock_calls == [
        mock.call(True),
        mock.call(False, width=1280, height=720),
    ]


def test_a_mac_runs_cocoas_loop_and_asks_before_it_quits(system, cocoa):
    system("darwin")
    signal.signal(signal.SIGINT, lambda *_: None)
    window.quit_by_closing()
    item = cocoa.mainMenu().itemAtIndex_(0).submenu().itemWithTitle_()
    item.setAction_.assert_called_once_with("windowShouldClose:")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert pyglet.options.osx_alt_loop


@pytest.fixture
def windows(system, monkeypatch):
    def use(layout):
        """`layout` gives some scan codes their virtual key and its character."""
        virtual = {code: each[0] for code, each in layout.items()}
        characters = {each: ord(character) for each, character in layout.values()}
        user32 = SimpleNamespace(
            MapVirtualKeyW=lambda code, kind: (virtual if kind == 1 else characters).get(code, 0)
        )
        monkeypatch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
        handlers, app = system("win32")

        def tap(symbol, text="", modifiers=0):
            handlers.keyboard.on_key_press(symbol, modifiers)
            for character in text:
                handlers.keyboard.on_text(character)
            app.frame(0.01)
            assert app.top.held == app.top.pressed[-1:] or modifiers
            handlers.keyboard.on_key_release(symbol, 0)
            assert app.top.held == []

        return tap, app.top

    return use


def test_windows_layouts(windows, key):
    tap, heard = windows({9: (0x38, "8"), 11: (0x30, "0"), 26: (0xBA, "ü"), 31: (0x53, "S")})
    tap(key._8, "[", key.MOD_CTRL | key.MOD_ALT)
    tap(key._0, "=", key.MOD_SHIFT)
    tap(key.user_key(0xBA), "ü")
    tap(key.S, "", key.MOD_CTRL)
    tap(key.S, "\ud842\udfb7")
    assert heard.pressed == ["BRACKETLEFT", "EQUAL", "BRACKETLEFT", "CTRL+S", "S"]
    assert heard.text == "[=ü𠮷"

    tap, heard = windows({7: (0x36, "-"), 12: (0xDB, ")"), 16: (0x41, "A")})
    for symbol, text in ((key._6, "-"), (key.PARENRIGHT, ")"), (key.A, "a"), (key.LEFT, "")):
        tap(symbol, text)
    assert heard.pressed == ["6", "MINUS", "A", "LEFT"]


@pytest.mark.parametrize(
    ("platform", "screen", "scale", "size"),
    [
        ("win32", (3840, 2160), 2, (2560, 1440)),
        ("win32", (1920, 1080), 1.5, (1728, 972)),
        ("linux", (1920, 1080), 1, (1280, 720)),
        ("darwin", (1728, 1117), 2, (1280, 720)),
    ],
)
def test_a_window_suits_its_screen(system, platform, screen, scale, size):
    system(platform)
    screen = SimpleNamespace(width=screen[0], height=screen[1], get_scale=lambda: scale)
    assert window.fitted((1280, 720), screen) == size


def faked_pyglet(base):
    fake = mock.MagicMock()
    fake.window.Window, fake.app.windows = base, []
    screen = SimpleNamespace(width=1920, height=1080, get_scale=lambda: 1)
    fake.display.get_display().get_default_screen.return_value = screen
    return fake


def test_dragging_a_window_does_not_flip_it_twice(key):
    class Base:
        __init__ = set_minimum_size = flip = mock.Mock(return_value=None)
        draw = pyglet.window.BaseWindow.draw

    native = window.open_window(faked_pyglet(Base), "", (960, 600))
    native.flip = mock.Mock()
    native.draw(0.01)  # As pyglet's timer does, after running our frame.
    native.flip.assert_not_called()


def test_an_old_windows_driver_gets_its_remedy(system, monkeypatch):
    system("win32")

    class Base:
        __init__ = mock.Mock(side_effect=pyglet.gl.lib.MissingFunctionException("glCreateShader"))

    with pytest.raises(BackendError, match=r"glCreateShader.*driver from its maker"):
        window.open_window(faked_pyglet(Base), "", (960, 600))
    old = SimpleNamespace(init_context=list, get_context=lambda: SimpleNamespace(version_code=310))
    monkeypatch.setattr(window, "moderngl", old)
    with pytest.raises(BackendError, match=r"is older.*driver from its maker"):
        window.drawing_context()


@pytest.mark.skipif(sys.platform != "linux", reason="pyglet cannot see a hidden context there")
def test_a_draw_with_no_attributes_still_has_an_array_for_the_first(gl):
    gpu, enabled = Gpu(Offscreen().device), ctypes.c_int()
    gpu.device.use(gpu.target(gpu.texture((2, 2), 4)), (0, 0, 2, 2))
    gpu.cover("canvas/image.frag", image=gpu.texture((2, 2), 4))
    pyglet.gl.glGetVertexAttribiv(0, pyglet.gl.GL_VERTEX_ATTRIB_ARRAY_ENABLED, enabled)
    gpu.release()
    assert enabled.value


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's")
def test_looking_for_a_sound_device_is_quiet(capfd):
    def complain():
        os.write(2, b"ALSA lib confmisc.c:855:(parse_card) cannot find card '0'\n")

    assert speaker.audio_driver(SimpleNamespace(media=mock.Mock(get_audio_driver=complain))) is None
    os.write(2, b"ours")
    assert capfd.readouterr().err == "ours"
