"""What instruments read from a wavefunction, without disturbing it."""

import itertools
import math
import operator
from dataclasses import dataclass
from typing import cast

import numpy as np

from engine.ecs.field_types import Point
from engine.wave import phase_drag
from engine.wave.grid import Complex, Landscape, Real, Region
from engine.wave.hamiltonian import CORNER, SIDE, bordered, hamiltonian

# Vortices where the density is below this share of its peak are rounding noise, or harmless.
_VORTEX_FLOOR = 0.01


@dataclass(frozen=True)
class Observables:
    """Expectation values. The spreads are standard deviations along x and y."""

    energy: float
    position: Point
    momentum: Point
    position_spread: Point
    momentum_spread: Point

    @property
    def uncertainty(self) -> Point:
        """Δx·Δpx and Δy·Δpy, which Heisenberg keeps at ½ or more."""
        return cast(Point, tuple(map(operator.mul, self.position_spread, self.momentum_spread)))


@dataclass(frozen=True)
class Vortex:
    position: Point
    winding: int
    """+1 where the phase rises anticlockwise, -1 where it rises clockwise."""


def density(psi: Complex) -> Real:
    return psi.real**2 + psi.imag**2


def total(psi: Complex) -> float:
    return float(density(psi).sum(axis=-1).sum(dtype=float))


def spectrum(psi: Complex, at_least: int = 0) -> tuple[Real, Real, Real]:
    """The momenta along x and y, rising from -π, and the probability [py, px] of each pair."""
    shape = [_quick_length(max(count, at_least)) if count > 1 else 1 for count in psi.shape]
    weights = np.fft.fftshift(density(np.fft.fft2(psi, shape)))
    py, px = (2 * math.pi * np.fft.fftshift(np.fft.fftfreq(count)) for count in shape)
    return px, py, weights / weights.sum()


def _quick_length(least: int) -> int:
    """The next number with no prime factor over 11, for which the FFT is quick."""
    return next(n for n in itertools.count(least) if pow(2 * 3 * 5 * 7 * 11, 32, n) == 0)


def moments(xs: Real, ys: Real, weights: Real) -> tuple[Point, Point]:
    """The means along x and y, and the standard deviations."""
    means, spreads = [], []
    for axis, values in enumerate((xs.ravel(), ys.ravel())):
        marginal = weights.sum(axis=axis, dtype=float)
        means.append(float(np.average(values, weights=marginal)))
        spreads.append(math.sqrt(np.average((values - means[-1]) ** 2, weights=marginal)))
    return (means[0], means[1]), (spreads[0], spreads[1])


def mean_position(psi: Complex) -> Point:
    return moments(*Region.whole(psi.shape).centres(), density(psi))[0]


def peak(psi: Complex) -> Point:
    row, column = divmod(int(density(psi).argmax()), psi.shape[1])
    return (column + 0.5, row + 0.5)


def observe(psi: Complex, landscape: Landscape) -> Observables:
    """The energy leaves out the drag potential, which only stands in for a force."""
    position, position_spread = moments(*Region.whole(psi.shape).centres(), density(psi))
    momentum, momentum_spread = moments(*spectrum(psi))
    h_psi = hamiltonian(psi, landscape.potential, landscape.free)
    energy = float(np.sum((psi.conj() * h_psi).real, dtype=float)) / total(psi)
    return Observables(energy, position, momentum, position_spread, momentum_spread)


def current(psi: Complex) -> tuple[Real, Real]:
    """The flow of probability through each cell along x and y, as the stencil carries it."""
    padded = bordered(psi)
    flows = []
    for step in (padded[:, 2:] - padded[:, :-2], (padded[2:] - padded[:-2]).T):
        flows.append(-SIDE * step[1:-1] - CORNER * (step[2:] + step[:-2]))
    return (psi.conj() * flows[0]).imag, (psi.conj() * flows[1].T).imag


def vortices(psi: Complex) -> list[Vortex]:
    """The points round which the phase winds, where the wave about them is bright enough."""
    winding = np.rint(phase_drag.circulation(*phase_drag.phase_gradient(psi)) / (2 * math.pi))
    weights = density(psi)
    mean = np.pad(weights, 4, "symmetric")
    for axis in (0, 1):
        mean = np.lib.stride_tricks.sliding_window_view(mean, 9, axis).mean(axis=-1)
    bright = mean[1:, 1:] > _VORTEX_FLOOR * weights.max()
    clear = weights > 0
    clear = clear[1:, 1:] & clear[1:, :-1] & clear[:-1, 1:] & clear[:-1, :-1]
    return [
        Vortex((column + 1.0, row + 1.0), int(winding[row, column]))
        for row, column in np.argwhere((winding != 0) & bright & clear).tolist()
    ]
