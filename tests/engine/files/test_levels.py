from dataclasses import dataclass

import pytest

from engine import FileError
from engine.ecs.registry import Registry
from engine.files.documents import parse_document
from engine.files.levels import MAX_THINGS, Level, in_file_order, salvage_level
from engine.files.validation import MAX_PROBLEMS
from engine.mods.catalogue import find_level


@dataclass
class Header:
    name: str = ""


@dataclass
class Peg:
    size: float = 1

    def __post_init__(self):
        if 90 / self.size < 10:
            raise ValueError("is too big")


def setup(mod):
    mod.kind("peg", Peg, id)
    mod.kind("king", Peg, id, single=True)


def load(text):
    document = parse_document(text, "file")
    header, things, problems = salvage_level(document, Header, Registry(game=setup))
    if problems:
        raise FileError(*in_file_order(problems))
    return Level(document, header, things)


def faults(text):
    with pytest.raises(FileError) as caught:
        load(text)
    return list(map(str, caught.value.problems))


def test_only_an_unknown_table_is_put_down_to_a_missing_mod():
    key, table = faults("nmae = 1\n[[pulsar]]")
    assert "--mod" in table
    assert "--mod" not in key


def test_single_and_double_brackets_both_give_things():
    level = load("[[king]]\nsize = 2\n[peg]")
    assert [(each.kind.name, each.component.size) for each in level.things] == [
        ("peg", 1),
        ("king", 2),
    ]


def test_all_faults_come_in_file_order():
    assert faults('[[pge]]\n[[king]]\n[[king]]\n[[peg]]\nsize = 10\nname = "late"') == [
        "file:1: pge: is not a known key. Did you mean 'peg'? "
        "If a mod adds it, name that with --mod.",
        "file:3: king[2]: a level has only one [king].",
        "file:4: peg[1]: is too big.",
        "file:6: peg[1].name: belongs to the level. Move it above the first [table].",
    ]


def test_a_check_that_crashes_is_a_located_problem():
    assert faults("\n[peg]\nsize = 0")[0].startswith("file:2: peg: cannot be checked. ZeroDivision")


def test_the_number_of_things_is_limited():
    assert "limit is 10,000" in faults("[[peg]]\n" * (MAX_THINGS + 1))[0]


def test_a_flood_of_faults_is_cut_short_and_says_so():
    found = faults("[[peg]]\nsize = 10\n" * 1000)
    assert len(found) == MAX_PROBLEMS + 1
    assert "checking stops here" in found[-1]


def test_a_level_is_found_by_name_or_path(tmp_path):
    (path := tmp_path / "01-first.toml").touch()
    assert find_level("First", tmp_path) == find_level(str(path), tmp_path) == path
    with pytest.raises(FileError, match="Did you mean 'first'"):
        find_level("frist", tmp_path)
