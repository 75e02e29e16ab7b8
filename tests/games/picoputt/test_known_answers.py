"""Physics with known right answers, through `Round`, on every back end.

Each answer is worked out from theory beside its test, unless the test names another source.
"""

import numpy as np
import pytest
from scipy.linalg import eigh_tridiagonal, expm

from engine.wave import Particle
from games.picoputt import Round


def moments(game):
    """The mean and the standard deviation of x."""
    weights = (abs(game.psi) ** 2).sum(axis=0)
    x = np.arange(len(weights)) + 0.5
    mean = weights @ x
    return mean, np.sqrt(weights @ (x - mean) ** 2)


def transmission(height, sigma):
    """Exactly, through four raised sites of a chain whose energy is 1 - cos p, at p = 0.5."""
    p = np.linspace(0.3, 0.7, 201)
    inside = np.arccos(np.cos(p) + height + 0j)
    chance = 1 / (1 + abs(height * np.sin(4 * inside) / (np.sin(p) * np.sin(inside))) ** 2)
    return np.average(chance, weights=np.exp(-2 * sigma**2 * (p - 0.5) ** 2))


def test_classic_follows_the_original_program(backend):
    """The figures are those of the original picoputt, in C and GLSL, after the same putt."""
    with Round("classic", backend) as game:
        game.putt(at=(77, 128.5), momentum=(0.4, 0), radius=58)
        for turn, x, beyond in ((200, 105.3, 0.0), (400, 129.4, 0.028), (1000, 172.1, 0.68)):
            game.advance(turn - game.turn)
            assert moments(game)[0] == pytest.approx(x, abs=3)
            assert (abs(game.psi[:, 154:]) ** 2).sum() == pytest.approx(beyond, abs=0.03)


def test_drag_settles_a_ball_in_a_harmonic_hole_as_it_would_an_oscillator(backend, level):
    """With a potential of b·θ, a shifted ground state keeps its shape, and its centre obeys
    x'' + b·x' + ω²·x = 0. It is a coherent state, so P(win) = exp(-energy / ω)."""
    omega, drag, shift = 0.02, 0.02, 12
    path = level(f"""
        size = [81, 65]
        drag = {drag}
        ball = {{at = [{40.5 + shift}, 32.5], sigma = {(2 * omega) ** -0.5}}}
        hole = {{at = [40.5, 32.5], radius = 40, depth = 1e-6}}
        bowl = [{{at = [40.5, 32.5], radius = 60, depth = {(60 * omega) ** 2 / 2}}}]
    """)
    with Round(path, backend) as game:
        for _ in range(5):
            game.advance(100)
            x, p = expm(np.array([[0, 1], [-(omega**2), -drag]]) * 0.4 * game.turn) @ (shift, 0)
            energy = (p**2 + (omega * x) ** 2) / 2
            assert game.p_win == pytest.approx(np.exp(-energy / omega), abs=0.03)
        assert game.won


def test_a_packet_in_a_corridor_keeps_its_width_and_tunnels_as_on_a_line(level):
    path = level("""
        size = [400, 8]
        drag = 0
        ball = {at = [100, 4], sigma = 20, momentum = [0.5, 0]}
        barrier = [{rect = [200, 0, 204, 8], height = 0.25}]
    """)
    # The lowest mode across 8 cells leaves this share of the hopping along them.
    hop = (1 + np.cos(np.pi / 9)) / 2
    with Round(path, "cpu") as game:
        seen = game.observe()
        assert seen.position_spread[0] == pytest.approx(20 * hop**0.5, rel=0.002)
        assert seen.uncertainty[0] == pytest.approx(0.5, rel=0.002)
        game.advance(1100)
        beyond = (abs(game.psi[:, 202:]) ** 2).sum()
    assert beyond == pytest.approx(transmission(0.25 / hop, 20 * hop**0.5), rel=0.02)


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
    with Round(path, backend) as game:
        game.advance(1000)
        beyond = (abs(game.psi[:, 262:]) ** 2).sum()
    assert beyond == pytest.approx(transmission(height, 14), abs=0.003)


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


def test_classics_hole_state_solves_the_radial_equation():
    with Round("classic", "numpy") as game:
        state = game._world.resource(Particle).target.state
    # -(r·f')' / 2r + V·f = E·f on fine rings, made symmetric by taking √r·f.
    r = (np.arange(600) + 0.5) / 10
    well = -0.05 * (1 + np.cos(np.pi * np.minimum(r / 51.4, 1))) / 2
    beside = -50 * (r[1:] - 0.05) / np.sqrt(r[1:] * r[:-1])
    radial = eigh_tridiagonal(100 + well, beside, select="i", select_range=(0, 0))[1][:, 0] / r**0.5
    y, x = np.indices(state.shape) + 0.5
    expected = np.interp(np.hypot(x - 269.35, y - 128.5), r, abs(radial))
    assert np.sum(state * expected) / np.linalg.norm(expected) == pytest.approx(1, abs=1e-5)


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
    each_way = 1 / (8 * 5.452**2)
    text = "size = [120, 100]\nball = {{at = [{}, 50.5]}}\nwall = [{{rect = [80, 0, 84, 100]}}]"
    with Round(level(text.format(40.5)), backend) as game:
        assert game.observe().energy == pytest.approx(2 * each_way, rel=0.01)
    # By images it is a Gaussian less its reflection in the wall's first cells, 3 away.
    overlap = np.exp(-(3**2) / (2 * 5.452**2))
    across = each_way * (1 + 3**2 / 5.452**2 * overlap / (1 - overlap))
    with Round(level(text.format(77.5)), backend, seed=1) as game:
        assert game.observe().energy == pytest.approx(each_way + across, rel=0.02)
        for _ in range(15):
            assert not game.psi[:, 80:].any()
            assert game.measure().position[0] < 80
