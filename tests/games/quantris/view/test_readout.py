"""What the wires, ties and dials say, against Qiskit and against theory."""

import itertools

import numpy as np
import pytest
from qiskit import qasm2
from qiskit.quantum_info import Pauli, Statevector, partial_trace

from engine.circuit import STANDARD_GATES, Circuit
from engine.circuit.formats.notation import read_grid
from engine.gfx import Box
from engine.gfx.coordinates import pixels_per_unit
from games.quantris.content.objectives import BELL_STATES, GHZ, QUARTER, SIGNS
from games.quantris.model import Board, Stack, State
from games.quantris.tools.bench import full_board
from games.quantris.view.layout import LOW_TRAY, TRAY, Layout
from games.quantris.view.readout import Link, explain_failure, explain_phases, phases, read
from games.quantris.view.trace import trace

PAIR, GROUP = Link.ENTANGLED, Link.SHARED
SPLIT_PAIR = "H Cv . .\n. X Cv X\n. . X C^"


def state_of(text, columns=15):
    wires, grid = read_grid(text, STANDARD_GATES)
    return State(Stack(Board(columns, wires), grid), Circuit(wires, grid).statevector())


def test_every_gap_of_every_wire_shows_what_qiskit_finds_there():
    # Whole pairs of wires go, so that no control loses its target.
    grid = {at: face for at, face in full_board().items() if (at[0] + at[1] // 2) % 3}
    stretches = trace(State(Stack(Board(), grid), Circuit(8, grid).statevector())).stretches
    assert {each.entangled for each in stretches} == {False, True}
    for gap in range(16):
        program = Circuit(8, {at: face for at, face in grid.items() if at[0] < gap}).to_qasm(2)
        gates = qasm2.LEGACY_CUSTOM_INSTRUCTIONS
        theirs = Statevector(qasm2.loads(program, custom_instructions=gates))
        here = [each for each in stretches if each.after < gap <= each.until]
        assert [each.wire for each in here] == list(range(8))
        for each in here:
            alone = partial_trace(theirs, [wire for wire in range(8) if wire != each.wire])
            x, y = (alone.expectation_value(Pauli(axis)).real for axis in "XY")
            assert each.chance == pytest.approx(alone.probabilities()[1], abs=1e-9)
            assert each.coherence == pytest.approx(complex(x, y), abs=1e-9)
            assert each.entangled == (alone.purity().real < 1 - 1e-6)


def test_a_control_gets_a_tie_only_where_it_leaves_its_wires_entangled():
    assert trace(state_of(SPLIT_PAIR)).ties == [(1, (0, 1, PAIR)), (2, (1, 2, GROUP))]
    assert trace(state_of("X Cv\n. X")).ties == []


def test_blocks_beyond_the_edge_are_left_out():
    stretches = trace(state_of("X X X X X", columns=4)).stretches
    assert [(each.until, each.chance) for each in stretches] == [(i, i % 2) for i in range(5)]


@pytest.mark.parametrize(
    ("outcomes", "ties"),
    [
        ("000 101", [(0, 2, PAIR)]),
        ("0000 1010 0101 1111", [(0, 2, PAIR), (1, 3, PAIR)]),
        ("0000 1101", [(0, 1, GROUP), (1, 3, GROUP)]),
        ("100 010 001", [(0, 1, PAIR), (0, 2, PAIR), (1, 2, PAIR)]),
        ("00 01 10 11", []),
    ],
)
def test_ties_join_wires_however_far_apart(outcomes, ties):
    terms = outcomes.split()
    vector = np.zeros(2 ** len(terms[0]), complex)
    vector[[int(term[::-1], 2) for term in terms]] = len(terms) ** -0.5
    assert sorted(read(vector, None).ties) == ties


@pytest.mark.parametrize(
    ("board", "objective", "fault"),
    [
        ("H", SIGNS[1], "|1⟩ has phase 0°, not 180°"),
        ("H T", QUARTER, "|1⟩ has phase 45°, not 90°"),
        # Ψ⁺ with S on the top wire is |01⟩ + i|10⟩.
        ("H Cv S\nX X .", BELL_STATES[3], "|10⟩ has phase 90°, not 180°"),
        ("H Cv\n. X", SIGNS[0], "entanglement with other wires blurs the phase"),
        ("X", SIGNS[0], ""),
        # Y leaves an overall phase, which nothing can tell.
        ("H Y", SIGNS[1], ""),
    ],
)
def test_the_phase_that_differs_is_named(board, objective, fault):
    verdict = objective.judge(state_of(board).vector, 0)
    assert explain_phases(verdict) == fault
    assert verdict.passed or fault in explain_failure(verdict)
    if verdict.passed:
        wanted, found = zip(*phases(objective, verdict).values(), strict=True)
        assert found == pytest.approx(wanted)


def test_a_failure_says_which_bit_is_first():
    verdict = GHZ.judge(state_of(".\nX\n.\n.").vector, 1)
    assert explain_failure(verdict).endswith("100 at 100%. Bits have wire 1 first.")


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (2560, 1440), (2560, 600), (800, 1440)])
def test_any_board_fits_any_window(size):
    window = Box(0, 0, *(side / pixels_per_unit(size) for side in size))
    bands = ((0, LOW_TRAY), (66, TRAY))
    for columns, wires, (brief, tray) in itertools.product((4, 15), range(1, 17), bands):
        layout = Layout(window, Board(columns, wires), brief, tray)
        assert layout.brief.bottom + 20 < layout.board.y < layout.board.bottom < layout.panels.y
        assert 40 < layout.board.x < layout.then.right < window.right
        assert layout.cell > max(2 * layout.radius, 16)
