import numpy as np
import pytest
from scipy.linalg import eigh, expm
from scipy.ndimage import label

from engine.wave import diffusion, measurement, observables, phase_drag
from engine.wave.grid import Landscape, Region
from engine.wave.ground_state import lowest_state
from engine.wave.hamiltonian import hamiltonian
from engine.wave.rooms import room_of
from engine.wave.states import moving, packet, trap


def dense(potential, free):
    """H as a matrix, from its action on each cell."""
    cells = np.eye(free.size).reshape(-1, *free.shape) * free
    return np.array([hamiltonian(cell, potential, free).ravel() for cell in cells])


def test_a_packet_by_a_wall_is_the_heat_kernel():
    free = np.ones((20, 24), bool)
    free[:14, 10] = False
    expected = expm(-8 * dense(0.0, free))[7 * 24 + 8].reshape(free.shape)
    assert packet((8.5, 7.5), 2, free) == pytest.approx(
        expected / np.linalg.norm(expected), abs=1e-7
    )


def box_kernel(at, sigma, shape):
    """The heat kernel in a box, whose modes are sines."""
    ky, kx = (np.pi * np.arange(1, n + 1) / (n + 1) for n in shape)
    up, along = (np.sin(np.outer(np.arange(1, len(k) + 1), k)) for k in (ky, kx))
    energy = 2 - np.outer(1 + np.cos(ky), 1 + np.cos(kx)) / 2
    shares = np.outer(up[int(at[1])], along[int(at[0])])
    kernel = up @ (shares * np.exp(-2 * sigma**2 * (energy - energy.min()))) @ along.T
    return kernel / np.linalg.norm(kernel)


@pytest.mark.parametrize(
    ("shape", "sigma"), [((8, 200), 20), ((200, 4), 20), ((1, 90), 9), ((9, 12), 200)]
)
def test_a_packet_between_close_walls_is_the_heat_kernel(shape, sigma):
    at = (shape[1] // 2 + 0.5, shape[0] // 2 + 0.5)
    # With a wall above it, since a grid of one row is a line and no corridor.
    found = packet(at, sigma, np.pad(np.ones(shape, bool), ((0, 1), (0, 0))))[:-1]
    assert found == pytest.approx(box_kernel(at, sigma, shape), abs=1e-7)


def test_a_packet_on_a_line_is_a_gaussian_less_its_image_in_the_wall():
    x = np.arange(120) + 0.5
    exact = (np.exp(-((x - 14.2) ** 2) / 100) - np.exp(-((x - 4.8) ** 2) / 100)) * (x > 10)
    [found] = packet((14.2, 0.5), 5, (x != 9.5)[None])
    assert found == pytest.approx(exact / np.linalg.norm(exact), abs=1e-9)


def test_a_vast_packet_from_a_coarser_grid_is_nearly_the_heat_kernel(monkeypatch):
    monkeypatch.setattr(diffusion, "_MOST_WORK", 1e6)
    found = packet((30.5, 70.5), 25, np.ones((141, 160), bool))
    assert np.sum(found * box_kernel((30.5, 70.5), 25, (141, 160))) > 0.999


@pytest.mark.parametrize("share", [0.4, 0.6, 0.9])
def test_a_room_is_what_scipy_labels(share):
    free = np.random.default_rng(0).random((70, 90)) < share
    start = np.zeros_like(free)
    start[35, 40:50] = True
    rooms = label(free)[0]
    assert np.array_equal(room_of(start, free), np.isin(rooms, rooms[start & free]))


def test_the_lowest_state_is_the_dense_eigenvector():
    potential = np.random.default_rng(0).uniform(-0.3, 0, (14, 18))
    allowed = np.ones(potential.shape, bool)
    allowed[:9, 5] = False
    kept = allowed.ravel()
    vector = eigh(dense(potential, allowed)[kept][:, kept])[1][:, 0]
    assert lowest_state(potential, allowed)[allowed] == pytest.approx(abs(vector), abs=1e-5)


def test_a_deeper_well_next_door_does_not_take_the_hole_state():
    x, y = Region(0, 0, 90, 60).centres()
    potential = -0.05 * (np.hypot(x - 30, y - 30) < 12) - 1.0 * (np.hypot(x - 56, y - 30) < 6)
    state = lowest_state(*trap((30, 30), 14, 28, potential, np.ones((60, 90), bool)))
    assert observables.mean_position(state + 0j) == pytest.approx((30, 30), abs=0.1)


def test_a_joint_measurement_samples_the_husimi_distribution():
    s, sigma, count = 5.0, 2.5, 1500
    free = np.ones((80, 80), bool)
    psi, random = moving(packet((40, 40), s, free), (0.3, -0.1)), np.random.default_rng(1)
    outcomes = [measurement.joint(psi, sigma, free, random) for _ in range(count)]
    draws = np.array([(*each.position, *each.momentum) for each in outcomes])
    variances = np.repeat([s**2 + sigma**2, 1 / (4 * s**2) + 1 / (4 * sigma**2)], 2)
    assert (abs(draws.mean(axis=0) - [40, 40, 0.3, -0.1]) < 4 * np.sqrt(variances / count)).all()
    assert draws.var(axis=0) == pytest.approx(variances, rel=4 * np.sqrt(2 / count))


def test_the_ideal_rule_reads_the_phase_gradient():
    free = np.ones((60, 60), bool)
    psi, random = moving(packet((30, 30), 4, free), (0.3, -0.1)), np.random.default_rng(1)
    outcomes = [measurement.ideal(psi, 4, free, random) for _ in range(800)]
    assert np.array([each.momentum for each in outcomes]) - (0.3, -0.1) == pytest.approx(
        0, abs=1e-9
    )
    assert np.var([each.position for each in outcomes]) == pytest.approx(16, rel=0.14)


@pytest.mark.parametrize("size", [(2, 2), (2, 9), (3, 4), (17, 17), (40, 23), (6, 111)])
def test_lip_is_exact_for_any_gradient_field(size):
    values = np.random.default_rng(2).normal(size=size)
    assert (
        np.ptp(phase_drag.integrate(np.diff(values, axis=1), np.diff(values, axis=0)) - values)
        < 1e-12
    )


def test_a_gaussian_has_the_textbook_observables():
    landscape = Landscape.flat(120, 100)
    landscape.potential[:] = 0.25
    psi = moving(packet((55, 48), 6, landscape.free), (0.2, -0.1))
    seen = observables.observe(psi, landscape)
    assert seen.position == pytest.approx((55, 48))
    assert seen.momentum == pytest.approx((0.2, -0.1), abs=1e-6)
    assert seen.position_spread == pytest.approx((6, 6))
    assert seen.uncertainty == pytest.approx((0.5, 0.5), abs=1e-5)
    assert seen.energy == pytest.approx(0.25 + 0.05 / 2 + 1 / (4 * 36), rel=0.002)
    velocity = [flow.sum() for flow in observables.current(psi)]
    assert velocity == pytest.approx((np.sin(0.2), np.sin(-0.1)), rel=0.02)


def test_vortices_are_found_with_their_sense():
    x, y = Region(0, 0, 80, 80).centres()
    pair = ((x - 34) + 1j * (y - 40)) * ((x - 47) - 1j * (y - 41))
    found = observables.vortices(pair * packet((40, 40), 7, np.ones((80, 80), bool)))
    assert found == [observables.Vortex((34, 40), 1), observables.Vortex((47, 41), -1)]
