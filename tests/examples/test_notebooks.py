"""Each notebook runs from top to bottom, draws what it shows, and agrees with theory."""

import ast
import json

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from pytest import approx
from scipy.constants import e, hbar, m_e

from tests.support.desktop import ROOT

FOLDER = ROOT / "examples/notebooks"


def code_cells(name):
    cells = json.loads((FOLDER / f"{name}.ipynb").read_text(encoding="utf-8"))["cells"]
    return [cell for cell in cells if cell["cell_type"] == "code"]


@pytest.fixture
def run():
    """Runs a notebook. Its names come back, with the forms in which Jupyter would show it."""
    matplotlib.use("agg")
    names = {"__name__": "__main__", "shown": []}

    def run(name):
        for cell in code_cells(name):
            *body, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(body, []), name, "exec"), names)
            value = eval(compile(ast.Expression(last.value), name, "eval"), names)
            forms = (form for form in ("png", "svg", "html") if hasattr(value, f"_repr_{form}_"))
            names["shown"] += [form for form in forms if getattr(value, f"_repr_{form}_")()]
        return names

    yield run
    pyplot.close("all")


def test_every_notebook_is_tested_and_holds_no_outputs():
    names = [path.stem for path in FOLDER.glob("*.ipynb")]
    assert len(names) == 4
    assert all(f"test_{name}" in globals() for name in names)
    assert not any(cell["outputs"] for name in names for cell in code_cells(name))


def test_tunnelling(run):
    found = run("tunnelling")

    def theory(ev):
        k, q = (np.sqrt(2 * m_e * e * each + 0j) / hbar for each in (ev, ev - 1))
        return abs(np.cos(q * 0.5e-9) - 0.5j * (k / q + q / k) * np.sin(q * 0.5e-9)) ** -2

    # The packet's wavenumbers spread by 1 / 2σ.
    spread, weights = np.polynomial.hermite_e.hermegauss(9)
    k = np.sqrt(2 * m_e * e * found["energies"])[:, None] / hbar + spread / 5e-9
    averaged = np.average(theory((hbar * k) ** 2 / (2 * m_e * e)), 1, weights)
    assert found["measured"] == approx(averaged.tolist(), abs=0.005)
    assert found["theory"] == approx(theory(found["ev"]), abs=1e-3)
    assert found["shown"] == ["html"]


def test_revivals(run):
    found = run("revivals")
    assert found["energies"] / 0.02 == approx([1, 2, 2, 3, 3, 3, 4, 4, 4, 4], rel=0.01)
    times, fidelity, carpet = found["times"], found["fidelity"], found["carpet"]
    assert times[20 + fidelity[20:].argmax()] == approx(1, abs=0.005)
    assert fidelity[20:].max() > 0.98
    assert abs(np.vdot(carpet[abs(times - 0.5).argmin()][::-1], carpet[0])) ** 2 > 0.98
    assert found["shown"] == ["png"]


def test_landau(run):
    found = run("landau")
    quantum = 1000 * hbar * 8 / (0.067 * m_e)
    assert found["quantum"] == approx(quantum, rel=1e-4)
    assert found["mev"][:6] == approx(quantum / 2, rel=0.01)
    assert np.sum(abs(found["mev"] / (1.5 * quantum) - 1) < 0.015) >= 5
    radius = np.sqrt(2 * 0.067 * m_e * 0.01 * e) / (2 * e)
    assert found["diameter"] == approx(2e9 * radius, rel=0.02)
    assert found["shown"] == ["png", "html"]


def test_teleportation(run):
    found = run("teleportation")
    assert list(found["messages"].values()) == approx([1000] * 4, abs=100)
    assert found["arrived"] == approx({"0": 0.25, "1": 0.75})
    assert found["back"].probabilities([2]) == approx({"0": 1, "1": 0})
    assert found["shown"] == ["svg", "svg"]
