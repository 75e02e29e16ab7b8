"""Names in other scripts. DejaVu has Arabic and Hebrew; Chinese and Hindi need the system."""

import numpy as np
import pytest

from engine.gfx.glyphs import carets, shorten, text_width, wrap
from engine.gfx.scripts import arranged, clusters, reads_leftwards
from engine.platform.offscreen import fonts, shaping
from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App, Scene
from engine.ui.textfield import TextField

NAMES = ["量子隧穿效应第3关", "क्वांटम सुरंग (स्तर ३)", "نفق الكم (المستوى 12)", "การทดลองควอนตัม" * 3]


@pytest.fixture
def camera(gl):
    yield (camera := Camera((960, 600)))
    camera.close()


def ink(text):
    return fonts.rasterise(text, 40, False, 0)[0]


def needs_font(text):
    if np.array_equal(ink(text), ink("\U0010fffd")):
        pytest.skip(f"The system has no font for {text}")


# As FriBiDi orders them. Capitals stand for Hebrew letters, each a word here.
@pytest.mark.parametrize(
    ("stored", "seen"),
    [
        ("ab A B cd", "ab B A cd"),
        ("A B cd ef C!", "!C cd ef B A"),
        ("A 12.5% B", "B 12.5% A"),
        ("hole 3: A 12 B", "hole 3: B 12 A"),
        ("A (B) C", "C (B) A"),
        ("A book(s)", "book(s) A"),
        ("ab A (B) cd", "ab (B) A cd"),
    ],
)
def test_a_line_is_put_in_reading_order(stored, seen):
    hebrew = str.maketrans("ABC", "אבג")
    assert "".join(run for _, run, _ in arranged(stored.translate(hebrew))) == seen.translate(
        hebrew
    )


def test_arabic_letters_join_from_the_right():
    # Unicode has each joined form as a character: initial beh, medial seen and final meem.
    forms = sum(fonts.advance(form, False) for form in "\ufe91\ufeb4\ufee2")
    assert fonts.advance("بسم", False) == pytest.approx(forms, abs=0.003)
    assert (ink("بسم").max(axis=0)[1:-1] > 128).all()
    # Alef is the tall stroke, and comes first.
    top = np.flatnonzero(ink("اب")[2])
    assert top.min() > 0.75 * ink("اب").shape[1]


def test_hindi_forms_its_conjuncts_and_puts_the_vowel_first():
    needs_font("क")
    assert fonts.advance("क्ष", False) < 0.7 * (
        fonts.advance("क", False) + fonts.advance("ष", False)
    )
    # The stem of ि is the first thing on the line, and spans its height. ट has no such stem.
    stems = np.flatnonzero((ink("टि") > 128).mean(axis=0) > 0.7)
    assert stems.max() < 0.4 * ink("टि").shape[1]


def test_chinese_is_drawn_from_a_system_font():
    needs_font("三")
    strokes = np.diff((ink("三").mean(axis=1) > 80).astype(int), prepend=0)
    assert ((strokes == 1).sum(), fonts.advance("三", False)) == (3, 1)


def test_with_no_font_or_a_damaged_one_a_name_is_boxes(tmp_path, monkeypatch):
    (tmp_path / "damaged.ttf").write_bytes(b"ttcf" + bytes(range(256)))
    (tmp_path / "folder.otf").mkdir()
    monkeypatch.setattr(shaping, "FOLDERS", [str(tmp_path), str(tmp_path / "none")])
    monkeypatch.setattr(shaping, "_ranked", shaping._ranked.__wrapped__)
    assert np.array_equal(ink("二"), ink("\U0010fffd"))
    assert ink("二").any()


@pytest.mark.parametrize("name", NAMES, ids=["Chinese", "Hindi", "Arabic", "Thai"])
def test_a_name_is_measured_wrapped_and_shortened_as_it_is_drawn(camera, name):
    app, scene = App(Offscreen()), Scene()
    scene.draw = lambda canvas: canvas.text(name, (50, 100), 20)
    app.push(scene)
    lit = np.flatnonzero((np.asarray(camera.shoot(app))[..., 0] > 128).any(axis=0))
    assert (lit[0], lit[-1]) == pytest.approx((50, 50 + text_width(name, 20)), abs=5)
    for width in range(45, 200, 11):
        lines, short = wrap(name, 24, width), shorten(name, 24, width)
        assert max(text_width(line, 24) for line in (*lines, short)) <= width
        kept = [each for line in lines for each in clusters(line) if each not in " \u200e\u200f"]
        assert kept == [each for each in clusters(name) if each != " "]
        assert name.startswith(short.removesuffix("…"))


def test_every_line_reads_as_its_paragraph_does(camera):
    assert [reads_leftwards(line) for line in wrap("مرحبا OpenGL, مرحبا", 14, 60)] == [True] * 3


def test_the_caret_follows_the_script(camera):
    places = carets("سلام عليكم", 14)
    assert places == sorted(set(places), reverse=True)
    assert (places[0], places[-1]) == pytest.approx((text_width("سلام عليكم", 14), 0))
    app = App(Offscreen())
    for text, keys, left in [
        ("سلام", ["HOME", "LEFT", "DELETE"], "سام"),
        ("किताब", ["HOME", "RIGHT", "DELETE"], "किब"),
    ]:
        app.push(field := TextField(text, lambda text: "", lambda step: None))
        for key in keys:
            camera.shoot(app)
            app.key_down(key)
            app.key_up(key)
        assert field.text == left


def test_an_endless_word_or_pile_of_marks_is_still_drawn(camera):
    app, scene = App(Offscreen()), Scene()
    scene.draw = lambda canvas: canvas.text(
        "س" * 500 + "e" + "\u0301" * 500, (480, 300), 200, align="centre"
    )
    app.push(scene)
    assert np.asarray(camera.shoot(app))[..., 0].max() > 200
