import itertools

import pytest

from engine import FileError
from engine.mods.catalogue import bundled
from games.quantris import Circuit, Game, plugin
from games.quantris.model.lookahead import solver
from games.quantris.model.slow_work import finish
from games.quantris.puzzles import PUZZLE_FOLDER, load_puzzle

NAMES = list(bundled(PUZZLE_FOLDER))
SAMPLE = '''format = 1
name = "Sample"
board = """
H . H
. . .
"""
queue = ["Z"]
objective = "1"
meter = 0
'''


def load(name):
    return load_puzzle(name, plugin.registry())


def solved_by(name, actions):
    with Game(puzzle=name) as game:
        for action in actions:
            game.press(action)
        assert game.over
        return game.won


def solution_of(puzzle):
    placements = finish(solver.solve(puzzle.stack, puzzle.tiles, puzzle.objective))
    return placements and list(
        itertools.chain(*solver.routes(puzzle.stack, puzzle.tiles, placements))
    )


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "my puzzle.toml").write_bytes(text.encode(encoding))
        return path

    return write


def test_the_course_is_long_enough():
    assert len(NAMES) >= 24


@pytest.mark.parametrize("name", NAMES)
def test_a_puzzle_is_explained_solvable_and_not_trivial(name):
    puzzle = load(name)
    assert all([puzzle.task, puzzle.hint, puzzle.explanation])
    assert solved_by(name, puzzle.solution)
    assert solved_by(name, solution_of(puzzle))
    assert not solved_by(name, ["drop"] * len(puzzle.tiles))


def test_there_is_no_clock():
    with Game(puzzle="flip") as game:
        game.advance(seconds=20)
        assert game.circuit.depth == 0


def test_undo_takes_back_moves_a_clear_and_a_failure():
    with Game(puzzle="surgery") as game:
        start = game.circuit
        for wrong in (["drop", "drop"], ["down", "drop"], ["fall", "fall"], []):
            for action in [*wrong, "undo"]:
                game.press(action)
            assert (game.circuit, game.over, game.score) == (start, False, 0)
        for action in load("surgery").solution:
            game.press(action)
        assert game.won


def test_the_solver_proves_that_there_is_no_solution(write):
    assert solution_of(load(write(SAMPLE)))
    assert solution_of(load(write(SAMPLE.replace("H . H", "H H .")))) is None


def test_the_solver_does_not_mistake_giving_up_for_a_proof(write, monkeypatch):
    monkeypatch.setattr(solver, "MAX_POSITIONS", 2)
    with pytest.raises(solver.SearchLimitError):
        solution_of(load(write(SAMPLE.replace("H . H", "H H ."))))


@pytest.mark.parametrize(
    "piece",
    ["X Cv\n. Y\n. Z", ". X\nH Cv\n. Z", ". X\nH C^\n. Z", "H Z H", "Cv X\nX .", "X\nH\nA^"],
)
def test_a_piece_enters_as_it_is_written(write, piece):
    empty = "\n".join("." for _ in piece.split("\n"))
    text = SAMPLE.replace("H . H\n. . .", empty).replace('"Z"', f'"""\n{piece}"""')
    with Game(puzzle=write(text)) as game:
        game.press("drop")
        assert game.circuit == Circuit.parse(piece)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SAMPLE.replace("\n", "\r\n"), "utf-16"),
        (SAMPLE, "utf-8-sig"),
        (SAMPLE.replace("queue", "Queue").replace("H . H", "  h\t.  h"), "utf-8"),
        (SAMPLE.replace('"1"', "1").replace("meter = 0", "meter = 0.0"), "utf-8"),
    ],
)
def test_files_as_people_type_them(write, text, encoding):
    assert solved_by(write(text, encoding), load("tuck").solution)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("H . H", "H Q H", ":4: board: column 3: 'Q' is not a gate"),
        (". . .", ". Cv .", ":5: board: column 3: Cv needs a gate directly below"),
        ('["Z"]', '["Z", "K"]', ":7: queue[2]: column 16: 'K' is not a gate"),
        ('["Z"]', '["Z\\nK"]', ":7: queue[1]: line 2, column 1: 'K' is not a gate"),
        ('["Z"]', '["Z\\nZ\\nZ"]', ":7: queue[1]: spans 3 wires"),
        ('["Z"]', '["."]', ":7: queue[1]: a piece needs at least one gate"),
        ('["Z"]', '["Cv Cv\\nX X"]', ":7: queue[1]: a piece has at most one control"),
        ('["Z"]', '["Z . Z"]', ":7: queue[1]: a piece's blocks must touch"),
        ('["Z"]', '"Z"', ":7: queue: should be a list"),
        ('"1"', '"fhi"', ":8: objective: 'fhi' is neither"),
        ('"1"', '"ghz"', ":8: objective: the meter would reach wire 2"),
        ('"1"', "10", ":8: objective: should be text in quotes"),
        ("meter = 0", "meter = 2", ":9: meter: the meter would reach wire 2"),
        ("meter = 0", "metre = 0", ":9: metre: is not a known key. Did you mean 'meter'?"),
        ("meter = 0", 'solution = ["dorp"]', ":9: solution[1]: 'dorp' is not a move"),
        ("meter = 0", 'state = "H K"', ":9: state: column 12: 'K' is not a gate"),
        ("H . H\n. . .", "H . . . . . . . H", ":3: board: is longer than 8 columns"),
        ('. . .\n"""', 'X . .\n"""\nclears = true', ":3: board: has a full column"),
        ("format = 1", "format = 3", ":1: format: is 3"),
        ('queue = ["Z"]\n', "", ": queue: is missing"),
        ("H . H\n. . .", "Cv\nX\nC^", ":4: board: column 1: two controls"),
        ("meter = 0", 'solution = ["next"]', ":9: solution[1]: 'next' is not a move"),
        ('name = "Sample"\n', "", ": name: is missing"),
        ('"Sample"', "Sample", ":2: is not valid TOML"),
    ],
)
def test_a_broken_file_names_the_file_the_place_and_the_cause(write, old, new, message):
    path = write(SAMPLE.replace(old, new))
    with pytest.raises(FileError) as caught:
        load(path)
    assert f"{path}{message}" in str(caught.value)


def test_every_fault_is_reported_at_once(write):
    with pytest.raises(FileError) as caught:
        load(write(SAMPLE.replace("H . H", "Q . H").replace('"Z"', '"K"').replace('"1"', '"?"')))
    assert [problem.line for problem in caught.value.problems] == [4, 7, 8]
