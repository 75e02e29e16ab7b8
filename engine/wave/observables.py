"""What instruments read from a wavefunction, without disturbing it."""

import itertools
import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

import numpy as np

from engine.ecs.field_types import Point
from engine.wave import phase_drag
from engine.wave.grid import Complex, Landscape, Real, Region
from engine.wave.hamiltonian import CORNER, SIDE, bordered, hamiltonian, linked_hamiltonian
from engine.wave.links import Links
from engine.wave.transport import along_lines, carried_from, turned, undone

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
    """Of both spins together."""
    return _both_spins(psi.real**2 + psi.imag**2)


def _both_spins(values: Real) -> Real:
    return values.sum(axis=0) if values.ndim == 3 else values


def merged(psi: Complex) -> Complex:
    """One field to draw: as large as both spins together, with the phase of the larger."""
    if psi.ndim == 2:
        return psi
    sizes = abs(psi)
    larger = np.where(sizes[0] >= sizes[1], *psi)
    scaled: Complex = larger * (np.hypot(*sizes) / np.maximum(sizes.max(axis=0), 1e-30))
    return scaled


def bloch_vector(psi: Complex) -> tuple[float, float, float]:
    """Of the whole wave. It is shorter than 1 where the spin is entangled with the place."""
    up, down, mixed = total(psi[0]), total(psi[1]), np.sum(psi[0].conj() * psi[1], dtype=complex)
    x, y, z = (float(part / (up + down)) for part in (2 * mixed.real, 2 * mixed.imag, up - down))
    return x, y, z


def total(psi: Complex) -> float:
    return float(density(psi).sum(axis=-1).sum(dtype=float))


def spectrum(psi: Complex, at_least: int = 0) -> tuple[Real, Real, Real]:
    """The momenta along x and y, rising from -π, and the probability [py, px] of each pair."""
    shape = [_quick_length(max(count, at_least)) if count > 1 else 1 for count in psi.shape[-2:]]
    weights = np.fft.fftshift(density(np.fft.fft2(psi, shape)))
    py, px = (2 * math.pi * np.fft.fftshift(np.fft.fftfreq(count)) for count in shape)
    return px, py, weights / weights.sum()


def kinetic_spectrum(psi: Complex, landscape: Landscape) -> tuple[Real, Real, Real]:
    """The spectrum of ψ carried to its peak. In a field the two momenta have no true joint one."""
    if (links := landscape.links) and (links.magnetic or links.gated):
        psi = turned(undone(carried_from(peak(psi), links, landscape.free)), psi)
    return spectrum(psi)


def momenta(psi: Complex, links: Links | None) -> list[tuple[Real, Real]]:
    """Along x and along y, the kinetic momenta and the probability of each."""
    if not links:
        px, py, weights = spectrum(psi)
        return [(px, weights.sum(axis=0, dtype=float)), (py, weights.sum(axis=1, dtype=float))]
    found = []
    for axis in (0, 1):
        level = turned(undone(along_lines(links, axis)), psi)
        count = _quick_length(psi.shape[-1 - axis])
        weights = density(np.fft.fft(level, count, -1 - axis)).sum(axis=axis, dtype=float)
        found.append((2 * math.pi * np.fft.fftfreq(count), weights / weights.sum()))
    return found


def _quick_length(least: int) -> int:
    """The next number with no prime factor over 11, for which the FFT is quick."""
    return next(n for n in itertools.count(least) if pow(2 * 3 * 5 * 7 * 11, 32, n) == 0)


def moments(xs: Real, ys: Real, weights: Real) -> tuple[Point, Point]:
    """The means along x and y, and the standard deviations."""
    marginals = (weights.sum(axis=axis, dtype=float) for axis in (0, 1))
    return _moments(zip((xs.ravel(), ys.ravel()), marginals, strict=True))


def _moments(distributions: Iterable[tuple[Real, Real]]) -> tuple[Point, Point]:
    means, spreads = [], []
    for values, marginal in distributions:
        means.append(float(np.average(values, weights=marginal)))
        spreads.append(math.sqrt(np.average((values - means[-1]) ** 2, weights=marginal)))
    return (means[0], means[1]), (spreads[0], spreads[1])


def mean_position(psi: Complex) -> Point:
    return moments(*Region.whole(psi.shape).centres(), density(psi))[0]


def peak(psi: Complex) -> Point:
    row, column = divmod(int(density(psi).argmax()), psi.shape[-1])
    return (column + 0.5, row + 0.5)


def observe(psi: Complex, landscape: Landscape) -> Observables:
    """The energy leaves out the drag potential, which only stands in for a force."""
    position, position_spread = moments(*Region.whole(psi.shape).centres(), density(psi))
    momentum, momentum_spread = _moments(momenta(psi, links := landscape.links))
    maps = landscape.potential, landscape.free
    h_psi = linked_hamiltonian(psi, *maps, links) if links else hamiltonian(psi, *maps)
    energy = float(np.sum((psi.conj() * h_psi).real, dtype=float)) / total(psi)
    return Observables(energy, position, momentum, position_spread, momentum_spread)


def current(psi: Complex, links: Links | None = None) -> tuple[Real, Real]:
    """The flow of probability through each cell along x and y, as the stencil carries it."""
    if links:
        return _flow(psi, links, 0), _flow(psi, links, 1)
    padded = bordered(psi)
    flows = []
    for step in (padded[:, 2:] - padded[:, :-2], (padded[2:] - padded[:-2]).T):
        flows.append(-SIDE * step[1:-1] - CORNER * (step[2:] + step[:-2]))
    return (psi.conj() * flows[0]).imag, (psi.conj() * flows[1].T).imag


def _flow(psi: Complex, links: Links, axis: int) -> Real:
    step, aside = links.neighbours(psi, axis, -1), links.neighbours(psi, 1 - axis)
    corners = links.neighbours(step, 1 - axis) + links.neighbours(aside, axis, -1)
    return _both_spins((psi.conj() * (-SIDE * step - CORNER / 2 * corners)).imag)


def vortices(psi: Complex, links: Links | None = None) -> list[Vortex]:
    """The points round which the phase winds, where the wave about them is bright enough."""
    circulation = phase_drag.circulation(*phase_drag.phase_gradient(psi, links))
    winding = np.rint((circulation + links.flux() if links else circulation) / (2 * math.pi))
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
