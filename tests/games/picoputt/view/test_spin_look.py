"""Spin and magnetism can be told apart on the screen, without colour too."""

from dataclasses import astuple

import numpy as np
import pytest

from engine.gfx import Canvas, Frame
from engine.platform.offscreen.context import current_context
from engine.platform.offscreen.device import GlDevice
from games.picoputt import Round
from games.picoputt.model.components import Hole
from games.picoputt.session import wave_of
from games.picoputt.view.hud.cup_advice import read_cup
from games.picoputt.view.hud.heading import headings
from games.picoputt.view.hud.markers import MARKERS
from games.picoputt.view.renderer import Renderer

SIZE, PIXELS = (90, 60), (450, 300)
WHOLE = [0, 0, *SIZE]


@pytest.fixture(scope="module")
def picture(gl):
    canvas = Canvas(GlDevice(current_context()))
    target = canvas.gpu.target(canvas.gpu.texture(PIXELS, 4, "f1"))

    def picture(spin="0", backend="numpy", by_phase=False, **things):
        ball = {"at": [45, 30], "sigma": 6, "spin": spin}
        with Round({"size": SIZE, "ball": ball} | things, backend) as game, game._world.active():
            renderer = Renderer(canvas.gpu.device, wave_of(game._world))
            canvas.begin(target, PIXELS)
            renderer.draw(canvas, canvas.box, 0, by_phase)
            for marker in MARKERS:
                marker(canvas, Frame(canvas.box, SIZE), 0)
            canvas.flush()
            renderer.close()
        pixels = np.frombuffer(target.read(viewport=(0, 0, *PIXELS), components=3), np.uint8)
        return pixels.reshape(*PIXELS[::-1], 3).astype(float)

    yield picture
    canvas.gpu.release()


def differ_in_shape(first, second):
    """Whether one has edges where the other has none, which no change of hue alone would give."""
    a, b = (np.hypot(*np.gradient(each.mean(axis=2))) for each in (first, second))
    return np.sum((np.maximum(a, b) > 12) & (np.minimum(a, b) < 3)) > 20


def test_each_spin_has_needles_of_its_own(picture):
    seen = [picture(spin) for spin in ("0", "1", "+", "-", "+i", "-i")]
    assert all(differ_in_shape(a, b) for n, a in enumerate(seen) for b in seen[:n])


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("magnetic", {"rect": WHOLE, "field": 0.001}, {"field": -0.001}),
        ("flux", {"at": [12, 30], "phase": 90}, {"phase": -90}),
        ("ribbon", {"segment": [8, 0, 8, 60], "gate": "Z"}, {"segment": [8, 60, 8, 0]}),
        ("barrier", {"rect": [0, 0, 20, 60], "height": 0.1, "only": 0}, {"only": 1}),
        ("water", {"rect": [0, 0, 20, 60], "only": 0}, {"only": 1}),
    ],
)
def test_a_thing_and_its_opposite_differ_in_shape(picture, kind, first, second):
    assert differ_in_shape(picture(**{kind: [first]}), picture(**{kind: [first | second]}))


def test_a_wave_on_the_gpu_looks_the_same(picture):
    assert abs(picture("+i", "gl") - picture("+i")).mean() < 0.05


@pytest.mark.parametrize("by_phase", [False, True])
def test_the_picture_does_not_depend_on_the_gauge(picture, by_phase):
    def seen(phase):
        # Flux in a wall at the edge changes only the gauge.
        hidden = [{"at": [2, y], "phase": phase} for y in range(5, 60, 5)]
        things = {"wall": [{"rect": [0, 0, 6, 60]}], "magnetic": [{"rect": WHOLE}], "flux": hidden}
        return picture("+", by_phase=by_phase, **things)[:, 150:300]

    assert abs(seen(70) - seen(0)).mean() < 0.5


def test_what_the_instruments_and_the_coach_read_does_not_depend_on_the_gauge():
    def seen(hidden):
        ball, hole = {"at": [45, 30], "spin": "+"}, {"at": [48, 30], "radius": 24, "spin": "0"}
        things = {"wall": [{"rect": [0, 0, 9, 60]}], "magnetic": [{"rect": WHOLE}, *hidden]}
        game = Round({"size": SIZE, "ball": ball, "hole": hole} | things, "numpy")
        y, x = np.indices(SIZE[::-1])
        game.psi = game.psi * (x - 46.3 + 1j * (y - 28.4))
        game.press("ghost")
        game.advance(20)
        wave = wave_of(game._world)
        [lump, *_], [vortex] = headings(wave.psi, wave.links), game.vortices()
        part, goal = wave.target.compare(wave.psi)
        reading = read_cup(part, 1, goal, Hole((48, 30), 24), wave.psi)
        numbers = [*lump.velocity, *vortex.position, vortex.winding, *game.ghost.momentum]
        return numbers, reading

    plain, regauged = seen([]), seen([{"polygon": [[1, 0], [7, 30], [2, 56]], "field": 0.4}])
    assert plain[0] == pytest.approx(regauged[0], abs=1e-3)
    assert astuple(plain[1]) == pytest.approx(astuple(regauged[1]), abs=1e-3)
