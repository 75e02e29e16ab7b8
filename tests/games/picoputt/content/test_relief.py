"""Slopes, hills, bowls, lenses and lattices against theory. A turn lasts 0.4."""

import math

import numpy as np
from pytest import approx
from scipy.special import jv


def test_a_slope_adds_its_force_times_the_time(play, backend):
    game = play(
        """ball = {at = [50, 40], sigma = 6}
        slope = [{start = [0, 0], end = [120, 90], height = -0.3}]""",
        (129, 97),
        backend,
    )
    game.advance(200)
    gained = 0.3 / 150 * 80
    assert game.observe().momentum == approx((0.8 * gained, 0.6 * gained), rel=0.01)


def test_a_slope_is_level_beyond_its_ends(play):
    for x, level in ((25, 0), (105, 0.2)):
        game = play(
            f"""ball = {{at = [{x}, 32], sigma = 4}}
            slope = [{{start = [55, 0], end = [75, 0], height = 0.2}}]""",
            (129, 65),
        )
        assert game.observe().energy == approx(level + 1 / (4 * 4**2), abs=5e-4)


def test_a_hill_pushes_with_the_mean_of_its_gradient(play, backend):
    game = play(
        "ball = {at = [64, 48], sigma = 5}\nhill = [{at = [48, 48], radius = 30, height = 0.1}]",
        (97, 97),
        backend,
    )
    y, x = np.indices((97, 97)) + 0.5 - 48
    r = np.hypot(x, y)
    force = 0.1 * np.pi / 60 * np.sin(np.pi * np.minimum(r / 30, 1)) * x / r
    expected = np.sum(force * abs(game.psi) ** 2) * 8
    game.advance(20)
    assert game.observe().momentum == approx((expected, 0), abs=0.02 * expected)


def test_a_lens_focuses_as_a_thin_lens_does(play, backend):
    game = play(
        """ball = {at = [36, 48.5], sigma = 7, momentum = [0.8, 0]}
        lens = [{at = [84, 48.5], radius = 40, thickness = 24, depth = 0.02}]""",
        (193, 97),
        backend,
    )
    plain = play("ball = {at = [36, 48.5], sigma = 7, momentum = [0.8, 0]}", (193, 97))

    def bending(game):
        """The slope of the sideways momentum against the height, which a lens changes."""
        y = np.arange(97)[:, None] - 48
        psi = game.psi
        flow = (psi.conj() * np.gradient(psi, axis=0)).imag
        return np.sum(y * flow) / np.sum(y**2 * abs(psi) ** 2)

    # Gaussian optics: 1/q is the curvature plus i/2σ², and time t adds t to q.
    speed, across = math.sin(0.8), (1 + math.cos(0.8)) / 2
    before, after = 48 / speed, 120 - 48 / speed
    power = 2 * 0.02 * 24 / (40**2 * speed)
    q = 1 / (1 / (-2j * 7**2 + across * before) - power) + across * after
    game.advance(300)
    plain.advance(300)
    unfocused = (1 / (-2j * 7**2 + across * 120)).real
    assert bending(game) - bending(plain) == approx((1 / q).real - unfocused, rel=0.1)


def test_a_lattice_diffracts_by_bessel_functions(play, backend):
    game = play(
        """ball = {at = [48.5, 48.5], sigma = 9}
        lattice = [{rect = [0, 0, 97, 97], period = 12, height = 0.8, angle = 90}]""",
        (97, 97),
        backend,
    )
    # So brief that the wave has no time to move: the Raman–Nath limit.
    game.advance(4)
    _, py, chances = game.momentum_space()
    orders = np.rint(py / (math.tau / 12))
    for order in (-2, -1, 0, 1, 2):
        assert chances[orders == order].sum() == approx(jv(order, 0.8 * 1.6) ** 2, abs=0.015)
