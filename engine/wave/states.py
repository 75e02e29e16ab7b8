"""Wavefunctions to start from and to aim for."""

import math
from collections.abc import Sequence

import numpy as np

from engine.ecs.field_types import Point
from engine.errors import CommandError
from engine.wave.diffusion import diffuse
from engine.wave.grid import FAINTEST, Complex, Mask, Real, Region
from engine.wave.links import ENDS, Links
from engine.wave.rooms import extent, room_of
from engine.wave.transport import carried_from, turned

# In widths σ. A Gaussian's amplitude is 0.1 % of its peak at the first, and 1e-7 at the second.
_CLEARANCE = 5.3
PACKET_REACH = 8.0

Spinor = Sequence[complex]
"""The amplitudes of spin 0 and of spin 1."""


def unit_spinor(spin: Spinor) -> Complex:
    amplitudes = np.array(spin, complex)
    if amplitudes.shape != (2,) or not 0 < (size := np.linalg.norm(amplitudes)) < math.inf:
        raise CommandError(f"A spin is two finite amplitudes that are not both 0, not {spin!r}.")
    unit: Complex = amplitudes / size
    return unit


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
    if height == 1:
        bump = _on_a_line(at, sigma, free)
    elif in_the_open:
        along, up = (np.exp(-(offset**2) / (4 * sigma**2)) for offset in (x - at[0], y - at[1]))
        bump = along * up * free
        # Its faint skirt, too, must stay on this side of a wall.
        if not free.all():
            bump *= room_of(bump == bump.max(), free)
    else:
        bump = _among_walls(at, sigma, free)
    normalised: Real = bump / math.sqrt(np.sum(bump**2))
    return normalised


def _on_a_line(at: Point, sigma: float, free: Mask) -> Real:
    """The sum of the sines that fit between the two nearest walls."""
    if not Region.whole(free.shape).holds(at) or not free[0, int(at[0])]:
        raise CommandError(f"No wave can be put at {at}, which is in a wall or off the grid.")
    room = extent(room_of(np.arange(free.size)[None] == int(at[0]), free))
    length = room.x1 - room.x0 + 1
    k = math.pi / length * np.arange(1, length)
    weights = np.sin(k * (at[0] - room.x0 + 0.5)) * np.exp(sigma**2 * (k[0] ** 2 - k**2))
    bump = np.zeros(free.shape)
    bump[room.cells] = np.fft.irfft(np.append(0, -1j * weights), 2 * length)[1:length].clip(0)
    return bump


def _among_walls(at: Point, sigma: float, free: Mask) -> Real:
    """Heat lasts longest where there is most room, so from a narrow place the kernel can end up
    wholly in a wide one far away. Its reach is cut down until it stays where it was put."""
    reach, tried = PACKET_REACH * sigma, 0
    while True:
        near = Region.around(at, reach, free.shape)
        x, y = (axis - start for axis, start in zip(near.centres(), at, strict=True))
        point = np.maximum(1 - abs(x), 0) * np.maximum(1 - abs(y), 0) * free[near.cells]
        if not point.any():
            raise CommandError(f"No wave can be put at {at}, which is in a wall or off the grid.")
        room = room_of(point > 0, free[near.cells])
        if tried != (tried := int(room.sum())) or reach < 2:
            part = extent(room)
            found = diffuse(point[part.cells], 2 * sigma**2, room[part.cells])
            x, y = x[:, part.cells[1]], y[part.cells[0]]
            if found and (reach < 2 or _stays(*found, x, y, sigma)):
                bump = np.zeros(free.shape)
                bump[near.cells][part.cells] = found[0]
                return bump
        reach *= 0.8


def _stays(bump: Real, kept: float, x: Real, y: Real, sigma: float) -> bool:
    """Whether a kernel from x = y = 0, of which exp(`kept`) was left, is still a packet there."""
    # In the open about 1/σ is left, by a wall 1/σ², and in a corner 1/σ³.
    if kept > math.log(0.02 / sigma**3):
        return True
    weights = bump**2
    mean = [float(np.sum(weights * axis)) for axis in (x, y)]
    dx, dy = x - mean[0], y - mean[1]
    xx, xy, yy = (float(np.sum(weights * each)) for each in (dx * dx, dx * dy, dy * dy))
    widest = math.sqrt((xx + yy) / 2 + math.hypot((xx - yy) / 2, xy))
    # The end of a corridor pushes it 1.6 σ away, but leaves its foot at the point.
    foot = bump[(abs(x) < 2) & (abs(y) < 2)].max()
    rooted = widest > sigma / 2 and foot > bump.max() / sigma
    return widest < 1.1 * sigma and math.hypot(*mean) < (1.7 if rooted else 0.5) * sigma


def moving(envelope: Real, momentum: Point) -> Complex:
    x, y = Region.whole(envelope.shape).centres()
    psi: Complex = envelope * np.exp(1j * momentum[0] * x) * np.exp(1j * momentum[1] * y)
    return psi


def surroundings(
    wave: Real | Complex, at: Point, links: Links, free: Mask
) -> tuple[Region, Complex]:
    """The cells that a packet covers, and the frame that carries it over them from its centre."""
    # With all its faint skirt, since drag reads the phase there too.
    near = extent(abs(wave) > FAINTEST)
    centre = (at[0] - near.x0, at[1] - near.y0)
    links = links.within(near)
    frame = carried_from(centre, links, free[near.cells])
    if links.magnetic:
        # The way there leaves from a cell's centre. Off that, a field would set the packet moving.
        resting = frame[:, 0] * abs(wave[near.cells])
        for axis, places in enumerate(near.centres()):
            turns = np.sum(links.onward(resting, axis).conj() * resting[ENDS[axis]])
            frame *= np.exp(-1j * np.angle(turns) * (places - at[axis]))
    return near, frame


def spun(wave: Complex, spin: Complex, near: Region, frame: Complex) -> Complex:
    """A packet with a spinor at its centre, or with just a phase, carried over its surroundings."""
    psi = np.zeros((*spin.shape, *wave.shape), complex)
    psi[..., *near.cells] = turned(frame, np.multiply.outer(spin, wave[near.cells]))
    return psi


def trap(at: Point, radius: float, reach: float, potential: Real, free: Mask) -> tuple[Real, Mask]:
    """The potential and the cells whose lowest state is that of a well at a point: those within
    `reach`, on the point's side of any wall.

    Beyond `radius` the potential is kept from falling below the rim's, so that a deeper
    well next door cannot take the state away.
    """
    x, y = Region.whole(free.shape).centres()
    distance = np.sqrt((x - at[0]) ** 2 + (y - at[1]) ** 2)
    free = free & (distance < reach)
    if Region.whole(free.shape).holds(at) and free[cell := (int(at[1]), int(at[0]))]:
        start = np.zeros_like(free)
        start[cell] = True
    else:  # A wall has moved onto it.
        start = distance <= distance.min(where=free, initial=math.inf)
    allowed = room_of(start, free)
    if (rim := allowed & (abs(distance - radius) < 1)).any():
        potential = np.where(
            distance > radius, np.maximum(potential, potential[rim].min()), potential
        )
    return potential, allowed
