import warnings

import numpy as np
import pytest
from pytest import approx
from scipy.constants import e, hbar, m_e

from engine import CommandError
from games.picoputt import Units

UNITS = Units(cell=2, mass=0.067)
METRES, KILOGRAMS = 2e-9, 0.067 * m_e


@pytest.mark.parametrize(
    ("name", "one"),
    [
        ("nm", 2),
        ("ev", hbar**2 / (KILOGRAMS * METRES**2) / e),
        ("fs", KILOGRAMS * METRES**2 / hbar * 1e15),
        ("tesla", hbar / (e * METRES**2)),
    ],
)
def test_each_unit_is_that_of_si(name, one):
    assert getattr(UNITS, f"to_{name}")(1) == approx(one, rel=1e-8)
    assert getattr(UNITS, f"from_{name}")([one, 3 * one]) == approx([1, 3], rel=1e-8)


def test_turns_and_momentum():
    assert UNITS.turns(UNITS.to_fs(40.1)) == 100
    with warnings.catch_warnings(action="error"):
        assert UNITS.momentum(0.01) == approx(np.sqrt(2 * KILOGRAMS * 0.01 * e) * METRES / hbar)
    with pytest.warns(UserWarning, match=r"too coarse for 0.2 eV.* under 0.84 nm"):
        UNITS.momentum([0.01, 0.2])


@pytest.mark.parametrize(
    "call",
    [
        lambda: Units(1e-10),
        lambda: Units(1, m_e),
        lambda: Units("1"),
        lambda: Units([1, 2]),
        lambda: UNITS.momentum(-1),
        lambda: UNITS.from_ev(np.nan),
    ],
)
def test_bad_values(call):
    with pytest.raises(CommandError):
        call()
