"""Landscapes with links, and their Hamiltonian as a matrix, written out hop by hop."""

import itertools
from dataclasses import replace

import numpy as np

from engine.wave.grid import Landscape
from engine.wave.links import ENDS, STARTS, Gates, Links


def noise(random, *shape):
    return random.normal(size=(*shape, 2)) @ [1, 1j]


def rough(width, height, spins, field=True, seed=0):
    """Every map at random, with a gate on one link in ten, and a wave."""
    random = np.random.default_rng([width, height, seed])
    gates = []
    for shape in ((height, width - 1), (height - 1, width)):
        rows, columns = np.nonzero(random.random(shape) < 0.1)
        gates.append(Gates(rows, columns, np.linalg.qr(noise(random, len(rows), spins, spins))[0]))
    links = Links(spins, field * random.uniform(-4, 4, (height - 1, width)), tuple(gates))
    landscape = Landscape(
        free=random.random((height, width)) > 0.1,
        potential=random.uniform(-1, 1, links.shape).astype(np.float32),
        drag=random.uniform(0, 0.01, (height, width)).astype(np.float32),
        absorption=random.random(links.shape).astype(np.float32),
        links=links,
    )
    return landscape, noise(random, *links.shape)


def every_link(links):
    """For each axis, U as [y, x, spin, spin]."""
    height, width = links.shape[-2:]
    found = []
    for axis, (rows, columns, matrices) in enumerate(links.gates):
        shape = (height - axis, width - 1 + axis, 1, 1)
        found.append(np.tile(np.eye(links.spins, dtype=complex), shape))
        found[-1][rows, columns] = matrices
    return found[0], found[1] * np.exp(1j * links.phase)[..., None, None]


def regauged(landscape, factor):
    """The landscape in which `factor` · ψ does what ψ does in this one."""
    links, gates = landscape.links, []
    for axis, matrices in enumerate(every_link(replace(links, phase=0 * links.phase))):
        matrices = matrices * (factor[ENDS[axis]] / factor[STARTS[axis]])[..., None, None]
        rows, columns = np.indices(matrices.shape[:2]).reshape(2, -1)
        gates.append(Gates(rows, columns, matrices[rows, columns]))
    return replace(landscape, links=replace(links, gates=tuple(gates)))


def matrix_of(landscape):
    (height, width), spins = landscape.free.shape, landscape.links.spins
    right, up = every_link(landscape.links)
    h = np.zeros((spins, height, width) * 2, complex)
    for y, x in itertools.product(range(height), range(width)):
        if x + 1 < width:
            h[:, y, x + 1, :, y, x] = -right[y, x] / 4
        if y + 1 < height:
            h[:, y + 1, x, :, y, x] = -up[y, x] / 4
        if x + 1 < width and y + 1 < height:
            a, b, c, d = right[y, x], up[y, x + 1], up[y, x], right[y + 1, x]
            h[:, y + 1, x + 1, :, y, x] = -(b @ a + d @ c) / 16
            h[:, y, x + 1, :, y + 1, x] = -(b.conj().T @ d + a @ c.conj().T) / 16
    h = h.reshape(spins * height * width, -1)
    shape = (spins, height, width)
    h = h + h.conj().T + np.diag(1.5 + np.broadcast_to(landscape.potential, shape).ravel())
    free = np.broadcast_to(landscape.free, shape).ravel()
    return h * free * free[:, None]
