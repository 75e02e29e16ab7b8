"""What the player sees and hears."""

import io
import itertools
import math
import wave

import numpy as np
import pytest

from engine import Sound
from engine.audio import sounds, synth
from engine.gfx import theme
from engine.gfx.glyphs import text_width, wrap
from engine.gfx.shaders import use_shaders_of
from engine.mods.loading import Assembly
from engine.notices import faults
from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.host import Offscreen
from engine.saves.settings import change_setting
from engine.shell import Box
from engine.ui.app import App, Scene

# Machado, Oliveira and Fernandes' matrices for full dichromacy, on linear RGB.
DICHROMATS = {
    "red-green": [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    ],
    "blue-yellow": [[[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]],
}


def showing(draw):
    app, scene = App(Offscreen()), Scene()
    scene.draw = draw
    app.push(scene)
    return app


@pytest.fixture
def camera(gl):
    yield (camera := Camera((480, 300)))
    camera.close()


def test_shapes_land_where_they_are_put_with_soft_edges(camera):
    def draw(canvas):
        canvas.rect(Box(20, 40, 100, 60), (1, 0, 0, 1))
        canvas.circle((400, 300), 100, (0, 1, 0, 1))

    pixels = np.asarray(camera.shoot(showing(draw))).astype(float)
    assert np.argwhere(pixels[..., 0] == 255)[[0, -1]].tolist() == [[20, 10], [49, 59]]
    disc = (pixels[80:, 100:, 1] - pixels[0, 0, 1]) / (255 - pixels[0, 0, 1])
    assert disc.sum() == pytest.approx(math.pi * 50**2, rel=0.002)
    assert ((disc > 0.1) & (disc < 0.9)).sum() > 100


def test_text_is_as_wide_as_measured_and_survives_a_full_atlas(camera):
    def draw(canvas):
        for size in range(500, 700, 20):
            canvas.text("ABCDEFGH", (5000, 5000), size)
        canvas.text("⟨ψ|H|ψ⟩ <b>", (100, 100), 60)

    lit = np.flatnonzero((np.asarray(camera.shoot(showing(draw)))[..., 0] > 128).any(axis=0))
    assert (lit[0], lit[-1]) == pytest.approx((50, 50 + text_width("⟨ψ|H|ψ⟩ <b>", 30)), abs=5)


def test_wrapping_loses_no_letter_even_of_a_long_path():
    text = "Saved /" + "folder/" * 30 + " at last"
    lines = wrap(text, 14, 200)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_width(line, 14) for line in lines) <= 200


@pytest.mark.parametrize("palette", DICHROMATS)
def test_a_safe_palette_stays_distinct_for_its_dichromats(palette):
    change_setting("palette", palette)
    meanings = np.array([theme.ACCENT, theme.WARNING, theme.DANGER], np.float32)[:, :3]
    theme.recolour(meanings)
    phases = np.array([theme.phase_colour(quarter * math.pi / 2)[:3] for quarter in range(4)])
    for colours, matrix in itertools.product((meanings, phases), DICHROMATS[palette]):
        seen = (colours**2.2 @ np.transpose(matrix)).clip(0, 1) ** (1 / 2.2)
        assert min(math.dist(*pair) for pair in itertools.combinations(seen, 2)) > 0.3


def test_a_mods_shader_reloads_and_a_mistake_keeps_the_last_good_one(camera, tmp_path):
    (tmp_path / "mod.toml").write_text('id = "tint"\nversion = "1"\napi = 1\ngame = "g"')
    (shader := tmp_path / "shaders/canvas/field.frag").parent.mkdir(parents=True)
    app = showing(lambda canvas: canvas.field(np.zeros((2, 2)), canvas.box))

    def after_saving(colour):
        shader.write_text(f"#version 330\nout vec4 result;\nvoid main() {{ result = {colour}; }}")
        for _ in range(9):
            app.frame(0.1)
        return camera.shoot(app).getpixel((2, 290))

    shader.touch()
    use_shaders_of(Assembly("g", lambda mod: None)([tmp_path]))
    assert after_saving("vec4(1, 0, 0, 1)") == (255, 0, 0)
    assert after_saving("oops") == (255, 0, 0)
    assert f"{shader}:3" in next(iter(faults.values()))
    assert after_saving("vec4(0.0, 0, 1, 1)") == (0, 0, 255)
    assert not faults


@pytest.mark.parametrize("sound", [s for s in vars(sounds).values() if isinstance(s, Sound)])
def test_an_effect_is_audible_and_neither_clips_nor_clicks(sound):
    with wave.open(io.BytesIO(sound.wav)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32767
    assert 0.3 < abs(samples).max() < 0.9
    assert max(abs(samples[0]), abs(samples[-1])) < 0.001


def test_the_music_is_quiet_and_loops_without_a_jump():
    samples = synth.music()
    assert 0.05 < abs(samples).max() < 0.25
    assert abs(samples[0] - samples[-1]) <= abs(np.diff(samples)).max()
