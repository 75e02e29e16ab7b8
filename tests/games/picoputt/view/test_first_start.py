"""While another process compiles, the player can aim and putt, and the round is the usual one."""

from types import SimpleNamespace

import numpy as np
import pytest

from engine import Command
from engine.platform.offscreen.host import Offscreen
from engine.ui import App
from engine.wave.solvers import backends
from engine.wave.solvers.first_start import StandIn
from engine.wave.solvers.numpy import NumpySolver
from games.picoputt.view.navigation import Navigator


def played(monkeypatch, hole, early):
    busy = [True] * early
    compilation = SimpleNamespace(awaited=lambda linked: bool(busy)) if early else None
    monkeypatch.setattr(backends, "_compilation", compilation)
    app = App(Offscreen())
    app.push(screen := Navigator(hole, "cpu", seed=1).play())
    assert isinstance(screen.wave.solver, StandIn) == early
    screen.send(Command("putt", {"at": (70, 120), "momentum": (0.3, 0.1), "radius": 40}))
    for _ in range(5 * early):
        app.frame(1 / 60)
    assert screen.world.clock.now == 0
    busy.clear()
    while screen.world.clock.now < 20:
        app.frame(1 / 60)
    psi, solver = screen.wave.psi, screen.wave.solver
    app.quit()
    return psi, solver


@pytest.mark.parametrize("hole", ["classic", "windmill", "stern-gerlach"])
def test_a_putt_before_the_solver_is_ready_gives_the_same_bits(monkeypatch, hole):
    assert np.array_equal(played(monkeypatch, hole, True)[0], played(monkeypatch, hole, False)[0])


def test_if_the_compiler_is_broken_the_round_goes_on(monkeypatch):
    monkeypatch.setattr(backends, "_numba_fault", lambda: "" if backends.awaits_compiler() else "x")
    with pytest.warns(UserWarning, match="slower numpy back end"):
        assert isinstance(played(monkeypatch, "classic", True)[1]._solver, NumpySolver)
