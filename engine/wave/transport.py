"""Carrying a wave along the links, so that nothing that is made of it depends on the gauge.

A frame is a matrix for each cell, as [spin, spin, y, x]. Where no gate turns the spin it is 1 × 1.
"""

from weakref import WeakKeyDictionary

import numpy as np

from engine.ecs.field_types import Point
from engine.wave.grid import Complex, Mask, Real, Region
from engine.wave.links import Links

# After so many corners a way through a maze is given up, and the walls are ignored.
_MOST_SWEEPS = 16

_lines: WeakKeyDictionary[Links, dict[int, Complex]] = WeakKeyDictionary()


def turned(frame: Complex, psi: Complex) -> Complex:
    """Each cell's matrix times its spinor."""
    product: Complex = (frame * psi).sum(axis=1) if len(frame) > 1 else frame[0, 0] * psi
    return product


def undone(frame: Complex) -> Complex:
    return frame.conj().swapaxes(0, 1)


def _product(a: Complex, b: Complex) -> Complex:
    product: Complex = (a[:, :, None] * b).sum(axis=1)
    return product


def along_lines(links: Links, axis: int) -> Complex:
    """The frame that carries from the start of each row, or with axis 1 of each column."""
    known = _lines.setdefault(links, {})
    if axis not in known:
        rows, columns, matrices = links.gates[axis]
        size = links.spins if links.gated else 1
        frame = np.empty((size, size, *links.shape[-2:]), np.complex64)
        view, lines, steps = (
            (frame.swapaxes(2, 3), columns, rows) if axis else (frame, rows, columns)
        )
        running, done = np.tile(np.eye(size, dtype=complex), (view.shape[2], 1, 1)), 0
        for step in np.unique(steps).tolist():
            view[..., done : step + 1], done = running.transpose(1, 2, 0)[..., None], step + 1
            here = steps == step
            running[lines[here]] = matrices[here] @ running[lines[here]]
        view[..., done:] = running.transpose(1, 2, 0)[..., None]
        if axis and links.magnetic:
            frame[:, :, 1:] *= np.cumprod(links.rotors, axis=0)
        known[axis] = frame
    return known[axis]


def carried_from(at: Point, links: Links, free: Mask) -> Complex:
    """The frame that carries from a point: across, then up, and then in turn round any walls.

    A way through a wall could pass the end of a ribbon, or a flux, on the wrong side.
    """
    lines = [along_lines(links, axis) for axis in (0, 1)]
    frame, reached = np.zeros_like(lines[0]), np.zeros(free.shape, bool)
    cell = min(max(int(at[1]), 0), len(free) - 1), min(max(int(at[0]), 0), free.shape[1] - 1)
    frame[:, :, *cell], reached[cell] = np.eye(len(frame)), True

    def sweep(axis: int, allowed: Mask) -> bool:
        sources = _nearest(reached.T, allowed.T).T if axis else _nearest(reached, allowed)
        y, x = np.nonzero((sources >= 0) & ~reached)
        start = (sources[y, x], x) if axis else (y, sources[y, x])
        way = _product(lines[axis][:, :, y, x], undone(lines[axis][:, :, *start]))
        frame[:, :, y, x], reached[y, x] = _product(way, frame[:, :, *start]), True
        return bool(len(y))

    for count in range(_MOST_SWEEPS):
        if (reached >= free).all() or not (sweep(count % 2, free | reached) or count == 0):
            break
    for axis in (0, 1):
        if not reached.all():
            sweep(axis, np.ones_like(free))
    return frame


def _nearest(marked: Mask, allowed: Mask) -> np.ndarray:
    """The column of the nearest marked cell in each cell's run of allowed ones, or -1."""
    width = marked.shape[1]
    column = np.arange(width, dtype=np.int32)

    def last(cells: Mask) -> np.ndarray:
        return np.maximum.accumulate(np.where(cells, column, -1), axis=1)

    def gap(step: int) -> np.ndarray:
        found = last(marked[:, ::step])
        gaps: np.ndarray = np.where(found > last(~allowed[:, ::step]), column - found, width)
        return gaps[:, ::step]

    left, right = gap(1), gap(-1)
    nearest = np.where(left <= right, column - left, column + right)
    return np.where(np.minimum(left, right) < width, nearest, -1)


def induced(psi: Complex, before: Links | None, after: Links | None) -> Complex:
    """ψ, once the magnetic field has changed under it.

    To leave it as it is would strike it with an electric field that depends on the gauge. It gets
    Faraday's instead, which has no sources, less its mean over the wave.
    """
    height, width = psi.shape[-2:]
    rise, flux = np.zeros((height - 1, width)), np.zeros((height - 1, width - 1))
    for sign, links in ((-1, before), (1, after)):
        if links and links.magnetic:
            rise += sign * links.phase
            flux += sign * links.flux()
    if not rise.any():
        return psi
    stream = np.pad(_poisson(flux), 1)
    ax, ay = np.diff(stream[:, 1:-1], axis=0), -np.diff(stream[1:-1], axis=1)
    weights = (abs(psi) ** 2).reshape(-1, height, width).sum(axis=0)
    ax -= np.average(ax, weights=weights[:, 1:] + weights[:, :-1])
    ay -= np.average(ay, weights=weights[1:] + weights[:-1])
    # What is left of the change has no curl, so any way of adding it up will do.
    angle = np.zeros((height, width))
    angle[0, 1:], angle[1:] = -np.cumsum(ax[0]), rise - ay
    moved: Complex = psi * np.exp(1j * np.cumsum(angle, axis=0))
    return moved


def _poisson(source: Real) -> Real:
    """The f with -∇²f = source that is 0 all round, by mirror images."""
    odd = source
    for _ in range(2):
        gap = np.zeros_like(odd[:1])
        odd = np.vstack([gap, odd, gap, -odd[::-1]]).T
    ky, kx = np.fft.fftfreq(len(odd))[:, None], np.fft.rfftfreq(odd.shape[1])
    stiffness = 4 * (np.sin(np.pi * ky) ** 2 + np.sin(np.pi * kx) ** 2)
    stiffness[0, 0] = 1
    whole = np.fft.irfft2(np.fft.rfft2(odd) / stiffness, odd.shape)
    return whole[Region(1, 1, source.shape[1] + 1, len(source) + 1).cells]
