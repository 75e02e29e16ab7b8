"""What is particular to the `wasm` back end. The contract tests run on it too."""

import shutil

import numpy as np
import pytest

from engine import BackendError
from engine.wave.grid import Landscape
from engine.wave.links import Links
from engine.wave.solvers.backends import choose_backend
from engine.wave.solvers.numpy import open_numpy
from engine.wave.solvers.wasm import build
from tests.support.links import rough
from tests.support.pyodide import RemoteSolver


def test_a_browser_takes_it_for_any_quick_back_end(pyodide):
    code = "from engine.wave.solvers.backends import *; result = [*map(choose_backend, asked)]"
    assert pyodide.run(code, asked=["auto", "cpu", "gl", "numpy"]) == [*["wasm"] * 3, "numpy"]


def test_the_desktop_refuses_it():
    with pytest.raises(BackendError, match="only in a browser"):
        choose_backend("wasm")


def test_a_missing_tool_is_named(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda tool: tool == "clang")
    with pytest.raises(BackendError, match=r"without wasm-ld\. .*apt install clang lld"):
        build.compile_kernel()


def test_a_failed_build_passes_on_the_compilers_words(pyodide, tmp_path, monkeypatch):
    (tmp_path / "broken.c").write_text("#error out of order")
    monkeypatch.setattr(build, "KERNEL", tmp_path / "kernel.wasm")
    with pytest.raises(BackendError, match=r"(?s)clang could not build.*out of order"):
        build.compile_kernel()


def noisy(width, height, spins):
    """With 0 spins, it has no links."""
    landscape, psi = rough(width, height, spins or 1)
    landscape.links = landscape.links if spins else None
    return landscape, psi


@pytest.mark.parametrize("spins", [0, 1, 2])
def test_a_row_may_end_anywhere_in_a_vector(pyodide, spins):
    for width in range(2, 20):
        landscape, psi = noisy(width, 21 - width, spins)
        results = []
        for solver in (RemoteSolver(pyodide, landscape), open_numpy(landscape)):
            solver.load(psi)
            solver.advance(2)
            results.append((solver.read(), solver.drag_potential()))
        for ours, reference in zip(*results, strict=True):
            assert abs(ours - reference).max() < 1e-4 * abs(reference).max()


@pytest.mark.parametrize("spins", [0, 2])
def test_nan_shows_and_a_load_leaves_no_trace_of_it(pyodide, spins):
    landscape, psi = noisy(21, 14, spins)
    spoilt, fresh = RemoteSolver(pyodide, landscape), RemoteSolver(pyodide, landscape)
    spoilt.load(np.where(abs(psi) > 2, np.inf, psi))
    spoilt.advance(9)
    assert np.isnan(spoilt.sums().weight)
    for solver in (spoilt, fresh):
        solver.load(psi)
        solver.advance(2)
    assert np.array_equal(spoilt.read(), fresh.read())


@pytest.mark.parametrize("links", [None, Links(1, np.full((8, 200), np.pi / 2))])
def test_a_waves_tail_holds_no_denormals(pyodide, links):
    landscape, psi = Landscape.flat(200, 9), np.zeros((9, 200), complex)
    landscape.links, psi[4, 0] = links, 1
    solver = RemoteSolver(pyodide, landscape)
    solver.load(psi)
    solver.advance(30)
    real = abs(solver.read().real)
    assert 1e-30 < real[real > 0].min() < 1e-22
