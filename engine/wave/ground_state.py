"""The lowest state of H, by conjugate gradients with a multigrid cycle to guide them."""

import math
import warnings

import numpy as np

from engine.wave.grid import Complex, Mask, Real
from engine.wave.hamiltonian import LinkedOperator, Operator, dot
from engine.wave.links import Links

# In cells times steps: some seconds.
_MOST_WORK = 1.2e8
_MOST_STEPS = 2000


def lowest_state(
    potential: Real, allowed: Mask, guess: Real | None = None, tolerance: float = 1e-7
) -> Real:
    """The normalised, positive ground state of H, with ψ = 0 outside the allowed cells."""
    potential = potential.astype(float) - potential[allowed].min()
    h = Operator(potential, allowed)
    start = h.flat(allowed * (1.0 if guess is None else guess + 1e-9))
    return abs(_descend(h, start, potential, allowed, tolerance))


def lowest_magnetic_state(
    potential: Real, allowed: Mask, links: Links, frame: Complex, guess: Complex, tolerance: float
) -> Complex:
    """The same in a magnetic field. `frame` is the phase of a wave that is roughly at rest."""
    potential = potential.astype(float) - potential[allowed].min()
    h = LinkedOperator(potential, allowed, links, frame)
    start = h.flat(np.stack([(guess := guess * frame.conj() * allowed).real, guess.imag]))
    real, imag = _descend(h, start, potential, allowed, tolerance)
    state: Complex = (real + 1j * imag) * frame
    return state


def _descend(
    h: Operator | LinkedOperator, state: Real, potential: Real, allowed: Mask, tolerance: float
) -> Real:
    state /= math.sqrt(dot(state, state))
    h_state, direction, before = h(state), np.zeros_like(state), np.zeros_like(state)
    slope, turned, guided_at = 1.0, [math.inf], math.inf
    for _ in range(min(int(_MOST_WORK / allowed.size), _MOST_STEPS)):
        energy = dot(state, h_state)
        residual = h_state - energy * state
        if dot(residual, residual) < 1e-26:
            break
        if energy < guided_at / 2:
            # It must be positive, and is best where it is most like H - E.
            guide = _Multigrid.of(np.maximum(potential - energy, energy / 4), allowed)
            guided_at, direction = energy, 0 * direction
        parts = h.cells(residual).astype(np.float32)
        downhill = h.flat(guide(parts) if parts.ndim == 2 else np.stack([*map(guide, parts)]))
        was, slope = slope, dot(downhill, residual)
        direction *= max((slope - dot(downhill, before)) / was, 0)
        direction -= downhill
        direction -= dot(direction, state) * state
        # Turn towards that direction, as far as lowers the energy.
        h_direction, length = h(direction), math.sqrt(dot(direction, direction))
        rise = dot(direction, h_direction) / length**2 - energy
        angle = math.atan2(-2 * dot(direction, residual) / length, rise) / 2
        for ours, theirs in ((state, direction), (h_state, h_direction)):
            ours *= math.cos(angle)
            ours += math.sin(angle) / length * theirs
        before, turned = residual, [turned[-1], abs(angle)]
        # A large grid cannot afford the last digits.
        if max(turned) < max(tolerance, 1e-4 * (allowed.size > 1e6)):
            break
    else:
        if max(turned) > 1e-3:
            warnings.warn(
                "The hole's lowest state is too hard to tell from the next, so P(win) is only "
                "rough. Make the hole smaller or deeper, or clear the ground in it.",
                stacklevel=2,
            )
    return h.cells(state) / math.sqrt(dot(state, state))


class _Multigrid:
    """Roughly the inverse of H, taken as a net of links between the cells' sides."""

    def __init__(self, across: Real, up: Real, walls: Real, potential: Real) -> None:
        """`across` and `up` link a cell to its next. The other two only drain it."""
        self._shape, self._coarser = across.shape, None
        odd = (len(across) % 2, across.shape[1] % 2)
        across, up, walls, potential = (_grown(a, *odd) for a in (across, up, walls, potential))
        self._even, pitch = across.shape, across.shape[1]
        self._links = ((1, across.ravel()[:-1]), (pitch, up.ravel()[:-pitch]))
        self._own = (walls + potential).ravel()
        for step, link in self._links:
            self._own[step:] += link
            self._own[:-step] += link
        self._relax = np.float32(0.8) * (self._own > 0) / np.maximum(self._own, 1e-30)
        if across.size > 16:
            # A link that is twice as long is half as strong.
            self._coarser = _Multigrid(
                (across[::2, 1::2] + across[1::2, 1::2]) / 2,
                (up[1::2, ::2] + up[1::2, 1::2]) / 2,
                _sums(walls) * 0.7,
                _sums(potential),
            )

    @classmethod
    def of(cls, potential: Real, allowed: Mask) -> "_Multigrid":
        half = np.pad(allowed, 1) * np.float32(0.5)
        right, left, above, below = half[1:-1, 2:], half[1:-1, :-2], half[2:, 1:-1], half[:-2, 1:-1]
        walls = 2 - (right + left + above + below)
        return cls(*(allowed * each for each in (right, above, walls, potential.astype("f4"))))

    def _left(self, wanted: Real, f: Real) -> Real:
        left = wanted - self._own * f
        for step, link in self._links:
            left[step:] += link * f[:-step]
            left[:-step] += link * f[step:]
        return left

    def __call__(self, cells: Real) -> Real:
        height, width = self._shape
        wanted = _grown(cells, height % 2, width % 2).ravel()
        f = self._relax * wanted
        if self._coarser:
            mend = self._coarser(_sums(self._left(wanted, f).reshape(self._even)))
            f.reshape(len(mend), 2, -1)[:] += mend.repeat(2, axis=1)[:, None]
            f *= self._relax > 0
        f += self._relax * self._left(wanted, f)
        return f.reshape(self._even)[:height, :width]


def _grown(cells: Real, rows: int, columns: int) -> Real:
    grown = np.zeros((len(cells) + rows, cells.shape[1] + columns), np.float32)
    grown[: len(cells), : cells.shape[1]] = cells
    return grown


def _sums(cells: Real) -> Real:
    rows = cells[::2] + cells[1::2]
    return rows[:, ::2] + rows[:, 1::2]
