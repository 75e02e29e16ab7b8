"""The cpu back end's second thread changes nothing but the speed."""

import math
import threading

import numpy as np
import pytest

from engine.wave.grid import Landscape
from engine.wave.solvers.cpu import second_thread
from engine.wave.solvers.cpu.solver import CpuSolver
from engine.wave.solvers.numpy import NumpySolver


def played(open_solver, width, height, turns):
    random = np.random.default_rng(3)
    landscape = Landscape.flat(width, height)
    landscape.drag[:] = random.uniform(0, 0.01, (height, width))
    phase = random.uniform(-1, 1, (height, width))
    solver = open_solver(landscape)
    solver.load(np.exp(1j * phase) / math.sqrt(width * height))
    solver.advance(turns // 2)
    # New grids, while a second thread may still be looking for work on the old ones.
    landscape.drag[:] /= 2
    landscape.absorption[:] = 0.001
    solver.set_landscape(landscape)
    solver.advance(turns // 2)
    return solver


@pytest.mark.parametrize("width", [3, 16, 37])
@pytest.mark.parametrize("height", range(3, 14))
def test_the_halves_join_without_a_seam(width, height):
    ours, reference = (played(kind, width, height, 4) for kind in (CpuSolver, NumpySolver))
    assert ours.read() == pytest.approx(reference.read(), abs=1e-5)
    assert ours.drag_potential() == pytest.approx(reference.drag_potential(), abs=1e-5)


def test_the_second_thread_changes_no_bit_and_leaves_when_the_work_ends(monkeypatch):
    monkeypatch.setattr(second_thread, "_WARM_UP", math.inf)
    alone = played(CpuSolver, 200, 150, 2000).read()

    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda it: (started.append(it), start(it)))
    monkeypatch.setattr(second_thread, "_WARM_UP", 0)
    monkeypatch.setattr(second_thread, "_STAKE", math.inf)
    assert np.array_equal(played(CpuSolver, 200, 150, 2000).read(), alone)
    assert started
    for thread in started:
        thread.join(30)
        assert not thread.is_alive()
