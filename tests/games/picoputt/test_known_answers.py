"""Physics with known right answers, through `Round`, on every back end."""

import numpy as np
import pytest

from engine.wave import Particle
from games.picoputt import Round


def moments(game):
    """The mean and the standard deviation of x."""
    weights = (abs(game.psi) ** 2).sum(axis=0)
    x = np.arange(len(weights)) + 0.5
    mean = weights @ x
    return mean, np.sqrt(weights @ (x - mean) ** 2)


def test_classic_follows_the_original_program(backend):
    with Round("classic", backend) as game:
        game.putt(at=(77, 128.5), momentum=(0.4, 0), radius=58)
        for turn, x, beyond in ((200, 105.3, 0.0), (400, 129.4, 0.028), (1000, 172.1, 0.68)):
            game.advance(turn - game.turn)
            assert moments(game)[0] == pytest.approx(x, abs=3)
            assert (abs(game.psi[:, 154:]) ** 2).sum() == pytest.approx(beyond, abs=0.03)


@pytest.mark.parametrize("backend", ["cpu"], indirect=True)
def test_the_slow_hole_in_one(backend):
    with Round("classic", backend) as game:
        game.putt(at=(77, 128.5), momentum=(0.4, 0), radius=100)
        for turn, chance, slack in (
            (10_000, 0.19, 0.05),
            (15_000, 0.46, 0.02),
            (25_000, 0.5, 0.02),
        ):
            game.advance(turn - game.turn)
            assert game.p_win == pytest.approx(chance, abs=slack)


def test_the_norm_is_conserved_with_drag(backend, level):
    path = level("""
        size = [110, 76]
        ball = {at = [35, 38]}
        well = [{at = [80, 40], radius = 20}]
        wall = [{rect = [56, 0, 60, 30]}]
    """)
    with Round(path, backend) as game:
        game.putt((35, 38), (0.4, 0.1), 30)
        particle = game._world.resource(Particle)
        start = particle.sums.norm
        for _ in range(30):
            game.advance(100)
            assert particle.sums.norm == pytest.approx(start, abs=0.001)


def test_a_free_packet_spreads_and_moves_at_sin_p(backend, level):
    text = "size = [200, 110]\ndrag = 0\n[ball]\nat = [60, 55]\nsigma = 6\nmomentum = [{}, 0]"
    with Round(level(text.format(0)), backend) as game:
        game.advance(250)
        assert moments(game)[1] == pytest.approx(np.hypot(6, 100 / (2 * 6)), rel=0.005)
    with Round(level(text.format(0.7)), backend) as game:
        game.advance(250)
        # The stencil's velocity is sin px · (1 + cos py) / 2, averaged over the packet.
        blur = np.exp(-1 / (8 * 6**2))
        speed = np.sin(0.7) * blur * (1 + blur) / 2
        assert (moments(game)[0] - 60) / 100 == pytest.approx(speed, rel=0.001)


def test_drag_makes_momentum_decay_exponentially(backend, level):
    path = level("size = [290, 170]\n[ball]\nat = [90, 85]\nsigma = 10\nmomentum = [0.3, 0]")
    with Round(path, backend) as game:
        for turn in (250, 500, 750, 1000):
            game.advance(250)
            expected = 0.3 * np.exp(-0.002 * 0.4 * turn)
            assert game.observe().momentum[0] == pytest.approx(expected, rel=0.1)


@pytest.mark.parametrize("height", [0.08, 0.16, -0.2])
def test_a_rectangular_barrier_transmits_as_theory_says(backend, level, height):
    path = level(f"""
        size = [520, 40]
        drag = 0
        ball = {{at = [170, 20], sigma = 14, momentum = [0.5, 0]}}
        barrier = [{{rect = [260, 0, 264, 40], height = {height}}}]
    """)
    p = np.linspace(0.3, 0.7, 201)
    weights = np.exp(-2 * 14**2 * (p - 0.5) ** 2)
    # The exact result for four raised sites of a chain whose energy is 1 - cos p.
    inside = np.arccos(np.cos(p) + height + 0j)
    chance = 1 / (1 + abs(height * np.sin(4 * inside) / (np.sin(p) * np.sin(inside))) ** 2)
    with Round(path, backend) as game:
        game.advance(1000)
        beyond = (abs(game.psi[:, 262:]) ** 2).sum()
    assert beyond == pytest.approx(np.average(chance, weights=weights), abs=0.003)


def test_the_hole_state_stays_put_under_drag(backend, level):
    path = level("""
        size = [150, 122]
        ball = {at = [20, 20]}
        hole = {at = [75, 61]}
        wall = [{rect = [82, 40, 86, 70]}]
    """)
    with Round(path, backend) as game:
        game._world.resource(Particle).load(game._world.resource(Particle).target.state + 0j)
        for _ in range(20):
            game.advance(50)
            assert game.p_win > 0.98


def test_classics_hole_state_is_nearly_the_originals_gaussian():
    with Round("classic", "numpy") as game:
        state = game._world.resource(Particle).target.state
    x, y = np.meshgrid(np.arange(385) + 0.5, np.arange(257) + 0.5)
    frequency = np.pi / 51.4 * np.sqrt(0.05 / 2)
    gaussian = np.exp(-frequency * ((x - 269.35) ** 2 + (y - 128.5) ** 2) / 2)
    assert (np.sum(state * gaussian) / np.linalg.norm(gaussian)) ** 2 == pytest.approx(
        0.999, abs=7e-4
    )


def test_measuring_adds_the_packets_own_variances(backend, level):
    count, draws = 300, []
    with Round(level("size = [72, 70]\n[ball]\nat = [36, 35]\nsigma = 3"), backend, seed=3) as game:
        for _ in range(count):
            outcome = game.measure()
            draws.append((*outcome.position, *outcome.momentum))
            game.restart()
    variances = np.var(draws, axis=0).reshape(2, 2).mean(axis=1)
    assert variances == pytest.approx([2 * 3**2, 2 / (4 * 3**2)], rel=3.5 / np.sqrt(count))


def test_a_packet_by_a_wall_is_calm_and_stays_on_its_side(backend, level):
    text = "size = [120, 100]\nball = {{at = [{}, 50.5]}}\nwall = [{{rect = [80, 0, 84, 100]}}]"
    with Round(level(text.format(40.5)), backend) as game:
        assert game.observe().energy == pytest.approx(0.008, abs=0.0005)
    with Round(level(text.format(77.5)), backend, seed=1) as game:
        assert game.observe().energy == pytest.approx(0.016, abs=0.001)
        for _ in range(15):
            assert not game.psi[:, 80:].any()
            assert game.measure().position[0] < 80
