import json
import sys

import pytest
from qiskit import QuantumCircuit
from qiskit.quantum_info import Operator

from engine.ecs import record
from games.quantris import Circuit, Game, plugin
from games.quantris.__main__ import main
from games.quantris.model.lookahead import shortest
from games.quantris.puzzles import FORGE_FOLDER, load_puzzle, writer
from games.quantris.session import open_world

HEAD = 'OPENQASM 2.0; include "qelib1.inc"; qreg q[3]; creg c[3];'


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.chdir(tmp_path)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["quantris", *map(str, args)])
        return main(), *capsys.readouterr()

    return run


def solved(path):
    with Game(puzzle=path) as game:
        for action in load_puzzle(path, plugin.registry()).solution:
            game.press(action)
        assert (game.won, game.score) == (True, 300)
        return game.circuit


def test_solve_says_whether_par_is_the_least(run, tmp_path):
    assert "Par 4 is the least" in run("solve", "bridge")[1]
    text = next(FORGE_FOLDER.glob("*-bridge.toml")).read_text(encoding="utf-8")
    (path := tmp_path / "a.toml").write_text(text.replace("par = 4", "par = 7"), encoding="utf-8")
    proof = json.loads(run("solve", path, "--json")[1])
    assert (proof["least"], proof["par"], proof["par_is_least"]) == (4, 7, False)
    path.write_text(text.replace('X\n"""', 'T\n"""'), encoding="utf-8")
    assert run("solve", path)[:2] == (1, "This puzzle has no solution.\n")


def test_a_daily_replay_is_checked_against_that_day_s_puzzle(run, tmp_path):
    puzzle = load_puzzle("daily-2026-12-25", plugin.registry())
    with open_world("forge", 1, puzzle) as world:
        for action in puzzle.solution:
            world.press(action)
        text = record(world).to_json()
    (path := tmp_path / "a.json").write_text(text)
    assert run("replay", path, "--check")[:2] == (
        0,
        "The replay is confirmed: a score of 300 and a win.\n",
    )
    path.write_text(text.replace("par = 6", "par = 9"))
    assert "differs from ours in: par" in run("replay", path, "--check")[1]


def test_the_demo_teleports(run):
    out = run("demo", "--mode", "forge")[1]
    assert "Input |+00⟩: wanted |+⟩, found |+⟩" in out
    assert "Score 300" in out


@pytest.mark.parametrize(
    ("gates", "par"),
    [
        ("h q[0]; x q[0]; h q[0]; z q[0]; cx q[2],q[0]; tdg q[1];", 5),
        ("ry(0.3) q[1]; swap q[0],q[1];", 4),
    ],
)
def test_a_circuit_becomes_a_puzzle_with_the_least_par(run, tmp_path, gates, par):
    (tmp_path / "a.qasm").write_text(HEAD + gates + "measure q -> c;")
    assert run("make-puzzle", "a.qasm", "--out", "a.toml")[:2] == (0, "")
    assert load_puzzle("a.toml", plugin.registry()).forge.par == par
    wanted = Operator(QuantumCircuit.from_qasm_str(HEAD + gates))
    assert Operator(solved("a.toml").to_qiskit()).equiv(wanted)
    assert "exists already" in run("make-puzzle", "a.qasm", "--out", "a.toml")[2]


def test_a_state_can_take_fewer_pieces_and_an_unproved_par_says_so(run, tmp_path, monkeypatch):
    (tmp_path / "a.qasm").write_text(HEAD + "h q[0]; cx q[0],q[1]; cx q[0],q[2];")
    assert "par = 3" in run("make-puzzle", "a.qasm", "--state")[1]
    monkeypatch.setattr(shortest, "MAX_CIRCUITS", 2)
    assert "may not be the least" in run("make-puzzle", "a.qasm", "--out", "a.toml")[2]
    assert solved("a.toml").probabilities()["111"] == 0.5


@pytest.mark.parametrize(
    "text", ["C>3\n.\n.\nH", "A>2\nC>2\nX", "S\n.\nC>0\nA>0", "C>1\nSWAP>3\n.\nSWAP>1", "X\n.\nC>0"]
)
def test_distant_gates_are_rebuilt_from_neighbours(text):
    circuit = Circuit.parse(text)
    pieces = list(writer.on_neighbours(*circuit.schedule))
    assert all(abs(wire - each.targets[0]) <= 1 for each in pieces for wire in each.wires)
    assert Operator(writer.circuit_of(circuit.wires, pieces).to_qiskit()) == Operator(
        circuit.to_qiskit()
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("H\n" * 5, "has 5 wires"),
        ("H T " * 13, "has 26 gates"),
        ("H M H", "a measurement midway"),
        ("H H", "changes nothing"),
        ("C>3\nC>3\nC>3\nX", "3 controls"),
    ],
)
def test_a_circuit_that_makes_no_puzzle_is_refused(run, tmp_path, text, cause):
    (tmp_path / "a.txt").write_text(text)
    status, out, error = run("make-puzzle", "a.txt")
    assert (status, out) == (1, "")
    assert error.startswith("error: a.txt: ")
    assert cause in error
