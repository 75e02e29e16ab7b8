"""`bench --qmsolve`: one evolution here and in qmsolve, each on the cheapest grid that is accurate.

A packet goes once round an ellipse in the bowl V = r²/2, after which theory has it as it began.
"""

import contextlib
import importlib
import io
import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from engine import EngineError
from engine.tools.bench import Figures, machine
from engine.tools.progress import progress
from engine.wave import TURN_TIME, Real
from engine.wave.grid import Complex
from engine.wave.solvers.backends import choose_backend
from games.picoputt.api import Round

_SIDE, _PERIOD = 10.0, math.tau
# The sum over the cells of the probability's error.
_TOLERANCE = 0.05
_SIZES = (15, 21, 27, 35, 45, 63, 75, 99, 125, 147, 175, 225, 315)
_STEPS = (16, 24, 32, 48, 64, 96, 128)

Counts = tuple[int, ...]
Run = Callable[[], float]
"""It returns its error."""


def _start(x: Real, y: Real) -> Complex:
    psi: Complex = np.exp(-((x - 1.5) ** 2 + y**2) / 2 + 1j * y)
    return psi


def _error(psi: Complex, x: Real, y: Real) -> float:
    found, exact = abs(psi) ** 2, abs(_start(x, y)) ** 2
    return float(abs(found / found.sum() - exact / exact.sum()).sum())


def _ours(backend: str, size: int) -> float:
    turns = round(_PERIOD / (TURN_TIME * (_SIDE / size) ** 2))
    cell = math.sqrt(_PERIOD / (TURN_TIME * turns))
    y, x = (np.indices((size, size)) - (size - 1) / 2) * cell
    with Round.from_arrays(cell**2 * (x**2 + y**2) / 2, _start(x, y), backend=backend) as game:
        game.advance(turns)
        return _error(game.psi, x, y)


def _theirs(qmsolve: Any, method: str, mended: bool, size: int, steps: int) -> float:
    """Its coordinates are spaced more widely than its momenta assume. `mended` gives its
    split step those that fit, which a user would have to work out from its source."""

    def cells(particle: Any) -> tuple[Real, Real]:
        scale = math.pi * (size - 1) ** 2 / size / (2 * (math.pi * size // 2) + 1) if mended else 1
        return particle.x * scale, particle.y * scale

    def bowl(particle: Any) -> Any:
        return np.hypot(*cells(particle)) ** 2 / 2

    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        h = qmsolve.Hamiltonian(particle := qmsolve.SingleParticle(), bowl, size, _SIDE, 2)
        simulation = qmsolve.TimeSimulation(h, method)
        simulation.run(lambda it: _start(*cells(it)), _PERIOD, _PERIOD / steps)
    return _error(simulation.Ψ[-1], *cells(particle))


def _timed(run: Run) -> tuple[float, float]:
    began = time.process_time()
    error = run()
    return time.process_time() - began, error


def _cheapest(run: Callable[[int, int], float], choices: Counts, sizes: Counts) -> dict[str, Any]:
    """Among the first two sizes that are accurate enough, each with its fewest steps."""
    passed: list[tuple[float, float, int, int]] = []
    for size in progress("Grids", sizes):
        if (error := run(size, choices[-1])) <= _TOLERANCE:
            steps = next(each for each in choices if run(size, each) <= _TOLERANCE)
            passed.append((*min(_timed(partial(run, size, steps)) for _ in range(3)), size, steps))
        if len(passed) == 2:
            break
    if not passed:
        return {"grid": f"none up to {sizes[-1]} is accurate enough", "error": round(error, 4)}
    seconds, error, size, steps = min(passed)
    found = {"grid": size, "steps": steps or "fixed", "error": round(error, 4)}
    return found | {"processor_seconds": round(seconds, 4)}


def beside_qmsolve(backend: str) -> Figures:
    try:
        qmsolve = importlib.import_module("qmsolve")
    except ImportError as error:
        raise EngineError(f"This needs 'pip install qmsolve': {error}.") from None
    backend = choose_backend(backend)
    # On the coarsest grids the bowl is too steep for our fixed step.
    ours = _cheapest(lambda size, _: _ours(backend, size), (0,), _SIZES[2:])
    figures: dict[str, Any] = {"machine": machine(), "tolerance": _TOLERANCE, backend: ours}
    for method, mended in (("crank-nicolson", False), ("split-step", False), ("split-step", True)):
        found = _cheapest(partial(_theirs, qmsolve, method, mended), _STEPS, _SIZES)
        if seconds := found.get("processor_seconds"):
            found["times_ours"] = float(f"{seconds / ours['processor_seconds']:.3g}")
        figures[f"qmsolve {method}, spacing mended" if mended else f"qmsolve {method}"] = found
    return figures
