"""Real keyboard layouts in a real window. A number is a key's X11 code: 10 is 1, and 24 is Q."""

import subprocess

import pytest

from tests.support.keys import USED

TYPING_KEYS = [*range(10, 22), *range(24, 36), *range(38, 50), *range(51, 62)]
SHIFT, ALTGR, CTRL = 50, 108, 37


@pytest.fixture
def keyboard(desktop):
    def use(*layout):
        subprocess.run(["setxkbmap", *layout], env=desktop.env, check=True)

    def play(*strokes):
        """What the scene hears. A positive code goes down, and its negative comes up."""
        before = desktop.settle(1)
        words = [("keydown" if code > 0 else "keyup", f"{abs(code):03}") for code in strokes]
        desktop.xdotool(*(word for verb, code in words for word in (verb, "--delay", 1, code)))
        after = desktop.settle(3)
        assert after["held"] == []
        return after["pressed"][len(before["pressed"]) :], after["text"][len(before["text"]) :]

    desktop.start("tests.support.keys", probe="tests.support.keys:probe")
    yield use, play
    use("us")


def taps(*codes):
    return [stroke for code in codes for stroke in (code, -code)]


def test_every_action_has_a_key_on_every_layout(keyboard):
    use, play = keyboard
    for layout in ("ru", "fr", "de", "gr", "il", "ara", "in tam", "us dvorak"):
        use(*layout.split())
        pressed, _ = play(*taps(*TYPING_KEYS))
        assert (layout, set(pressed), pressed[:10]) == (layout, set(USED), list("1234567890"))


def test_a_key_is_what_it_types_and_never_sticks(keyboard):
    use, play = keyboard
    assert (
        play(*[SHIFT, 10, -SHIFT, -10, 34, SHIFT, -34, -SHIFT] * 2)[0] == ["1", "BRACKETLEFT"] * 2
    )
    assert play(SHIFT, *taps(23), -SHIFT)[0] == ["TAB"]
    use("de")
    assert play(*taps(29, 52)) == (["Z", "Y"], "zy")
    assert play(*[ALTGR, 17, -ALTGR, -17] * 2) == (["BRACKETLEFT"] * 2, "[[")
    assert play(SHIFT, *taps(19), -SHIFT) == (["EQUAL"], "=")
    use("fr")
    assert play(*taps(24, 47, 58, 15)) == (["A", "M", "6"], "am,-")
    assert play(ALTGR, *taps(14, 20), -ALTGR) == (["BRACKETLEFT", "BRACKETRIGHT"], "[]")
    assert play(*taps(34, 26))[1] == "ê"
    use("ara")
    assert play(*taps(56)) == (["B"], "لا")
    use("ru")
    assert play(*taps(27, 60)) == (["R", "PERIOD"], "кю")
    assert play(CTRL, *taps(39, 52), -CTRL) == (["CTRL+S", "CTRL+Z"], "")
