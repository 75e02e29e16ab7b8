import numpy as np
import pytest

from engine.circuit import STANDARD_GATES
from games.quantris.content.objectives import GHZ
from games.quantris.content.shapes import TETROMINOES
from games.quantris.model.components import Deal, State
from games.quantris.model.events import Cleared, Landed, Measured
from games.quantris.model.lookahead.advice import advise, look
from games.quantris.model.lookahead.beam import search
from games.quantris.model.pieces import Placement, random_tile
from games.quantris.model.slow_work import finish
from games.quantris.model.stack import Board, Stack
from games.quantris.tools import bench, bot
from games.quantris.view.board import BoardView
from games.quantris.view.readout import Link, explain_cell, explain_failure, forecast, percent, read
from tests.games.quantris.setups import arrange, arrange_meter, overhear, plain


def test_the_bot_meets_nine_in_ten_bell_objectives():
    record = bench.bot_record(games=12)
    assert record["phi_and_psi_dealt"] >= 25
    assert record["percent_met"] >= 90


def test_the_bot_sees_only_the_preview(classic):
    with classic.active():
        sight = look(classic)
    assert sight.coming == tuple(classic.resource(Deal).queue[:3])
    # With the world closed, there is nothing else to look at.
    classic.close()
    assert sight.stack.route(sight.tile, sight.where, finish(advise(sight)))


def test_the_search_s_shortcut_gives_the_true_state():
    random = np.random.default_rng(3)
    tiles = [random_tile(shape, STANDARD_GATES, random) for shape in TETROMINOES * 2]
    plans = finish(search(Stack(Board(), {}), tiles, GHZ, 30))
    assert any(plan.points for plan in plans)
    for plan in plans:
        np.testing.assert_allclose(plan.state, plan.stack.circuit.statevector(), atol=1e-12)


def test_the_bot_tucks_a_meter_when_only_that_passes(classic):
    board = "\n".join([". . X", *["X . ."] * 7])
    arrange_meter(classic, board, "0")
    finish(bot.play(classic, 1))
    assert not classic.score.over


def test_the_forecast_is_what_then_happens(classic):
    table, ahead = BoardView(classic), None
    landed, cleared, measured = (overhear(classic, kind) for kind in (Landed, Cleared, Measured))
    checked = 0
    for _ in bot.play(classic, 3):
        if len(landed) > checked:
            checked += 1
            if ahead.verdict:
                assert ahead.verdict.passed == measured[-1].verdict.passed
            else:
                actual = read(classic.resource(State).vector, None)
                np.testing.assert_allclose(ahead.readout.blochs, actual.blochs, atol=1e-12)
        ahead = table.forecast
    assert (checked, len(measured)) == (33, 3)
    assert cleared


def test_the_forecast_warns_of_an_overflow(classic):
    tile = plain(classic, "O")
    arrange(classic, [(13, 3)], tile)
    assert forecast(classic.resource(State), tile, Placement(14, 3, 0), None, None).overflows


@pytest.mark.parametrize(
    ("board", "ties", "met"),
    [
        ("H\nH\nX", [], []),
        (". .\nH Cv\n. X", [(1, 2, Link.ENTANGLED)], [1]),
        ("H Cv\nH Z\n. .", [(0, 1, Link.ENTANGLED)], []),
        ("H Cv .\n. X Cv\n. . X", [(0, 1, Link.SHARED), (1, 2, Link.SHARED)], [0, 1]),
    ],
)
def test_ties_and_ticks(classic, board, ties, met):
    arrange_meter(classic, board, "phi")
    readout = BoardView(classic).readout
    assert (readout.ties, readout.met) == (ties, met)


@pytest.mark.parametrize(
    ("objective", "words"),
    [
        ("psi", "It wanted 01 at 50%, 10 at 50%. On wires 0–1 it found 00 at 50%, 11 at 50%."),
        ("phi-", "wires 0–1 the chances were right, but |11⟩ has phase 0°, not 180°: fidelity 0%."),
    ],
)
def test_a_failure_says_what_was_wanted_and_what_was_there(classic, objective, words):
    arrange_meter(classic, "H Cv\n. X", objective, Placement(14, 0, 0))
    measured = overhear(classic, Measured)
    classic.press("drop")
    assert explain_failure(measured[0].verdict).endswith(f"{words} Bits have wire 0 first.")


def test_sentences_on_gates(classic):
    arrange_meter(classic, "H X\n. A^", "0")
    grid = classic.resource(State).stack.grid
    assert explain_cell(grid, (1, 0))[0] == "X, only if wire 1 is 0"
    assert "X above" in explain_cell(grid, (1, 1))[1]
    assert "superposition" in explain_cell(grid, (0, 0))[1]


def test_only_a_sure_outcome_reads_0_or_100_percent():
    assert [percent(p) for p in (1e-9, 0.002, 0.998, 1)] == ["0%", "1%", "99%", "100%"]
