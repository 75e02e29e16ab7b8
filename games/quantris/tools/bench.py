"""The benchmark: the statevector against Qiskit's, the frame rate, and how well the bot does."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from engine.circuit import Circuit, Control, Gate
from engine.circuit.gates import Grid, H, Symbol, X, Y, Z
from engine.circuit.limits import MAX_WIRES
from engine.tools.bench import Figures, calls_per_second, machine, window_rates
from engine.tools.progress import progress
from engine.ui import App, Host
from games.quantris.model import Board, Cell, Deal, Tally, Verdict
from games.quantris.model.components import Dealing
from games.quantris.model.events import Entered, Measured
from games.quantris.model.lookahead.advice import advise, look
from games.quantris.model.slow_work import finish
from games.quantris.session import open_world
from games.quantris.tools import bot, tournament
from games.quantris.view.demo_screen import Demo
from games.quantris.view.layout import WINDOW

METERS_PER_GAME = 6
_MARATHON_METERS = 14
_WIDE_GATES = 1000


def full_board() -> Grid:
    """Every cell filled, and about one in five a control, as the pieces would have it."""
    board, random = Board(), np.random.default_rng(0)
    grid: dict[Cell, Symbol] = {}
    for column in range(board.columns):
        for wire in range(board.wires):
            grid[column, wire] = (X, Y, Z, H)[random.integers(4)]
        for top in range(0, board.wires, 2):
            if random.random() < 0.4:
                on, up = random.integers(2, size=2).tolist()
                grid[column, top + up] = Control(on, 1 - 2 * up)
    return grid


def _in_qiskit(qiskit: Any, grid: Grid) -> Any:
    """With Qiskit's own gates: an export's extra x gates would slow it unfairly."""
    circuit = qiskit.QuantumCircuit(Board().wires)
    aims = {(c, w + s.aim): (w, s.on) for (c, w), s in grid.items() if isinstance(s, Control)}
    for cell, symbol in sorted(grid.items()):
        if cell in aims:
            control, on = aims[cell]
            getattr(circuit, f"c{symbol.name.lower()}")(control, cell[1], ctrl_state=on)
        elif isinstance(symbol, Gate):
            getattr(circuit, symbol.name.lower())(cell[1])
    return circuit


def wide_circuit(qiskit: Any) -> Any:
    """Random gates on random wires. About a third have controls."""
    circuit, random = qiskit.QuantumCircuit(MAX_WIRES), np.random.default_rng(0)
    for name in random.choice(["h", "x", "s", "t", "ry", "rz", "cx", "cz", "ccx"], _WIDE_GATES):
        angles = random.uniform(0, 2 * np.pi, name.count("r")).tolist()
        getattr(circuit, name)(
            *angles, *random.permutation(MAX_WIRES)[: 1 + name.count("c")].tolist()
        )
    return circuit


def _race(
    ours: Circuit, rivals: Mapping[str, Callable[[], Any]], seconds: float, rounds: int
) -> Figures:
    # Taking turns, and the best of each, keeps other programs' load out of the ratio.
    works = (ours.statevector, *rivals.values())
    rates = [[calls_per_second(work, seconds / 10) for work in works] for _ in range(rounds)]
    own, *others = np.max(rates, axis=0).tolist()
    figures = {"milliseconds": round(1000 / own, 3)}
    for name, rate in zip(rivals, others, strict=True):
        figures[f"{name}_milliseconds"] = round(1000 / rate, 3)
        figures["times_faster" if name == "qiskit" else f"times_{name}"] = round(own / rate, 2)
    differences = (np.abs(ours.statevector() - work().data).max() for work in rivals.values())
    return figures | {"largest_difference": float(f"{max(differences):.1g}")}


def state_speed(seconds: float) -> Figures:
    grid = full_board()
    ours = Circuit(Board().wires, grid)
    if not find_spec("qiskit"):
        rate = calls_per_second(ours.statevector, seconds)
        advice = "not installed. To compare with it: pip install qiskit"
        return {"milliseconds": round(1000 / rate, 3), "qiskit": advice}
    qiskit = import_module("qiskit")
    theirs = _in_qiskit(qiskit, grid)
    return _race(ours, {"qiskit": lambda: qiskit.quantum_info.Statevector(theirs)}, seconds, 5)


def wide_state_speed(seconds: float) -> Figures | None:
    """Against Qiskit, and against Aer too where that is installed."""
    if not find_spec("qiskit"):
        return None
    qiskit = import_module("qiskit")
    theirs = wide_circuit(qiskit)
    rivals = {"qiskit": lambda: qiskit.quantum_info.Statevector(theirs)}
    if find_spec("qiskit_aer"):
        aer, saved = import_module("qiskit_aer").AerSimulator(method="statevector"), theirs.copy()
        saved.save_statevector()
        rivals["aer"] = lambda: aer.run(saved, shots=1).result().get_statevector()
    return _race(Circuit.from_qiskit(theirs), rivals, seconds, 2)


def frame_rate(host: Host, seconds: float) -> float | None:
    if not host.has_display:
        return None

    def scene() -> Demo:
        demo = Demo(open_world(seed=1), lambda _: None)
        demo.app = App(host)
        # Start late in a round, when there is most to draw.
        while demo.landings < 7:
            demo.update(0.1)
        return demo

    return round(window_rates(host, WINDOW, scene, seconds, lambda: 0)[0], 1)


def bot_record(games: int) -> Figures:
    """An objective counts as missed if the game ends before its meter, too."""
    tally: Counter[tuple[str, bool]] = Counter()

    def count(event: object) -> None:
        if isinstance(event, Measured):
            tally[event.verdict.objective.name, event.verdict.passed] += 1

    for seed in progress("Classic games", range(games)):
        with open_world(seed=seed) as world:
            world.listeners.append(count)
            finish(bot.play(world, METERS_PER_GAME))
            objective = world.resource(Deal).objective
            if world.score.over and not world.find(Verdict) and objective:
                tally[objective.name, False] += 1
    met, missed = (tally["phi", passed] + tally["psi", passed] for passed in (True, False))
    return {
        "classic_games": games,
        "meters_in_a_game": METERS_PER_GAME,
        "phi_and_psi_dealt": met + missed,
        "percent_met": round(100 * met / (met + missed), 1) if met + missed else None,
    }


def waits(games: int) -> Figures:
    """How long hints and Marathon's checked deals take, over games that reach every level."""
    hints: list[float] = []
    deals: Counter[tuple[int, int]] = Counter()
    for seed in progress("Marathon games", range(games)):
        with open_world("marathon", seed) as world:
            events: list[object] = []
            world.listeners.append(events.append)
            for _ in bot.play(world, _MARATHON_METERS):
                if world.find(Dealing):
                    deals[seed, world.resource(Tally).meters] += 1
                sight = look(world) if any(isinstance(e, Entered) for e in events) else None
                events.clear()
                if sight:
                    began = time.perf_counter()
                    finish(advise(sight))
                    hints.append(time.perf_counter() - began)
    return {
        "median_hint_milliseconds": round(1000 * float(np.median(hints)), 1),
        "slowest_hint_milliseconds": round(1000 * max(hints), 1),
        "median_deal_ticks": float(np.median(list(deals.values()))),
        "slowest_deal_ticks": max(deals.values()),
    }


def measure(host: Host, games: int = 100, seconds: float = 4) -> Figures:
    return {
        "machine": machine(),
        "full_board_state": state_speed(seconds / 2),
        f"{MAX_WIRES}_wires_{_WIDE_GATES}_gates": wide_state_speed(seconds / 2),
        "frames_per_s_at_1280x720": frame_rate(host, seconds),
        "bot": bot_record(games),
        "waits": waits(max(games // 20, 1)),
        "arcade": tournament.arcade_figures(max(games // 5, 1)),
        "versus": tournament.versus_figures(max(games // 10, 1)),
    }
