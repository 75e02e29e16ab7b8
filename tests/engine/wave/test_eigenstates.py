import numpy as np
import pytest
from pytest import approx

from engine import CommandError
from engine.wave.eigenstates import lowest_states
from engine.wave.hamiltonian import hamiltonian, linked_hamiltonian
from engine.wave.links import Links

Y, X = np.mgrid[:30, :30] - 14.5
OPEN = np.ones(X.shape, bool)


def dense(h, cells):
    basis = np.eye(cells.size, dtype=complex)[cells.ravel()].reshape(-1, *cells.shape)
    return np.array([h(each)[cells] for each in basis]).T


@pytest.mark.parametrize(("shape", "count"), [((40, 40), 13), ((5, 200), 4), ((6, 7), 42)])
def test_a_box_has_every_copy_of_each_level(shape, count):
    up, along = (np.cos(np.pi * np.arange(1, n + 1) / (n + 1)) for n in shape)
    exact = np.sort(2 - np.outer(1 + up, 1 + along) / 2, axis=None)[:count]
    energies, states = lowest_states(np.full(shape, 1e4), np.ones(shape, bool), None, count)
    assert energies - 1e4 == approx(exact, abs=1e-10)
    assert np.tensordot(states, states, ((1, 2), (1, 2))) == approx(np.eye(count), abs=1e-10)
    assert states[0].min() > 0


@pytest.mark.parametrize(
    ("potential", "free", "links"),
    [
        (-3.0 * (np.hypot(X, Y) < 1) - 0.8 * (np.hypot(X - 9.5, Y - 9.5) < 1), OPEN, None),
        (0 * X, (X % 10 > 1) & (Y % 10 > 1), None),
        (2 * np.cos(X * np.pi / 3) + 2 * np.cos(Y * np.pi / 3), OPEN, None),
        (0 * X, OPEN, Links(1, 0.3 * X[1:])),
        (np.array([0 * X, 1e-3 * X]), np.hypot(X, Y) < 11, Links(2, 0.05 * X[1:])),
    ],
    ids=["deep wells", "equal rooms", "flat band", "Landau level", "two spins"],
)
def test_crowded_spectra_match_a_dense_solver(potential, free, links):
    def h(f):
        if links:
            return linked_hamiltonian(f, potential, free, links)
        return hamiltonian(f, potential, free)

    exact = np.linalg.eigvalsh(dense(h, np.broadcast_to(free, potential.shape)))
    energies, states = lowest_states(potential, free, links, 11)
    assert energies == approx(exact[:11], abs=1e-9)
    assert max(abs(h(it) - e * it).max() for e, it in zip(energies, states, strict=True)) < 1e-8


@pytest.mark.parametrize(
    ("shape", "count", "words"),
    [
        ((4, 4), 17, "1 to 16"),
        ((4, 4), 0, "1 to 16"),
        ((500, 500), 49, "at most 48"),
        ((1200, 1200), 1, "free cells"),
    ],
)
def test_too_many_are_refused(shape, count, words):
    with pytest.raises(CommandError, match=words):
        lowest_states(np.zeros(shape), np.ones(shape, bool), None, count)
