"""The Forge's own puzzles are solvable and hard, and their solutions do what they are named for."""

import functools
import itertools

import numpy as np
import pytest
from qiskit import QuantumCircuit
from qiskit.circuit.library import QFTGate
from qiskit.quantum_info import Operator, Statevector, partial_trace, random_statevector
from qiskit.quantum_info import state_fidelity as fidelity

from engine.circuit import Circuit
from engine.mods.catalogue import bundled
from games.quantris import Game, plugin
from games.quantris.model.behaviour import run
from games.quantris.model.lookahead.shortest import luck, shortest
from games.quantris.model.slow_work import finish
from games.quantris.puzzles import FORGE_FOLDER, load_puzzle

NAMES = list(bundled(FORGE_FOLDER))
SECRET = random_statevector(2, seed=1)
ZERO = Statevector.from_label("0")


def load(name):
    return load_puzzle(name, plugin.registry())


@functools.cache
def played(name):
    with Game(puzzle=name) as game:
        for action in load(name).solution:
            game.press(action)
        assert (game.won, game.score) == (True, 300)
        return game.circuit


def holds_the_secret(state, wire):
    others = [each for each in range(3) if each != wire]
    return fidelity(partial_trace(state, others), SECRET) > 1 - 1e-9


def test_the_course_is_long_enough():
    assert len(NAMES) >= 30


@pytest.mark.parametrize("name", NAMES)
def test_a_puzzle_is_explained_and_its_par_is_the_least(name):
    puzzle = load(name)
    stack, forge = puzzle.stack, puzzle.forge
    assert all([puzzle.task, puzzle.hint, puzzle.explanation])
    assert len(list(played(name).schedule)) - len(list(stack.circuit.schedule)) == forge.par
    assert finish(shortest(stack, forge.bag, forge.behaviour, most=forge.par - 1)) is None
    if NAMES.index(name) >= 5:
        assert forge.par >= 4
        assert luck(stack, forge.bag, forge.behaviour, 1500) < 0.01


def test_every_way_to_win_at_teleportation_sends_only_classical_bits():
    puzzle, wins = load("teleport"), []
    behaviour, bag = puzzle.forge.behaviour, puzzle.forge.bag
    places = {
        tile: [
            Circuit(3, tile.symbols(puzzle.stack.entry(tile)._replace(column=0, wire=w, turn=t)))
            for w, t in np.ndindex(4 - tile.shape.size, len(tile.shape.turns))
        ]
        for tile in bag
    }
    matrices = {gate: gate.operator(0).T for gates in places.values() for gate in gates}
    start = run(puzzle.stack.circuit, behaviour.inputs)
    for order in set(itertools.permutations(bag)):
        states = start[None]
        for tile in order:
            steps = np.array([matrices[gate] for gate in places[tile]])
            states = (states[:, None] @ steps).reshape(-1, *start.shape)
        ways = itertools.product(*(places[tile] for tile in order))
        wins += itertools.compress(ways, behaviour.misses(states).max(axis=1) < 1e-9)
    assert wins
    for way in wins:
        branches = [SECRET.expand(ZERO).expand(ZERO).evolve(puzzle.stack.circuit.to_qiskit())]
        for gate in way:
            if 2 in next(iter(gate.schedule)).wires:
                # Alice measures before anything reaches Bob.
                branches = [b.evolve(np.diag(p), [1]) for b in branches for p in np.eye(2)]
            branches = [branch.evolve(gate.to_qiskit()) for branch in branches]
        happen = [each / np.linalg.norm(each) for each in branches if np.linalg.norm(each) > 1e-9]
        assert len(happen) == 4
        assert all(holds_the_secret(each, 2) for each in happen)


@pytest.mark.parametrize(("name", "error"), [("bit-flip-code", "rx"), ("phase-flip-code", "rz")])
@pytest.mark.parametrize("wire", range(3))
def test_the_codes_correct_any_turn_about_their_axis(name, error, wire):
    circuit = QuantumCircuit(3)
    circuit.cx(0, [1, 2])
    if error == "rz":
        circuit.h(range(3))
    getattr(circuit, error)(1.1, wire)
    circuit.compose(played(name).to_qiskit(), inplace=True)
    assert holds_the_secret(SECRET.expand(ZERO).expand(ZERO).evolve(circuit), 1)


@pytest.mark.parametrize(("a", "b", "c"), list(itertools.product((0, 1), repeat=3)))
def test_the_adders_add(a, b, c):
    def reads(name, given, wires):
        state = Statevector.from_label(given[::-1]).evolve(played(name).to_qiskit())
        return state.probabilities(wires).argmax()

    assert reads("half-adder", f"{a}{b}0", [1, 2]) == a + b
    assert reads("full-adder", f"{a}{b}0{c}", [2, 1]) == a + b + c


def test_the_fourier_transform_is_qiskit_s():
    assert Operator(played("fourier").to_qiskit().reverse_bits()).equiv(Operator(QFTGate(2)))
