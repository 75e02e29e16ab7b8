"""What every back end must do, at the level of the solver protocol."""

import numpy as np
import pytest

from engine.wave import TURN_TIME, Putt
from engine.wave.grid import MAX_DRAG_POTENTIAL, Landscape, Region
from engine.wave.solvers.numpy import NumpySolver

SIZES = [(8, 8), (33, 17), (50, 37), (64, 48), (131, 200), (9, 300)]


def box_mode(width, height, nx=1, ny=1):
    """An exact eigenstate of the stencil in an empty box, and its energy."""
    x, y = Region(0, 0, width, height).centres()
    kx, ky = nx * np.pi / (width + 1), ny * np.pi / (height + 1)
    state = np.sin(kx * (x + 0.5)) * np.sin(ky * (y + 0.5))
    return state / np.linalg.norm(state), 2 - (1 + np.cos(kx)) * (1 + np.cos(ky)) / 2


def rough(width, height):
    random = np.random.default_rng(width * height)
    landscape = Landscape.flat(width, height)
    landscape.free[:] = random.random((height, width)) > 0.1
    landscape.potential[:] = random.uniform(-1, 1, (height, width))
    landscape.drag[:] = random.uniform(0, 0.01, (height, width))
    landscape.absorption[:] = random.random((height, width))
    return landscape, random.normal(size=(height, width, 2)) @ [1, 1j]


@pytest.mark.parametrize("size", SIZES)
def test_an_eigenstate_turns_at_its_energy(open_solver, size):
    state, energy = box_mode(*size, nx=2)
    landscape = Landscape.flat(*size)
    landscape.potential[:] = -0.03
    solver = open_solver(landscape)
    solver.load(state + 0j)
    solver.advance(20)
    # Leapfrog's own dispersion: sin(ω·dt / 2) = E·dt / 2.
    expected = state * np.exp(-1j * np.arcsin(0.1 * (energy - 0.03)) / 0.1 * 20 * TURN_TIME)
    assert abs(solver.read() - expected).max() < 1e-3 * state.max()


@pytest.mark.parametrize("size", SIZES)
def test_everything_at_once_matches_the_reference(open_solver, size):
    landscape, psi = rough(*size)
    results = []
    for solver in (open_solver(landscape), NumpySolver(landscape)):
        solver.set_target(psi.real)
        solver.load(psi)
        solver.putt(Putt((3, 4), (0.3, -0.2), 10))
        solver.advance(1)
        solver.set_potential(-landscape.potential)
        solver.advance(1)
        results.append((solver.read(), solver.drag_potential(), np.array(solver.sums())))
    for ours, reference in zip(*results, strict=True):
        assert abs(ours - reference).max() < 1e-4 * abs(reference).max()
    assert not results[0][0][~landscape.free].any()


# On gl, only a grid as large as the last has a pass for a level on the way down.
@pytest.mark.parametrize("size", [*SIZES, (3, 3), (422, 331)])
def test_the_drag_potential_of_a_smooth_phase_is_exact(open_solver, size):
    x, y = Region(0, 0, *size).centres()
    solver = open_solver(Landscape.flat(*size, drag=1e-5))
    solver.load(box_mode(*size)[0] * np.exp(1j * (0.3 * x + 2 * np.sin(y / 7) * np.cos(x / 9))))
    solver.advance(1)
    phase = np.unwrap(np.unwrap(np.angle(solver.read()), axis=0), axis=1)
    assert np.ptp(solver.drag_potential() / 1e-5 - phase) < 2e-3


def test_a_vortex_leaves_only_the_known_trace(open_solver):
    x, y = Region(0, 0, 513, 513).centres()
    vortex = box_mode(513, 513)[0] * ((x - 256.5) + 1j * (y - 256.5))
    landscape = Landscape.flat(513, 513)
    # A wall keeps the core at exactly 0, where rounding would give it some phase.
    landscape.free[256, 256] = False
    # Start a turn early, so that the drag update meets exactly this phase.
    backwards = open_solver(landscape)
    backwards.load(vortex.conj())
    backwards.advance(1)
    landscape.drag[:] = 0.002
    solver = open_solver(landscape)
    solver.load(backwards.read().conj())
    solver.advance(1)
    trace = solver.drag_potential() / 0.002
    assert (trace.min(), trace.max()) == pytest.approx((-0.0709, 0.0709), abs=0.0005)


def test_a_putt_is_only_a_phase(open_solver):
    state = box_mode(70, 44)[0] + 0j
    solver = open_solver(Landscape.flat(70, 44))
    solver.load(state)
    solver.putt(Putt((30, 20), (0.3, 0.4), 15))
    x, y = Region(0, 0, 70, 44).centres()
    u, v = 0.6 * (x - 30) + 0.8 * (y - 20), 0.6 * (y - 20) - 0.8 * (x - 30)
    expected = state * np.exp(0.5j * 15 * np.arctan(u / np.hypot(v, 15)))
    assert abs(solver.read() - expected).max() < 1e-3 * abs(state).max()


def test_absorption_is_a_rate_of_probability(open_solver):
    landscape = Landscape.flat(30, 20)
    landscape.absorption[:] = 0.05
    solver = open_solver(landscape)
    solver.load(box_mode(30, 20)[0] + 0j)
    solver.advance(50)
    assert solver.sums().weight == pytest.approx(np.exp(-0.05 * 50 * TURN_TIME), rel=1e-3)


def test_a_new_wall_empties_its_cells(open_solver):
    landscape = Landscape.flat(30, 20)
    solver = open_solver(landscape)
    solver.load(box_mode(30, 20)[0] + 0j)
    landscape.free[:, 10:13] = False
    solver.set_landscape(landscape)
    solver.advance(3)
    assert not solver.read()[:, 10:13].any()
    assert solver.read()[:, 14].all()


def test_the_steepest_drag_and_potential_stay_stable(open_solver):
    x, _ = Region(0, 0, 400, 12).centres()
    landscape = Landscape.flat(400, 12, drag=0.05)
    landscape.potential[:] = 4
    solver = open_solver(landscape)
    solver.load(box_mode(400, 12)[0] * np.exp(2.5j * x))
    solver.advance(1)
    assert abs(solver.drag_potential()).max() == MAX_DRAG_POTENTIAL
    solver.advance(200)
    assert solver.sums().weight < 10


def test_recent_sums_trail_by_one_call_and_never_outlive_a_putt(open_solver):
    landscape, psi = rough(33, 17)
    solver = open_solver(landscape)
    solver.load(psi)
    before = solver.sums()
    solver.advance(1)
    assert solver.recent_sums() in (None, before)
    solver.putt(Putt((3, 4), (0.3, 0), 10))
    assert solver.recent_sums() is None
