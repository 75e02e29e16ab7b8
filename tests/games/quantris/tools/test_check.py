import json
import tomllib

import jsonschema
import pytest
from hypothesis import given

from engine import FileError
from engine.files.folders import ASSETS
from games.quantris.plugin import registry
from games.quantris.tools.check import check_puzzle, puzzle_schema
from tests.support.desktop import run_module
from tests.support.mutation import mutated

PUZZLES = [path for each in ("puzzles", "forge") for path in sorted((ASSETS / each).glob("*.toml"))]
SCHEMA = ASSETS / "schemas" / "quantris-puzzle.json"
FAULTY = '''\
name = "Mine"
hnit = "Think."
board = """
. W
. .
"""
queue = ["H", "Q"]
objective = "phy"
clears = 3
'''


def problems(path):
    with pytest.raises(FileError) as caught:
        check_puzzle(path, registry())
    return caught.value.problems


def test_faulty_keys_do_not_hide_faulty_circuits(tmp_path):
    (path := tmp_path / "mine.toml").write_text(FAULTY)
    found = problems(path)
    keys = [(2, "hnit"), (4, "board"), (7, "queue[2]"), (8, "objective"), (9, "clears")]
    assert [(problem.line, problem.key) for problem in found] == keys
    assert {problem.file for problem in found} == {str(path)}
    assert "Did you mean 'hint'?" in found[0].cause
    assert "Did you mean 'phi'?" in found[3].cause


def test_a_misspelt_key_causes_no_false_problems(tmp_path):
    board = ". " * 9 + "X"
    text = f'name = "A"\nboard = "{board}\\n{board}"\ncolums = 12\nqueue = []\nobjective = "mine"\n'
    (path := tmp_path / "mine.toml").write_text(text + 'stat = "H"')
    assert [problem.key for problem in problems(path)] == ["colums", "stat"]


@pytest.mark.parametrize(
    ("piece", "moves", "cause"),
    [("Z", '"drop", "drop"', "loses at move 2"), ("X", '"drop"', "ends before the meter")],
)
def test_a_solution_is_played(tmp_path, piece, moves, cause):
    text = 'name = "A"\nboard = "."\nqueue = ["{}"]\nobjective = "1"\nsolution = [{}]'
    (path := tmp_path / "mine.toml").write_text(text.format(piece, moves))
    [problem] = problems(path)
    assert (problem.line, problem.key) == (5, "solution") and cause in problem.cause
    path.write_text(text.format("X", '"drop", "drop"'))
    assert check_puzzle(path, registry()) == "A, 1 wire, 1 piece"


def test_the_command_checks_every_file_and_fails_if_one_is_faulty(tmp_path):
    (bad := tmp_path / "bad one.toml").write_text(FAULTY)
    notepad = tmp_path / "from Notepad é.toml"
    text = PUZZLES[0].read_text(encoding="utf-8").replace("queue", "Queue")
    notepad.write_text(text, encoding="utf-16", newline="\r\n")
    done = run_module("games.quantris", "check", "--json", bad, notepad, *PUZZLES)
    first, *others = json.loads(done.stdout)
    assert (done.returncode, first["ok"], len(first["problems"])) == (1, False, 5)
    assert [each["ok"] for each in others] == [True] * (len(PUZZLES) + 1)


@given(text=mutated(PUZZLES))
def test_a_mutated_puzzle_loads_or_gets_a_located_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "mutated-puzzle.toml"
    path.write_text(text, encoding="utf-8")
    try:
        said = check_puzzle(path, registry())
    except FileError as error:
        said = str(error)
        assert all(each.file == str(path) and (each.line or each.key) for each in error.problems)
    assert "\x1b" not in said


def test_the_shipped_schema_is_current_and_fits_the_puzzles():
    assert SCHEMA.read_text() == puzzle_schema(), "Write it again with `check --schema`"
    valid = jsonschema.Draft7Validator(json.loads(puzzle_schema())).is_valid
    assert all(valid(tomllib.loads(path.read_text(encoding="utf-8"))) for path in PUZZLES)
    assert not valid(tomllib.loads(FAULTY))
