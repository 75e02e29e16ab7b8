"""Wavefunctions to start from and to aim for."""

import math

import numpy as np

from engine.ecs.values import Point
from engine.errors import CommandError
from engine.wave.grid import Complex, Mask, Real, Region
from engine.wave.hamiltonian import CENTRE, CORNER, SIDE, hamiltonian

# In widths σ. A Gaussian's amplitude is 0.1 % of its peak at the first, and 1e-7 at the second.
_CLEARANCE = 5.3
PACKET_REACH = 8.0


def packet(at: Point, sigma: float, free: Mask) -> Real:
    """A normalised bump that goes smoothly to 0 at walls and does not reach through them.

    It is the heat kernel with those walls. In the open, that is the Gaussian whose density
    has the standard deviation `sigma`.
    """
    x, y = Region.whole(free.shape).centres()
    height, width = free.shape
    clearance = _CLEARANCE * sigma
    in_the_open = (
        min(at[0], at[1], width - at[0], height - at[1]) > clearance
        and free[Region.around(at, clearance, free.shape).cells].all()
    )
    if in_the_open:
        along, up = (np.exp(-(offset**2) / (4 * sigma**2)) for offset in (x - at[0], y - at[1]))
        bump = along * up * free
    else:
        near = Region.around(at, PACKET_REACH * sigma, free.shape)
        x, y = near.centres()
        point = np.maximum(1 - abs(x - at[0]), 0) * np.maximum(1 - abs(y - at[1]), 0)
        bump = np.zeros(free.shape)
        bump[near.cells] = _diffuse(point * free[near.cells], 2 * sigma**2, free[near.cells])
    if not bump.any():
        raise CommandError(f"No wave can be put at {at}, which is in a wall or off the grid.")
    normalised: Real = bump / math.sqrt(np.sum(bump**2))
    return normalised


def _diffuse(f: Real, time: float, free: Mask) -> Real:
    """exp(-time · H) f with no potential. A Chebyshev series needs only about √time terms."""
    from scipy.special import ive

    weights = ive(np.arange(int(6.5 * math.sqrt(time)) + 8), time)
    # The kinetic energy lies between 0 and 2, so the series is in 1 - H.
    before, term = f, f - hamiltonian(f, 0.0, free)
    total: Real = weights[0] * f
    for weight in weights[1:]:
        total += 2 * weight * term
        before, term = term, 2 * (term - hamiltonian(term, 0.0, free)) - before
    return np.maximum(total, 0)


def moving(envelope: Real, momentum: Point) -> Complex:
    x, y = Region.whole(envelope.shape).centres()
    psi: Complex = envelope * np.exp(1j * momentum[0] * x) * np.exp(1j * momentum[1] * y)
    return psi


def lowest_state(potential: Real, allowed: Mask) -> Real:
    """The normalised, positive ground state of H, with ψ = 0 outside the allowed cells."""
    from scipy import sparse
    from scipy.sparse.linalg import LinearOperator, eigsh, splu

    height, width = allowed.shape
    beside, above = (sparse.eye_array(n, k=1) + sparse.eye_array(n, k=-1) for n in (width, height))
    # Shifted to just above zero, where the inverse makes the lowest state stand out.
    diagonal = CENTRE + potential.astype(float) - potential[allowed].min()
    matrix = (
        sparse.diags_array(diagonal.ravel())
        + SIDE * sparse.kronsum(beside, above)
        + CORNER * sparse.kron(above, beside)
    )
    kept = np.flatnonzero(allowed)
    matrix = matrix.tocsr()[kept][:, kept].tocsc()
    state = np.zeros(allowed.shape)
    state[allowed] = 1
    if len(kept) > 2:
        inverse = LinearOperator(matrix.shape, splu(matrix, "MMD_AT_PLUS_A").solve, dtype=float)
        state[allowed] = abs(
            eigsh(inverse, 1, v0=state[allowed], ncv=min(8, len(kept)), tol=1e-7)[1][:, 0]
        )
    normalised: Real = state / math.sqrt(np.sum(state**2))
    return normalised


def trapped_state(at: Point, radius: float, reach: float, potential: Real, free: Mask) -> Real:
    """The lowest state near a point: within `reach`, on the point's side of any wall.

    Beyond `radius` the potential is kept from falling below the rim's, so that a deeper
    well next door cannot take the state away.
    """
    from scipy.ndimage import label

    x, y = Region.whole(free.shape).centres()
    distance = np.hypot(x - at[0], y - at[1])
    rooms, _ = label(free & (distance < reach))
    allowed = rooms == rooms[int(at[1]), int(at[0])]
    if (rim := allowed & (abs(distance - radius) < 1)).any():
        potential = np.where(
            distance > radius, np.maximum(potential, potential[rim].min()), potential
        )
    return lowest_state(potential, allowed)
