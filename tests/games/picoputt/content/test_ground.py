"""Sand, ice, the sticky cup and water against theory. A turn lasts 0.4."""

import math

import numpy as np
import pytest
from pytest import approx

ROLLING = "ball = {at = [44, 48.5], sigma = 6, momentum = [0.3, 0]}\n"
EVERYWHERE = "rect = [-9, -9, 140, 110]"


@pytest.mark.parametrize(
    ("ground", "drag"),
    [
        (f"sand = [{{{EVERYWHERE}, drag = 0.01}}]", 0.01),
        (f"ice = [{{{EVERYWHERE}}}]", 0),
        (f"ice = [{{{EVERYWHERE}}}]\nsand = [{{{EVERYWHERE}, drag = 0.008}}]", 0.008),
        (f"ice = [{{{EVERYWHERE}}}]\n[hole]\nat = [60, 48]\nradius = 150\ndepth = 1e-6", 0),
        ("hole = {at = [60, 48], radius = 150, depth = 1e-6, drag = 0.012}", 0.012),
    ],
    ids=["sand", "ice", "sand on ice", "plain cup", "sticky cup"],
)
def test_momentum_decays_at_the_rate_of_the_ground(play, backend, ground, drag):
    game = play(ROLLING + ground, (129, 97), backend, drag=0.004)
    game.advance(100)
    assert game.observe().momentum[0] == approx(0.3 * math.exp(-drag * 40), rel=0.02)


def test_a_band_of_sand_takes_its_drag_times_its_width(play, backend):
    game = play(
        """ball = {at = [40, 48.5], sigma = 7, momentum = [0.6, 0]}
        sand = [{rect = [80, -9, 100, 110], drag = 0.005}]""",
        (225, 97),
        backend,
    )
    game.advance(500)
    # dp/dx = −b p / sin p, at a mean p of 0.55.
    assert 0.6 - game.observe().momentum[0] == approx(0.1 * 0.55 / math.sin(0.55), rel=0.15)


def test_what_water_takes_is_lost_to_the_chance_of_winning(play, backend):
    level = "ball = {at = [32, 32], sigma = 5}\nhole = {at = [32, 32], radius = 20, depth = 0.03}\n"
    water = "water = [{rect = [-9, -9, 80, 80], rate = 0.02, softness = 1}]"
    dry, wet = play(level, (65, 65), backend), play(level + water, (65, 65), backend)
    for game in (dry, wet):
        game.advance(100)
    assert dry.survival == 1
    assert wet.survival == approx(math.exp(-0.02 * 40), rel=0.005)
    assert wet.p_win == approx(dry.p_win * wet.survival, rel=0.005)
    wet.measure()
    assert wet.survival == approx(math.exp(-0.02 * 40), rel=0.005)
    wet.restart()
    assert wet.survival == approx(1, abs=1e-3)


@pytest.mark.parametrize("momentum", [0.4, 0.8])
def test_water_at_an_edge_reflects_almost_nothing(play, backend, momentum):
    game = play(
        f"""ball = {{at = [50, 16.5], sigma = 8, momentum = [{momentum}, 0]}}
        water = [{{rect = [97, -99, 199, 199]}}]""",
        (129, 33),
        backend,
    )
    game.advance(round(140 / math.sin(momentum) / 0.4))
    assert game.survival < 0.005


@pytest.mark.parametrize(
    ("momentum", "softness", "manual"), [(0.1, 20, 0.22), (0.2, 20, 0.03), (0.1, 120, 0.01)]
)
def test_water_reflects_a_slow_ball_as_the_manual_says(play, momentum, softness, manual):
    # The stationary wave on a chain, from the deep water back to the shore.
    ratio = 0
    for rate in 0.25 * np.clip(np.arange(299.5, 0, -1) / softness, 0, 1) ** 2:
        ratio = 1 / (2 * math.cos(momentum) - 1j * rate - ratio)
    wave = np.exp(1j * momentum)
    reflected = abs((ratio - wave) / (ratio - 1 / wave)) ** 2
    assert reflected == approx(manual, abs=0.005)
    game = play(
        f"""ball = {{at = [300, 4], sigma = 60, momentum = [{momentum}, 0]}}
        water = [{{rect = [550, -999, 9999, 999], softness = {softness}}}]""",
        (800, 8),
    )
    game.advance(round(560 / momentum / 0.4))
    assert game.survival == approx(reflected, abs=0.01)
