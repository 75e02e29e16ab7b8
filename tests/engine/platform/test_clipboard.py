import subprocess
import sys

from engine import notices
from engine.platform.offscreen.host import Offscreen
from engine.ui import App
from engine.ui.textfield import TextField
from tests.support.desktop import ONLY_LINUX

# It owns the clipboard, and never answers for it.
HUNG = """import pyglet
pyglet.window.Window(10, 10, visible=False).set_clipboard_text("text")
pyglet.window.xlib.xlib.XSync(next(iter(pyglet.app.windows)).display._display, False)
print(flush=True)
input()"""


def probe(_app):
    return {}


@ONLY_LINUX
def test_a_paste_from_a_program_that_has_hung_does_not_hang_the_game(desktop):
    desktop.start("games.quantris", "flip", probe=f"{__name__}:probe")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HUNG], env=desktop.env, **pipes) as owner:
        owner.stdout.readline()
        desktop.key("ctrl+v")
        desktop.wait(lambda _: "Nothing was pasted" in desktop.log.read_text())
        desktop.settle()
        assert owner.poll() is None
        owner.kill()


def test_a_paste_that_is_too_long_for_a_field_is_refused_aloud():
    (app := App(Offscreen())).push(field := TextField("kept", lambda _: "", print))
    app.paste("x" * 2001)
    assert field.text == "kept"
    assert "up to 2,000 characters" in notices.unread[-1]
