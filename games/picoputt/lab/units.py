"""Between the lattice's units, in which ħ = m = cell = charge = 1, and a laboratory's."""

import math
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine import CommandError
from engine.wave import TURN_TIME
from games.picoputt.lab.checks import numbers

# In eV·fs, and for the electron's mass in eV·nm², from CODATA 2022.
_HBAR, _HBAR_SQUARED_OVER_MASS = 0.6582119569509, 0.07619964222
# Here the lattice's kinetic energy is 2 % low, and its speed 4 %.
_COARSE = 0.5


def _real(value: ArrayLike, name: str) -> Any:
    return numbers(value, name, "biuf").astype(float)[()]


@dataclass(frozen=True)
class Units:
    """For a `cell` in nm, a `mass` in electron masses and a charge of +e.

    `from_` leads to the lattice and `to_` away from it, for a number or an array.
    """

    cell: float
    mass: float = 1.0

    def __post_init__(self) -> None:
        for name, unit in (("cell", "nanometres"), ("mass", "electron masses")):
            value = _real(given := getattr(self, name), name)
            # The lower bound catches metres and kilograms.
            if np.ndim(value) or not 1e-7 < value < 1e30:
                raise CommandError(f"{name} is in {unit}, and must be over 1e-07, not {given!r}.")
            object.__setattr__(self, name, float(value))

    @property
    def _ev(self) -> float:
        return _HBAR_SQUARED_OVER_MASS / (self.mass * self.cell**2)

    @property
    def _tesla(self) -> float:
        """ħ / (e·cell²)."""
        return 1000 * _HBAR / self.cell**2

    def from_nm(self, length: ArrayLike) -> Any:
        return _real(length, "The length") / self.cell

    def to_nm(self, cells: ArrayLike) -> Any:
        return _real(cells, "The length") * self.cell

    def from_ev(self, energy: ArrayLike) -> Any:
        return _real(energy, "The energy") / self._ev

    def to_ev(self, energy: ArrayLike) -> Any:
        return _real(energy, "The energy") * self._ev

    def from_fs(self, time: ArrayLike) -> Any:
        return _real(time, "The time") * self._ev / _HBAR

    def to_fs(self, time: ArrayLike) -> Any:
        return _real(time, "The time") * _HBAR / self._ev

    def from_tesla(self, field: ArrayLike) -> Any:
        return _real(field, "The field") / self._tesla

    def to_tesla(self, field: ArrayLike) -> Any:
        return _real(field, "The field") * self._tesla

    def turns(self, fs: ArrayLike) -> Any:
        """The whole number of turns that is nearest to a time."""
        return np.rint(self.from_fs(fs) / TURN_TIME).astype(int)

    def momentum(self, ev: ArrayLike) -> Any:
        """That of a kinetic energy, in radians a cell. It warns if the cells are too coarse."""
        if np.any((energy := self.from_ev(ev)) < 0):
            raise CommandError(f"A kinetic energy cannot be negative, as {np.min(ev):g} eV is.")
        momentum = np.sqrt(2 * energy)
        if (most := float(np.max(momentum, initial=0))) > _COARSE:
            warnings.warn(
                f"The lattice is too coarse for {np.max(ev):g} eV: a wavelength is "
                f"{math.tau / most:.1f} cells, and the speed {1 - math.sin(most) / most:.0%} "
                f"too low. Use a cell under {self.cell * _COARSE / most:.2g} nm.",
                stacklevel=2,
            )
        return momentum
