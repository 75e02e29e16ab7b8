"""What is too thin or too fast for the grid is kept, or else the player is told."""

import math
import warnings

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from games.picoputt import Round, plugin
from games.picoputt.tools.check import check_level

START = "size = [200, 8]\ndrag = 0\nball = {at = [50, 4], sigma = 10, momentum = [0.8, 0]}\n"
THIN = "rect = [100.6, -9, 101.4, 200]"


def beyond(game):
    game.advance(350)
    return np.sum(abs(game.psi[:, 102:]) ** 2) * game.survival


def notes(path):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        check_level(path, plugin.registry())
    return "\n".join(str(each.message) for each in caught)


@pytest.mark.parametrize(
    "shape", ["rect = [100.6, -9, 100.8, 200]", "segment = [100.7, -9, 100.7, 99], thickness = 0.2"]
)
def test_a_thin_barrier_or_water_acts_as_a_delta_function(level, shape):
    speed = math.sin(0.8) * (1 + math.cos(math.pi / 9)) / 2
    with Round(level(f"{START}barrier = [{{{shape}, height = 3}}]"), "cpu") as game:
        assert beyond(game) == approx(1 / (1 + (0.6 / speed) ** 2), abs=0.01)
    with Round(level(f"{START}water = [{{{shape}, rate = 3, softness = 1e-4}}]"), "cpu") as game:
        assert beyond(game) == approx(1 / (1 + 0.3 / speed) ** 2, abs=0.01)


def test_a_thin_detector_finds_the_ball_by_its_width(level):
    text = START + "detector = [{rect = [49.9, -9, 50.2, 99], softness = 0}]"
    with Round(level(text), "numpy") as game:
        spread = game.observe().position_spread[0]
        [said] = [event for event in game._send("detect") if hasattr(event, "chance")]
    assert said.chance == approx(0.3 / (spread * math.sqrt(math.tau)), rel=0.01)


@pytest.mark.parametrize("x", [100.5, 100.55, 100.8])
def test_a_ball_right_beside_a_thin_wall_starts_on_its_own_side(level, x):
    path = level(f"size = [200, 8]\nball.at = [{x}, 4]\nwall = [{{rect = [100.6, -9, 100.7, 99]}}]")
    assert "within a cell of a thin wall" in notes(path)
    with Round(path, "numpy") as game:
        assert np.sum(abs(game.psi[:, 101:]) ** 2) == approx(float(x > 100.7))


@pytest.mark.parametrize(
    ("thing", "said"),
    [
        ('formula = [{potential = "0.5 * (abs(x - 100) < 0.4)"}]', "0% of its height × width"),
        ('formula = [{potential = "x / 200 + 0.5 * (abs(x - 100) < 0.4)"}]', "of its height"),
        ('formula = [{potential = "0.5 * (abs(x - 100.5) < 0.25)"}]', "200% of its height"),
        ("barrier = [{rect = [100.6, 0, 102.1, 8], height = 1}]", "67% of its height"),
        ("barrier = [{rect = [100.4, 0, 101.6, 8], height = 1}]", "167% of its height"),
        ("hill = [{at = [100, 4], radius = 0.6}]", "0% of its height"),
        ("lattice = [{rect = [90, 0, 120, 8], period = 2, height = 1}]", "0% of its height"),
        ("water = [{rect = [100.4, -9, 101.6, 99], softness = 0.5}]", "of its rate × width"),
        ("detector = [{rect = [100.6, 0, 102.1, 8], softness = 0}]", "67% of its area"),
        ("wall = [{circle = [100, 4, 0.2]}]", "takes no cell"),
        ('formula = [{wall = "hypot(x - 100, y - 4) < 0.2"}]', "takes no cell"),
        ("wall = [{rect = [300, 0, 310, 8]}]", ""),
        (f"wall = [{{{THIN}}}]\nbarrier = [{{{THIN}, height = 1}}]", ""),
        ('formula = [{potential = "0.1 * cos(x) + (x > 100.3)", wall = "x == 150"}]', ""),
        ("barrier = [{rect = [60.3, -9, 90.7, 99], height = 1}]", ""),
    ],
)
def test_check_says_what_was_lost_and_no_more(level, thing, said):
    found = notes(level(START + thing))
    assert said in found if said else not found


def test_a_fine_line_in_a_large_picture_is_a_wall_or_keeps_its_height_times_width(level, tmp_path):
    pixels = np.full((80, 1999), 255, np.uint8)
    pixels[:, 1007] = 0
    Image.fromarray(pixels).save(tmp_path / "line.png")
    with Round(level(START + 'picture = [{file = "line.png"}]'), "numpy") as game:
        assert beyond(game) == 0
    with Round(level(START + 'picture = [{file = "line.png", height = 2}]'), "numpy") as game:
        assert game._particle.terrain.landscape.potential[4].sum() == approx(2 * 200 / 1999)


def test_a_putt_that_outruns_the_grid_warns_every_time(level):
    with Round(level("size = [200, 99]\nball.at = [100, 50]"), "numpy") as game:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("default")
            for count in (0, 0, 1, 2, 3):
                game.putt((100, 50), (0.8, 0), 80)
                assert len(caught) == count
        assert "wraps round" in str(caught[-1].message)
    assert "momentum over 2" in notes(level("ball = {at = [99, 99], momentum = [0, -3]}"))
