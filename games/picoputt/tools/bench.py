"""`python -m games.picoputt bench`: speeds on this machine, all from one run."""

import math
import statistics
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine import BackendError
from engine.files.writing import write_atomically
from engine.platform.offscreen.context import current_context, renderer
from engine.tools.bench import Figures, calls_per_second, machine, window_rates
from engine.tools.progress import progress
from engine.ui import Host
from engine.wave.solvers.backends import choose_backend
from games.picoputt.api import Round
from games.picoputt.levels import level_names, load_level
from games.picoputt.plugin import registry
from games.picoputt.session import wave_of
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.replay_screen import CourseReplay

WINDOW = (960, 640)
_SECONDS = 3.0
_TURNS_A_CALL = 50
_USUAL, _LARGE = (385, 257), (1217, 813)
_WALLS = 2000
# Additions and multiplications for a cell in each of a turn's four passes.
_STENCIL_OPERATIONS = 4 * 14


def _with_spin() -> dict[str, Any]:
    """Classic in a magnetic field, with a spin, and a ribbon across it."""
    level = load_level("classic", registry()).document.data
    return {
        **level,
        "ball": level["ball"] | {"spin": "+"},
        "magnetic": [{"rect": [0, 0, *_USUAL], "field": 0.002}],
        "ribbon": [{"segment": [130, 0, 130, _USUAL[1]], "gate": "H"}],
    }


def _struck(level: str | Path | dict[str, Any], backend: str, practice: bool = False) -> Round:
    game = Round(level, backend, seed=1, practice=practice)
    game.putt((77, 128.5), (0.4, 0))
    return game


def _rate(game: Round) -> float:
    return _TURNS_A_CALL * calls_per_second(lambda: game.advance(_TURNS_A_CALL), _SECONDS)


def _clocked(work: Callable[..., Any], name: str, spent: Counter[str]) -> Callable[..., Any]:
    def clocked(*args: Any) -> Any:
        began = time.perf_counter_ns()
        result = work(*args)
        spent[name] += time.perf_counter_ns() - began
        return result

    return clocked


def _shares(backend: str, turns: int) -> Figures:
    """Where a tick goes. Drag is the part of the solver's time that vanishes without it."""
    spent: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    games = {drag: _struck("classic", backend, practice=True) for drag in spent}
    games[False].press("drag")
    for drag, game in games.items():
        solver: Any = wave_of(game._world).solver
        solver.advance = _clocked(solver.advance, "solver", spent[drag])
        for name in ("sums", "recent_sums"):
            setattr(solver, name, _clocked(getattr(solver, name), "sums", spent[drag]))
    ticks = [_clocked(game.advance, "all", spent[drag]) for drag, game in games.items()]
    calls_per_second(lambda: [tick(turns) for tick in ticks], _SECONDS)
    cells = _USUAL[0] * _USUAL[1] * games[False].turn
    for game in games.values():
        game.close()
    whole, steps = spent[True], spent[False]["solver"]
    parts = {"steps": steps, "drag": whole["solver"] - steps, "sums": whole["sums"]}
    parts["ecs"] = whole["all"] - whole["solver"] - whole["sums"]
    shares = {f"{name}_percent": round(100 * ns / whole["all"], 1) for name, ns in parts.items()}
    return shares | {"stencil_gigaflops": round(_STENCIL_OPERATIONS * cells / steps, 1)}


def _backend(name: str, reference: float | None) -> dict[str, Any]:
    with _struck("classic", name) as game:
        rate = _rate(game)
        game.measure()
        waits = [1000 / calls_per_second(game.measure, 0.02) for _ in range(5)]
        solver = wave_of(game._world).solver
        before = getattr(solver, "dispatches", 0)
        solver.advance(1)
        dispatches = getattr(solver, "dispatches", 0) - before
    with _struck(_with_spin(), name) as game:
        game.advance(1)  # It may have kernels to compile.
        linked = _rate(game)
    figures = {
        "turns_per_second": round(rate),
        "times_numpy": round(rate / (reference or rate), 1),
        "turns_per_second_with_spin_and_field": round(linked),
        "times_numpy_with_spin_and_field": round(linked / (reference or rate), 1),
        "measurement_ms": round(statistics.median(waits), 1),
    }
    # A GPU works while the processor goes on, so a stopwatch cannot divide its time.
    if dispatches:
        return figures | {"dispatches_a_turn": dispatches}
    return {**figures, **_shares(name, math.ceil(rate / 4))}


def _scaling(backend: str, folder: Path) -> Figures:
    costs, sizes = [], []
    for width, height in (_USUAL, _LARGE):
        text = f"size = [{width}, {height}]\nball.at = [77, 128.5]"
        write_atomically(path := folder / "open.toml", text.encode())
        tracemalloc.start()
        with _struck(path, backend) as game:
            sizes.append(tracemalloc.get_traced_memory()[0] / (width * height))
            tracemalloc.stop()
            costs.append(1 / (_rate(game) * width * height))
    corners = ((100 + 5 * (n % 50), 20 + 5 * (n // 50)) for n in range(_WALLS))
    walls = (f"[[wall]]\nrect = [{x}, {y}, {x + 2}, {y + 2}]\n" for x, y in corners)
    write_atomically(path, "".join(["ball.at = [50, 128]\n", *walls]).encode())
    began = time.perf_counter()
    Round(path, backend).close()
    return {
        "backend": backend,
        "large_grid": "{} x {}".format(*_LARGE),
        "cost_a_cell_ratio": round(costs[1] / costs[0], 2),
        "memory_a_cell_ratio": round(sizes[1] / sizes[0], 2),
        f"seconds_to_load_{_WALLS}_walls": round(time.perf_counter() - began, 2),
    }


def _window(host: Host, level: str, backend: str) -> Figures:
    """While the level's solution plays."""
    screens: list[CourseReplay] = []

    def open_screen() -> CourseReplay:
        screens.append(Navigator(level, backend).watch())
        return screens[0]

    frames, turns = window_rates(
        host, WINDOW, open_screen, _SECONDS, lambda: screens[0].world.clock.now
    )
    return {
        "frames_per_second": round(frames, 1),
        "turns_per_second": round(turns),
        "quality": "low" if screens[0].detail.plain else "high",
    }


def benchmark(host: Host, backend: str, every_hole: bool) -> Figures:
    # Windows come first: none can open once a hidden GL context is in use.
    names = level_names() if every_hole else ["classic", "windmill"]
    holes = progress("Holes", names)
    windows = {hole: _window(host, hole, backend) for hole in holes} if host.has_display else None
    backends: dict[str, Any] = {"numpy": _backend("numpy", None)}
    for name in {"auto": ("cpu", "gl"), "numpy": ()}.get(backend, (backend,)):
        try:
            backends[name] = _backend(name, backends["numpy"]["turns_per_second"])
        except BackendError as error:
            if name == backend:
                raise
            backends[name] = str(error)
    try:
        graphics = renderer(current_context())
    except BackendError:
        graphics = "none"
    with tempfile.TemporaryDirectory() as folder:
        scaling = _scaling(choose_backend(backend), Path(folder))
    return {
        "machine": machine(),
        "renderer": graphics,
        "level": "Classic, 385 x 257, with drag",
        "backends": backends,
        "scaling": scaling,
        "window_at_{}_x_{}".format(*WINDOW): windows,
    }
