"""One dimension, against one-dimensional theory."""

import csv

import numpy as np
import pytest
from pytest import approx

from engine import CommandError
from games.picoputt import Round

X = np.arange(400) + 0.5


def packet(at, sigma, momentum=0.0):
    return np.exp(-((X - at) ** 2) / (4 * sigma**2) + 1j * momentum * X)


def test_a_box_has_the_lines_energies_and_frequencies(backend):
    with Round.from_arrays([0] * 30, backend=backend) as game:
        energies, states = game.eigenstates(30)
        k = np.pi * np.arange(1, 31) / 31
        assert energies == approx(1 - np.cos(k), abs=1e-12)
        assert states[2] == approx(np.sin(k[2] * np.arange(1, 31)) * (2 / 31) ** 0.5)
        assert game.observe().energy == approx(energies[0], abs=1e-7)
        game.psi = states[2]
        game.advance(100)
        assert game.psi == approx(states[2] * np.exp(-1j * energies[2] * 40), abs=1e-4)


def test_every_instrument_leaves_out_y(backend, tmp_path):
    with Round.from_arrays(psi=packet(100, 10, 0.2), backend=backend) as game:
        seen = game.observe()
        assert (*seen.position, *seen.momentum) == approx((100, 0.2), rel=1e-5)
        assert seen.uncertainty == approx((0.5,), rel=1e-4)
        assert seen.energy == approx(1 - np.cos(0.2) * np.exp(-1 / 800), rel=1e-4)
        p, chances = game.momentum_space()
        assert p @ chances == approx(0.2, rel=1e-5)
        [current] = game.current()
        assert current.shape == (400,)
        assert current.sum() == approx(np.sin(0.2) * np.exp(-1 / 800), rel=1e-4)
        assert game.vortices() == game.detect() == []
        game.putt(100, -0.2, radius=160)
        assert game.observe().momentum == approx((0,), abs=0.002)
        game.press("meters")
        game.advance(150)
        assert game.history["dx"][-1] == approx(np.hypot(10, 60 / 20), rel=0.002)
        assert "y" not in game.history
        with np.load(game.export(tmp_path / "line.npz")[0]) as saved:
            assert saved["psi"] == approx(game.psi, abs=1e-6)
            assert saved["potential"].shape == saved["walls"].shape == (400,)
        with game.export(tmp_path / "line.csv")[1].open() as table:
            assert next(csv.reader(table)) == ["x", "real", "imag"]
        for call in (lambda: game.putt(100, (0.1, 0.1)), lambda: game.press("ghost")):
            with pytest.raises(CommandError, match="dimension"):
                call()


@pytest.mark.parametrize("rule", ["joint", "ideal"])
def test_a_measurement_leaves_a_packet_of_the_balls_width(backend, rule):
    with Round.from_arrays(
        psi=packet(200, 9, 0.3), backend=backend, measurement=rule, seed=2
    ) as game:
        outcome, seen = game.measure(), game.observe()
        assert len(outcome.position) == len(outcome.momentum) == 1
        assert seen.position == approx(outcome.position)
        assert seen.momentum == approx(outcome.momentum, abs=1e-5)
        assert seen.position_spread == approx((5.452,), rel=1e-4)


def test_measurements_sample_the_husimi_distribution_and_stay_behind_walls():
    walls = np.arange(400) == 260
    with Round.from_arrays(psi=packet(200, 8, 0.3) * (X < 260), walls=walls, seed=1) as game:
        outcomes = []
        for _ in range(300):
            game.restart()
            outcome = game.measure()
            outcomes.append((*outcome.position, *outcome.momentum))
            assert not game.psi[260:].any()
    assert np.mean(outcomes, axis=0) == approx((200, 0.3), rel=0.06)
    assert np.std(outcomes, axis=0) == approx(np.hypot((8, 1 / 16), (5.452, 0.5 / 5.452)), rel=0.12)


def test_drag_and_absorption_have_their_rates(backend):
    psi = packet(100, 12, 0.2)
    with Round.from_arrays(psi=psi, drag=0.005, absorption=0.01, backend=backend) as game:
        game.advance(250)
        assert game.observe().momentum[0] == approx(0.2 * np.exp(-0.5), rel=0.01)
        assert game.survival == approx(np.exp(-1), rel=0.002)


def test_a_driven_oscillator_follows_newton(backend):
    omega, drive, force = 0.02, 0.03, 0.002

    def potential(t):
        return (omega * (X - 200)) ** 2 / 2 * (abs(X - 200) < 99) - force * (X - 200) * np.sin(
            drive * t
        )

    with Round.from_arrays(potential, packet(200, 5), backend=backend) as game:
        game.advance(333)
        t = game.time
        swing = np.sin(drive * t) - drive / omega * np.sin(omega * t)
        assert game.observe().position[0] - 200 == approx(
            force * swing / (omega**2 - drive**2), rel=0.02
        )
        assert game.potential == approx(potential(t), abs=1e-12)
