"""The bag, the judge, the file and the search, on small puzzles."""

import itertools
from datetime import date

import numpy as np
import pytest

from engine import CommandError, FileError
from engine.ecs import Action, Registry, confirm
from engine.saves.replays import read_replay
from games.quantris import Circuit, Game, plugin, puzzles
from games.quantris.model.behaviour import Behaviour
from games.quantris.model.kets import read_ket, spell_ket
from games.quantris.model.lookahead import shortest as search
from games.quantris.model.lookahead.solver import SearchLimitError
from games.quantris.model.slow_work import finish
from games.quantris.puzzles import load_puzzle, puzzle_name
from games.quantris.session import open_replay
from games.quantris.tools.check import check_puzzle
from games.quantris.view.readout import explain_phases
from tests.support.desktop import ROOT
from tests.support.manual import examples

(MOVE,) = examples("quantris-forge.md", "toml")
FIXTURES = ROOT / "tests/fixtures/format-2"


@pytest.fixture
def write(tmp_path):
    def write(text):
        (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return path

    return write


def load(name):
    return load_puzzle(name, plugin.registry())


def press(game, actions):
    for action in actions.split():
        game.press(action)
    return game


def test_next_goes_round_the_kinds_and_a_used_piece_is_gone(write):
    with Game(puzzle=write(MOVE)) as game:
        assert press(game, "next next next drop").circuit == Circuit.parse("H\n.")
        assert press(game, "next next fall drop").circuit == Circuit.parse("H Cv\n. X")
        assert (game.over, game.objective) == (False, "Moved")
    with Game(puzzle="flip") as lesson, pytest.raises(CommandError, match="no 'next'"):
        lesson.press("next")


@pytest.mark.parametrize(
    ("first", "points"), [("", 300), ("hint", 200), ("drop bot_move undo", 200)]
)
def test_help_rules_out_gold_even_after_undo(first, points):
    with Game(puzzle="not-from-phase") as game:
        press(game, " ".join([first, *load("not-from-phase").solution]))
        assert game.score == points


def test_a_verdict_names_the_phase_that_differs_and_only_if_one_does():
    wanted = Behaviour.like("H, then S", Circuit.parse("H S"))
    verdict = wanted.trials(Circuit.parse("H"))[0].verdict
    assert np.allclose(verdict.density, 0.5)
    assert explain_phases(verdict) == "|1⟩ has phase 0°, not 90°"
    assert np.allclose(wanted.trials(Circuit.parse("H S"))[0].verdict.density[1, 0], 0.5j)
    verdict = wanted.trials(Circuit.parse("Z H S"))[1].verdict
    assert (verdict.passed, explain_phases(verdict)) == (False, "")


def test_no_piece_tucks_under_another(write):
    with Game(puzzle=write(MOVE.replace(".\n.", ". H\n. ."))) as game:
        assert press(game, "down" + " fall" * 9 + " up drop").circuit == Circuit.parse(
            ". H H\n. . ."
        )


def test_undo_gives_back_the_meter_and_then_the_pieces(write):
    with Game(puzzle=write(MOVE)) as game:
        assert press(game, "next next drop").over
        assert not press(game, "undo").over
        press(game, "next drop drop undo undo")
        assert game.circuit.depth == 0
        assert press(game, "next drop clockwise drop drop").score == 300
        assert (press(game, "undo").score, press(game, "drop").score) == (0, 300)


@pytest.mark.parametrize(("par", "score"), [(5, 300), (4, 300), (3, 200), (2, 200), (1, 100)])
def test_medals(write, par, score):
    text = MOVE.replace('"H"', '"H", "H"').replace("par = 2", f"par = {par}")
    with Game(puzzle=write(text)) as game:
        assert press(game, "drop drop drop clockwise drop drop").score == score


@pytest.mark.parametrize(
    ("circuit", "passes", "found"),
    [
        ("Cv X\nX C^", {"amplitudes", "states", "chances"}, "|1⟩"),
        ("Cv X .\nX C^ S", {"states", "chances"}, "i|1⟩"),
        ("Cv\nX", {"states", "chances"}, "right, but other wires differ"),
        ("Cv H Cv\nX . X", set(), "entangled with other wires"),
    ],
)
def test_what_each_judge_counts(write, circuit, passes, found):
    judges = {
        judge: load(write(f'judge = "{judge}"\n{MOVE}')).forge.behaviour
        for judge in ("amplitudes", "states", "chances")
    }
    circuit = Circuit.parse(circuit)
    assert {name for name, each in judges.items() if each.met_by(circuit)} == passes
    assert judges["amplitudes"].trials(circuit)[1].found == found


def test_an_overall_phase_never_counts_but_one_between_inputs_does():
    behaviour = load("hidden-sign").forge.behaviour
    assert behaviour.met_by(Circuit.parse("Cv X Z X Z\nZ . . . ."))
    rows = behaviour.trials(Circuit(2))
    assert [each.verdict.passed for each in rows] == [True, True, True, False]
    assert (rows[3].given, rows[3].wanted, rows[3].found) == ("|11⟩", "−|11⟩", "|11⟩")


@pytest.mark.parametrize(
    ("text", "amplitudes", "spelt"),
    [
        ("10", [0, 1, 0, 0], "|10⟩"),
        ("|00> + |10> − |01⟩ - |11>", [1, 1, -1, -1], "|+−⟩"),
        ("-I|01> + w|10>", [0, 1j**0.5, -1j, 0], "−i|01⟩ + ω|10⟩"),
        ("|00>+|00>+|11>", [2, 0, 0, 1], "2|00⟩ + |11⟩"),
    ],
)
def test_kets(text, amplitudes, spelt):
    np.testing.assert_allclose(
        read_ket(text, 2), amplitudes / np.linalg.norm(amplitudes), atol=1e-12
    )
    assert spell_ket(read_ket(text, 2)) == spelt


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 2", "", ":9: bag: needs `format = 2`"),
        ("par = 2", "", ": par: is missing"),
        ("par = 2", "par = 5", ":10: par: is more pieces"),
        ("par = 2", 'par = 2\nqueue = ["H"]', ":11: queue: cannot go with `bag`"),
        ("par = 2", "par = 2\nclears = true", ":11: clears: cannot be true"),
        ("par = 2", 'par = 2\nacts_as = "X"', ":11: acts_as: has 1 wires, and the board 2"),
        ("par = 2", 'par = 2\nstate = "X"', ":16: test: cannot go with `state`"),
        ("par = 2", 'par = 2\njudge = "state"', ":11: judge: cannot be 'state'. Did you mean"),
        ("bag =", "queue =", ":10: par: needs a `bag`"),
        ('"H"', '"H H"', ":9: bag[1]: a piece in a bag is one gate"),
        ('"H"', '"H\\n."', ":9: bag[1]: a piece in a bag has no gap"),
        ('"H"', '"M"', ":9: bag[1]: a piece in a bag is one gate"),
        ('"H"', '"Cv\\nX\\nC^"', ":9: bag[1]: spans 3 wires"),
        ('"10"', '"100"', ":20: test[2].input: '100' needs 2 of"),
        ('"10"', '"|10> |11>"', ":20: test[2].input: '|10>|11>' is not a state"),
        ('"10"', '"|10> - |10>"', ":20: test[2].input: its terms cancel"),
        ('"1"', '"11"', ":21: test[2].output: '11' needs 1 of"),
        ("meter = 1", "meter = 2", ":12: meter: the meter would reach wire 2"),
        (".\n.", ".\n" * 5 + ".", ":5: board: has 6 wires, and the limit is 5"),
    ],
)
def test_a_broken_file_names_the_place_and_the_cause(write, old, new, message):
    path = write(MOVE.replace(old, new))
    with pytest.raises(FileError) as caught:
        check_puzzle(path, plugin.registry())
    assert f"{path}{message}" in str(caught.value)


@pytest.mark.parametrize("key", ["bag", "par", "format", "output"])
def test_a_misspelt_key_causes_no_false_problems(write, key):
    with pytest.raises(FileError) as caught:
        check_puzzle(write(MOVE.replace(f"{key} =", f"{key}s =", 1)), plugin.registry())
    assert all(key in problem.key for problem in caught.value.problems)


@pytest.mark.parametrize("seed", range(8))
def test_the_search_agrees_with_trying_every_circuit(write, seed):
    moves = {
        "H": ["H\n.", ".\nH"],
        "S": ["S\n.", ".\nS"],
        "Cv\nX": ["Cv\nX", "X\nC^"],
    }
    bag = ["H", "H", "S", "Cv\nX", "Cv\nX"]
    matrix = {each: Circuit.parse(each).operator(0) for ways in moves.values() for each in ways}

    def product(way):
        return np.linalg.multi_dot([np.eye(4), *(matrix[each] for each in way[::-1]), np.eye(4)])

    goal = np.random.default_rng(seed).choice(list(matrix), 5).tolist()
    rows = (" ".join(each.split()[wire] for each in goal) for wire in (0, 1))
    lengths = (
        count
        for count in range(len(bag) + 1)
        for order in set(itertools.permutations(bag, count))
        for way in itertools.product(*map(moves.get, order))
        if abs(np.vdot(product(way), product(goal))) > 4 - 1e-9
    )
    least = next(lengths, None)
    head = (
        MOVE[: MOVE.index("meter = 1")].replace('"H"', '"H", "H", "S"').replace(', "Cv\\nX"]', "]")
    )
    puzzle = load(write(head + 'acts_as = """\n{}\n{}"""'.format(*rows)))
    plan = finish(search.shortest(puzzle.stack, puzzle.forge.bag, puzzle.forge.behaviour))
    assert (None if plan is None else len(plan)) == least
    if plan is not None:
        with Game(puzzle=puzzle.path) as game:
            assert press(game, " ".join(search.written_out(puzzle.stack, puzzle.tiles, plan))).won


def test_the_search_does_not_mistake_giving_up_for_a_proof(monkeypatch):
    monkeypatch.setattr(search, "MAX_CIRCUITS", 20)
    puzzle = load("teleport")
    with pytest.raises(SearchLimitError, match="fewer than 2 pieces"):
        finish(search.shortest(puzzle.stack, puzzle.forge.bag, puzzle.forge.behaviour))


def test_luck_is_the_chance_worked_out_by_hand(write):
    puzzle = load(write(MOVE.replace('"H", "Cv\\nX", ', "")))
    # Of the four ways that two CNOTs can point, one moves the qubit.
    found = search.luck(puzzle.stack, puzzle.forge.bag, puzzle.forge.behaviour, 4000)
    assert found == pytest.approx(1 / 4, abs=0.02)


@pytest.mark.parametrize("day", ["2026-12-25", "2026-12-26"])
def test_a_day_s_puzzle_never_changes_and_is_won_at_par(day):
    puzzle = load(f"daily-{day}")
    assert puzzle.source == (FIXTURES / f"daily-{day}.toml").read_text(encoding="utf-8")
    assert puzzle_name(puzzle, plugin.registry()) == f"daily-{day}"
    with Game(puzzle=f"daily-{day}") as game:
        assert press(game, " ".join(puzzle.solution)).score == 300


def test_daily_is_today_and_a_day_must_exist(monkeypatch):
    monkeypatch.setattr(puzzles, "date", type("date", (), {"today": lambda: date(2026, 12, 26)}))
    assert load("Daily").name == "Daily puzzle, 2026-12-26"
    with pytest.raises(FileError, match="names no day"):
        load("daily-2027-02-30")


def test_a_stored_replay_of_format_2_plays_to_its_medal():
    replay = read_replay(path := FIXTURES / "forge.json")
    assert "a score of 200 and a win" in confirm(
        replay, open_replay(replay, path, plugin.registry())
    )


def test_a_mod_may_have_its_own_hint():
    registry = Registry(game=plugin.setup, mod=lambda mod: mod.action("hint", key="J"))
    assert registry.get(Action, "hint").keys == ("J",)
