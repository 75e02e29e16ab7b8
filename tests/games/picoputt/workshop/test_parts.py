"""The parts against theory, and a run's bookkeeping."""

import math

import numpy as np
import pytest

from engine.wave import TURN_TIME
from games.picoputt import Round

BENCH = """
format = 2
size = [176, 128]
drag = 0
[ball]
at = [44, 48]
sigma = 8
momentum = [{p}, 0]
[[goal]]
name = "ahead"
rect = [150, 0, 176, 100]
at_least = 0
[[goal]]
name = "aside"
rect = [0, 102, 176, 128]
at_least = 0
[[water]]
rect = [12, 12, 200, 200]
outside = true
rate = 1.2
softness = 10
"""


@pytest.fixture
def bench(level):
    def opened(keys, p=1.2, backend="cpu"):
        return Round(level(f"{BENCH.format(p=p)}[[bag]]\nname = 'it'\n{keys}"), backend)

    return opened


@pytest.mark.parametrize(("setting", "p"), [(25, 1.2), (50, 1.2), (90, 1.2), (50, 0.8)])
def test_a_half_mirror_reflects_its_setting_at_45_degrees(bench, setting, p):
    with bench(f"part = 'half-mirror'\nsetting = {setting}\nlength = 120", p) as game:
        game.place("it", (96, 48), 45)
        shares = game.run()
    assert shares["aside"] / sum(shares.values()) == pytest.approx(setting / 100, abs=0.015)


def test_the_shares_add_up_to_what_the_wave_has_lost_on_every_back_end(bench, backend):
    with bench("part = 'half-mirror'\nlength = 120", backend=backend) as game:
        game.place("it", (96, 48), 45)
        shares = game.run()
        assert sum(shares.values()) + game.survival == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("degrees", [30, 45, 60])
def test_a_mirror_turns_the_wave_by_twice_its_angle(bench, degrees):
    with bench("part = 'mirror'\nlength = 130") as game:
        game.place("it", (104, 48), degrees)
        game.advance(255)
        px, py = game.observe().momentum
    assert math.degrees(math.atan2(py, px)) == pytest.approx(2 * degrees, abs=3)


@pytest.mark.parametrize("degrees", [90, 180, 300])
def test_a_phase_plate_adds_its_phase_and_reflects_nothing(bench, degrees):
    with bench(f"part = 'phase plate'\nsetting = {degrees}") as game:
        game.advance(200)
        free = game.psi
        game.place("it", (80, 48))
        game.advance(200)
        overlap = np.vdot(free, game.psi)
    assert abs(overlap) > 0.97
    assert abs(np.angle(overlap * np.exp(-1j * math.radians(degrees)))) < math.radians(5)


def test_a_lens_narrows_the_beam_as_for_gaussian_light(bench):
    p, sigma, focus, before = 1.2, 8, 64, 36
    with bench(f"part = 'lens'\nsetting = {focus}\nlength = 56") as game:
        game.place("it", (80, 48))
        game.advance(round((before + 50) / math.sin(p) / TURN_TIME))
        density = abs(game.psi[24:72]) ** 2
    rows = density.sum(axis=1) / density.sum()
    width = math.sqrt(rows @ (np.arange(48) - 23.5) ** 2)
    # The complex beam parameter q, with the grid's effective wavenumber.
    k = 2 * math.tan(p / 2)
    q = 1 / (1 / (before + 2j * k * sigma**2) - 1 / focus) + 50
    assert width == pytest.approx(math.sqrt(-1 / (2 * k * (1 / q).imag)), rel=0.2)
    assert width < sigma / 2


def test_an_absorber_neither_passes_nor_reflects(bench):
    with bench("part = 'absorber'") as game:
        game.place("it", (88, 48))
        game.advance(230)
        assert game.survival < 0.01


def test_a_detector_takes_nothing_even_when_it_covers_half_of_the_beam(bench):
    with bench("part = 'detector'\nlength = 64\nthickness = 48") as game:
        free = sum(game.run().values())
        game.place("it", (104, 72), 0)
        assert sum(game.run().values()) == pytest.approx(free, abs=0.06)
