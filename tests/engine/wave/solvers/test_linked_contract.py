"""What every back end must do with magnetic phases, spin and gates."""

import itertools

import numpy as np
import pytest

from engine.wave import TURN_TIME, Putt
from engine.wave.grid import Landscape
from engine.wave.hamiltonian import linked_hamiltonian
from engine.wave.links import Links
from engine.wave.solvers.linked import gate_hops
from engine.wave.solvers.numpy import LinkedNumpySolver
from tests.support.links import matrix_of, noise, regauged, rough

SIZES = [(8, 8), (33, 17), (50, 37), (131, 90), (9, 300)]
SPINS = pytest.mark.parametrize("spins", [1, 2])
# A back end that falls back on another must not pass for that.
pytestmark = pytest.mark.filterwarnings("error:The gl back end")


@SPINS
def test_both_forms_of_the_hamiltonian_are_the_matrix(spins):
    landscape, psi = rough(9, 8, spins)
    free, potential, links = landscape.free, landscape.potential, landscape.links
    psi *= free
    expected = (matrix_of(landscape) @ psi.ravel()).reshape(psi.shape)
    assert linked_hamiltonian(psi, potential, free, links) == pytest.approx(expected, abs=1e-6)
    mended = linked_hamiltonian(psi, potential, free, Links(spins, links.phase)).reshape(spins, -1)
    for to, source, weight in zip(*gate_hops(links, free), strict=True):
        mended[:, to] += weight @ psi.reshape(spins, -1)[:, source]
    assert mended.ravel() == pytest.approx(expected.ravel(), abs=1e-6)


@SPINS
def test_a_wave_follows_the_exact_exponential(open_solver, spins):
    landscape, psi = rough(11, 9, spins)
    landscape.drag[:] = landscape.absorption[:] = 0
    energies, states = np.linalg.eigh(matrix_of(landscape))
    shares = (states.conj().T @ (psi * landscape.free).ravel()) * (abs(energies) < 0.4)
    solver = open_solver(landscape)
    solver.load((states @ shares).reshape(psi.shape))
    before = solver.sums().norm
    solver.advance(20)
    # Leapfrog's own dispersion: sin(ω·dt / 2) = E·dt / 2.
    expected = states @ (shares * np.exp(-10j * np.arcsin(0.1 * energies) * 20 * TURN_TIME))
    assert abs(solver.read().ravel() - expected).max() < 2e-3 * abs(expected).max()
    assert solver.sums().norm == pytest.approx(before, rel=1e-5)


@pytest.mark.parametrize(
    ("size", "spins", "field"), [*itertools.product(SIZES, (1, 2), [True]), ((50, 37), 2, False)]
)
def test_everything_at_once_matches_the_reference(open_solver, size, spins, field):
    landscape, psi = rough(*size, spins, field)
    later, other = rough(*size, spins, field, seed=1)
    results = []
    for solver in (open_solver(landscape), LinkedNumpySolver(landscape)):
        solver.set_target(np.stack([psi, psi + other])[:spins])
        solver.load(psi)
        solver.putt(Putt((3, 4), (0.3, -0.2), 10))
        solver.advance(1)
        solver.set_potential(-landscape.potential.reshape(-1, *size[::-1])[0])
        solver.advance(1)
        solver.set_landscape(later)
        solver.advance(1)
        results.append((solver.read(), solver.drag_potential(), np.array(solver.sums())))
    for ours, reference in zip(*results, strict=True):
        assert ours.shape == reference.shape
        assert abs(ours - reference).max() < 1e-4 * abs(reference).max()
    assert not results[0][0][..., ~later.free].any()


@SPINS
def test_the_gauge_changes_nothing(open_solver, spins):
    landscape, psi = rough(21, 18, spins)
    factor = np.exp(1j * np.angle(noise(np.random.default_rng(2), 18, 21)))
    results = []
    for land, turned in ((landscape, 1), (regauged(landscape, factor), factor)):
        solver = open_solver(land)
        solver.load(psi * turned)
        solver.advance(3)
        results.append((solver.read() / turned, solver.drag_potential()))
    for ours, theirs in zip(*results, strict=True):
        assert abs(ours - theirs).max() < 1e-4 * abs(theirs).max()


def test_drag_reads_the_kinetic_momentum_and_nothing_in_the_dark(open_solver):
    landscape = Landscape.flat(40, 60, drag=1e-5)
    landscape.links = Links(2, np.full((59, 40), 0.7))
    solver = open_solver(landscape)
    solver.load(np.zeros((2, 60, 40), complex))
    solver.advance(1)
    assert not solver.drag_potential().any()
    y, x = np.indices((60, 40))
    mode = np.sin(np.pi * (x + 1) / 41) * np.sin(np.pi * (y + 1) / 61)
    solver.load(np.multiply.outer([0.6, 0.8j], mode * np.exp(0.72j * y)))
    solver.advance(1)
    assert np.diff(solver.drag_potential()[10:50], axis=0) == pytest.approx(0.02e-5, rel=0.02)


def test_absorption_may_take_one_spin_alone(open_solver):
    landscape = Landscape.flat(30, 20)
    landscape.links = Links(2, np.zeros((19, 30)))
    landscape.absorption = np.multiply.outer([0, 0.05], np.ones((20, 30)))
    y, x = np.indices((20, 30))
    mode = np.sin(np.pi * (x + 1) / 31) * np.sin(np.pi * (y + 1) / 21)
    solver = open_solver(landscape)
    solver.load(np.stack([mode, mode]) / np.linalg.norm(mode) + 0j)
    solver.advance(50)
    left = (abs(solver.read()) ** 2).sum(axis=(1, 2))
    assert left == pytest.approx([1, np.exp(-0.05 * 50 * TURN_TIME)], rel=1e-3)
