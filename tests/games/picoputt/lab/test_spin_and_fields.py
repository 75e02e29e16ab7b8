"""Arrays, eigenstates and pictures where there is a spin or a magnetic field."""

import io

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from engine import CommandError
from games.picoputt import Round

Y, X = np.mgrid[:40, :44] + 0.5
BOWL = 0.03**2 / 2 * ((X - 22) ** 2 + (Y - 20) ** 2)
LEVEL = {"size": [44, 40], "drag": 0, "ball": {"at": [22, 20], "sigma": 3}}


def test_a_bowl_in_a_field_has_the_fock_darwin_levels_and_they_stand_still(backend):
    with Round(LEVEL | {"magnetic": [{"rect": [0, 0, 44, 40], "field": 0.04}]}, backend) as game:
        game.potential = BOWL + 7
        energies, states = game.eigenstates(3)
        omega = np.hypot(0.03, 0.02)
        assert energies - 7 == approx([omega, 2 * omega - 0.02, 3 * omega - 0.04], rel=0.01)
        game.psi = states[1]
        assert game.observe().energy == approx(energies[1], abs=1e-6)
        game.advance(50)
        assert np.vdot(states[1], game.psi) == approx(np.exp(-20j * energies[1]), abs=1e-3)


def test_a_zeeman_term_splits_the_levels_and_turns_the_spin(backend):
    packet = np.exp(-BOWL / 0.03)
    with Round.from_arrays([BOWL, BOWL + 0.01], [packet, packet], backend=backend) as game:
        energies, states = game.eigenstates(2)
        assert (states.shape, energies[1] - energies[0]) == ((2, 2, 40, 44), approx(0.01))
        game.advance(50)
        assert game.spin == approx((np.cos(0.2), -np.sin(0.2), 0), abs=1e-3)
        game.potential = lambda t: np.array([BOWL + 0.001 * (t - 20), BOWL])
        game.advance(50)
        game.potential = BOWL
        game.advance(10)
        assert game.spin == approx((1, 0, 0), abs=1e-3)
        with pytest.raises(CommandError, match=r"shape \(2, 40, 44\)"):
            game.psi = packet
        game.psi = [0 * packet, packet]
        light = np.asarray(Image.open(io.BytesIO(game._repr_png_())).convert("RGB"))[..., 1] > 200
        above, below = np.array_split(light, 2)
        assert below.sum() > 10 * above.sum()


def test_a_levels_potential_for_one_spin_can_be_read_and_put_back():
    slope = {"potential": "0.001 * x", "only": 1}
    with Round(LEVEL | {"ball": LEVEL["ball"] | {"spin": "+"}, "formula": [slope]}) as game:
        assert game.potential == approx(np.array([0 * X, 0.001 * X]), abs=1e-8)
        game.advance(20)
        before = game.psi
        game.restart()
        game.potential = game.potential
        game.advance(20)
        assert game.psi == approx(before, abs=1e-4)
    with Round(LEVEL) as plain, pytest.raises(CommandError, match="with a spin"):
        plain.psi = before
