"""The four views of the solver's insides."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.wave import Particle, Real, phase_drag
from engine.wave.grid import Complex
from engine.wave.observables import merged
from games.picoputt.model.components import MAX_PUTT
from games.picoputt.view.spin.gauge import LocalGauge


@dataclass(frozen=True)
class DebugView:
    title: str
    field: Callable[[Particle], Real | Complex]
    legend: tuple[str, str, str]
    """The name of the colour scale, and its two ends."""


def _scaled(field: Complex) -> Complex:
    return field / max(float(abs(field).max()), 1e-30)


def _wave(wave: Particle) -> Complex:
    return _scaled(LocalGauge().seen(wave))


def _overlap(wave: Particle) -> Complex:
    if wave.target.state is None:
        return 0 * merged(wave.psi)
    psi, state = wave.target.compare(wave.psi)
    # Against what a perfect match would give, so that it brightens as the ball arrives.
    overlap: Complex = merged(psi if len(psi) > 1 else psi[0]) * state / state.max() ** 2
    return overlap


def _lip_field(wave: Particle) -> Complex:
    gx, gy = phase_drag.with_lobes(*phase_drag.phase_gradient(wave.psi, wave.links))
    return np.asarray((gx[:-1] + 1j * gy[:, :-1]) / MAX_PUTT, complex)


def _drag_potential(wave: Particle) -> Real:
    potential = wave.solver.drag_potential()
    # The colour map fades to black below 0.13.
    return np.interp(potential, (potential.min(), potential.max() + 1e-9), (0.13, 1))


PHASE = ("phase", "0", "2π")
DEBUG_VIEWS = (
    DebugView("ψ, with brightness for its size", _wave, PHASE),
    DebugView("Overlap with the hole state, cell by cell", _overlap, PHASE),
    DebugView(
        "LIP field: the phase gradient that friction integrates",
        _lip_field,
        ("↑        ←        ↓", "→", "→"),
    ),
    DebugView("Friction's potential", _drag_potential, ("potential", "low", "high")),
)
