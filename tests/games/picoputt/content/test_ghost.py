"""The classical ball obeys Newton, under the wave's putts, walls, slopes and drag."""

import math

import numpy as np
import pymunk
import pytest
from pytest import approx


@pytest.fixture
def haunt(play):
    def open_round(*args, **keys):
        game = play(*args, **keys)
        game.press("ghost")
        return game

    return open_round


@pytest.fixture(params=["pymunk", "browser"])
def either_engine(request, monkeypatch):
    if request.param == "browser":
        monkeypatch.delattr(pymunk, "Space")


def test_in_a_harmonic_well_it_tracks_the_waves_mean(haunt, backend):
    game = haunt(
        """ball = {at = [56, 40.5], sigma = 5}
        bowl = [{at = [48.5, 40.5], radius = 70, depth = 0.98}]""",
        (97, 81),
        backend,
    )
    game.putt((56, 40.5), (0, 0.1), radius=38)
    for tenth in range(1, 11):
        game.advance(80)
        angle = 0.02 * tenth * 32
        newton = (48.5 + 7.5 * math.cos(angle), 40.5 + 0.1 / 0.02 * math.sin(angle))
        assert game.ghost.position == approx(newton, abs=0.15)
        assert game.observe().position == approx(game.ghost.position, abs=0.6)


def ridge(height):
    return f"""ball = {{at = [40, 32.5], sigma = 6, momentum = [0.6, 0]}}
    barrier = [{{rect = [70, 0, 71, 65], height = {height}}}]"""


def test_at_a_thin_ridge_it_bounces_while_the_wave_gets_through(haunt, backend):
    # Its energy is 0.18.
    game = haunt(ridge(0.2), (161, 65), backend)
    game.advance(280)
    assert game.ghost.momentum == approx((-0.6, 0), abs=0.01)
    through = np.sum(abs(game.psi[:, 71:]) ** 2)
    assert through == approx(1 / (1 + (0.2 / math.sin(0.6)) ** 2), abs=0.02)


def test_it_crosses_a_ridge_that_is_lower_than_its_energy(haunt):
    game = haunt(ridge(0.16), (161, 65))
    game.advance(280)
    assert game.ghost.momentum == approx((0.6, 0), abs=0.01)


@pytest.mark.usefixtures("either_engine")
def test_it_gains_the_energy_of_a_sharp_drop(haunt):
    drop = "barrier = [{rect = [60, 0, 161, 65], height = -1.2}]"
    game = haunt(f"ball = {{at = [40, 32.5], sigma = 5, momentum = [0.4, 0]}}\n{drop}", (161, 65))
    game.advance(170)
    assert game.ghost.momentum[0] == approx(math.sqrt(0.4**2 + 2 * 1.2), rel=0.01)


@pytest.mark.parametrize(
    ("wall", "momentum"),
    [
        ("rect = [60, 0, 62, 97]", (-0.5, 0)),
        ("circle = [72, 48, 12]", (-0.5, 0)),
        ("segment = [40, 28, 80, 68], thickness = 1.5", (0, 0.5)),
        ("polygon = [[40, 68], [80, 28], [80, 68]]", (0, -0.5)),
        ("circle = [30, 48, 29], outside = true", (-0.5, 0)),
    ],
)
@pytest.mark.usefixtures("either_engine")
def test_it_bounces_off_walls_of_every_shape(haunt, wall, momentum):
    game = haunt(f"ball = {{at = [30, 48], sigma = 3}}\nwall = [{{{wall}}}]", (97, 97))
    game.putt((30, 48), (0.5, 0))
    game.advance(200)
    assert game.ghost.momentum == approx(momentum, abs=0.04)


@pytest.mark.usefixtures("either_engine")
def test_it_bounces_off_a_wall_that_has_no_shape(haunt):
    game = haunt('ball = {at = [30, 48], sigma = 3}\nformula = [{wall = "x - y > 12"}]', (97, 97))
    game.putt((30, 48), (0.5, 0))
    game.advance(200)
    assert game.ghost.momentum == approx((0, 0.5), abs=0.04)


@pytest.mark.usefixtures("either_engine")
def test_no_number_of_putts_drives_it_through_a_wall(haunt):
    wall = "wall = [{segment = [60, -9, 60, 99], thickness = 1.5}]"
    game = haunt(f"ball = {{at = [30, 32], sigma = 3}}\n{wall}", (97, 65))
    with pytest.warns(UserWarning, match="too fast"):
        for _ in range(12):
            game.putt((30, 32), (0.8, 0))
    for _ in range(40):
        game.advance(5)
        assert 0 < game.ghost.position[0] < 60


@pytest.mark.usefixtures("either_engine")
def test_it_feels_drag_sand_and_slopes(haunt):
    start = "ball = {at = [20, 32], sigma = 3, momentum = [0.4, 0]}\n"
    on_sand = haunt(start + "sand = [{rect = [40, -9, 50, 99], drag = 0.02}]", (161, 65))
    on_slope = haunt(
        start + "slope = [{start = [0, 0], end = [160, 0], height = -0.16}]", (161, 65), drag=0.01
    )
    on_sand.advance(400)
    on_slope.advance(400)
    assert on_sand.ghost.momentum[0] == approx(0.4 - 0.02 * 10, abs=0.005)
    assert on_slope.ghost.momentum[0] == approx(0.1 + 0.3 * math.exp(-1.6), abs=0.002)


def test_a_putt_beside_it_is_weaker(haunt):
    game = haunt("ball = {at = [48, 48], sigma = 3}", (97, 97))
    game.putt((48, 18), (0.5, 0), radius=30)
    assert game.ghost.momentum == approx((0.5 / math.sqrt(2), 0), abs=1e-3)


def test_it_sinks_in_water_and_never_touches_the_wave(play):
    level = """ball = {at = [30, 32], sigma = 4, momentum = [0.5, 0]}
    water = [{rect = [60, -99, 199, 199]}]"""
    plain, game = play(level, (97, 65)), play(level, (97, 65))
    game.press("ghost")
    assert not game.ghost.sunk
    plain.advance(300)
    game.advance(300)
    assert game.ghost.sunk
    assert np.array_equal(game.psi, plain.psi)
    game.press("ghost")
    assert game.ghost is None
