"""The cup's reading and the headings, on states whose answers are known."""

import math

import numpy as np
import pytest

from games.picoputt.model.components import Hole
from games.picoputt.view.hud.cup_advice import Trouble, read_cup
from games.picoputt.view.hud.heading import headings

HOLE, SIGMA = Hole((100.0, 60.0), radius=30), 6
Y, X = np.mgrid[:120, :200] + 0.5


def normalised(psi):
    return psi / np.linalg.norm(psi)


def packet(x=100, y=60, sigma=SIGMA, px=0, py=0):
    return normalised(
        np.exp(-((X - x) ** 2 + (Y - y) ** 2) / (4 * sigma**2) + 1j * (px * X + py * Y))
    )


def reading(psi, survival=1.0):
    return read_cup(normalised(psi), survival, packet().real, HOLE)


@pytest.mark.parametrize("sigma", [6, 15, 25])
def test_the_share_in_the_cup_is_a_gaussians(sigma):
    psi = packet(sigma=sigma)
    # The grid cuts off the tails of a wide one, which raises the rest.
    on_grid = math.erf(100 / sigma / math.sqrt(2)) * math.erf(60 / sigma / math.sqrt(2))
    expected = 0.9 * (1 - math.exp(-(30**2) / (2 * sigma**2))) / on_grid
    assert reading(psi, 0.9).inside == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize(
    ("psi", "trouble"),
    [
        (packet(), None),
        (packet(x=30), None),
        (packet(px=0.3), Trouble.FAST),
        (packet(px=-0.1, py=0.7), Trouble.FAST),
        (packet(x=112, y=52), Trouble.OFF_CENTRE),
        (packet(sigma=16), Trouble.WIDE),
        (packet(sigma=2), Trouble.NARROW),
        (packet() * (X - 100 + 1j * (Y - 60)), Trouble.SWIRLING),
        (packet() * (X - 100 - 1j * (Y - 60)), Trouble.SWIRLING),
        (packet() * np.exp(0.02j * ((X - 100) ** 2 + (Y - 60) ** 2)), Trouble.RIPPLING),
        (packet() + 1.2 * packet(x=30), Trouble.TOO_LITTLE),
        (packet() + 2 * packet(x=30), Trouble.TOO_LITTLE),
        (packet(px=0.3) + 2 * packet(x=30), None),
        (packet(x=108) + 1.5 * packet(x=30), Trouble.TOO_LITTLE),
        (packet(px=0.3) + 1.5 * packet(x=30), Trouble.FAST),
        (np.stack([packet(px=0.3), 1j * packet(px=0.3)]), Trouble.FAST),
    ],
)
def test_each_fault_alone_is_named(psi, trouble):
    assert reading(psi).trouble is trouble


@pytest.mark.parametrize("away", [6, 9, 12])
def test_of_two_faults_the_costlier_is_named(away):
    # The overlap of two such Gaussians is exp(-d²/4σ² - p²σ²).
    even = away / (2 * SIGMA**2)
    assert reading(packet(x=100 + away, py=1.15 * even)).trouble is Trouble.FAST
    assert reading(packet(x=100 + away, py=0.85 * even)).trouble is Trouble.OFF_CENTRE


def test_a_wave_with_the_wrong_spin_is_in_the_cup_all_the_same():
    whole = np.stack([0.6 * packet(), 0.8 * packet()])
    up, down = (read_cup(part, 1, packet().real, HOLE, whole) for part in whole)
    assert (up.trouble, down.trouble) == (Trouble.SPIN, None)
    assert up.inside == down.inside == pytest.approx(1, abs=1e-4)


def test_each_lump_has_its_own_heading():
    psi = normalised(2 * packet(50, 40, px=0.3) + packet(150, 80, px=-0.1, py=0.2))
    first, second = headings(psi)
    assert (*first.at, first.share) == pytest.approx((50, 40, 0.8), abs=0.02)
    assert (*second.at, second.share) == pytest.approx((150, 80, 0.2), abs=0.02)
    assert (*first.velocity, *second.velocity) == pytest.approx((0.3, 0, -0.1, 0.2), abs=0.01)
