import os
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import FileError
from engine.files.documents import parse_document
from engine.files.folders import ASSETS
from games.picoputt.levels import load_level
from games.picoputt.view.editor import geometry
from games.picoputt.view.editor.draft import Draft
from games.picoputt.view.editor.level_text import Source, plan_of
from tests.support.mutation import mutated

LEVELS = sorted((ASSETS / "levels").glob("*.toml"))
TEXT = '''\
#:schema level.json
Name = "Mine"   # the title
hint = """
[[wall]]
# not a comment"""

[Ball]
AT = [70, 128]  # the tee

# The first wall.
[[wall]]
rect = [152, 0, 156, 94]  # low

[[well]]
at = [300, 50]

# The second wall.
[[wall]]
rect = [152, 160, 156, 257]
'''


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "my level.toml").write_text(TEXT, newline="\r\n")
    return path


def rewritten(text, kinds, change):
    source = Source(parse_document(text, ""), kinds)
    return source.write(change(source.plan))


def test_saving_changes_only_what_was_edited(edit, path):
    hand = edit(path)
    hand.drag((70, 128), (100, 60))
    hand.place("hill", (200, 200))
    hand.key("ESCAPE")
    hand.fill("par", "3")
    hand.key("CTRL+S")
    expected = TEXT.replace("[70, 128]", "[100, 60]").replace('t"""\n', 't"""\npar = 3\n')
    expected += "\n[[hill]]\nat = [200, 200]\n"
    assert path.read_bytes() == expected.replace("\n", "\r\n").encode()
    assert not hand.draft.unsaved


def test_comments_outlive_a_removed_key_and_a_deleted_neighbour(kinds):
    def change(plan):
        wall = plan.sketches[1].changed({"rect": None, "circle": [1, 2, 3]})
        return plan.with_sketches([wall]).without([3])

    text = rewritten(TEXT, kinds, change)
    assert "[[wall]]\ncircle = [1, 2, 3]\n# low\n\n# The second wall.\n[[wall]]" in text
    assert "well" not in text


@pytest.mark.parametrize(
    "text",
    [
        "# a\nwall = [{rect = [0, 0, 4, 4]}] # b\nball.at = [9, 9]\n",
        "# a\n[wall] # b\nrect = [0, 0, 4, 4]\n[ball]\nat = [9, 9]",
        "# a\n[[wall]]\nrect = [\n0, 0, # b\n4, 4]\n[ball]\nat = [9, 9]\n[wall.odd]\nx = nan",
    ],
)
def test_any_layout_can_be_edited(kinds, text):
    def change(plan):
        wall = geometry.moved(plan.sketches[1], (1, 1))
        return plan.with_sketches([wall, replace(wall, id=9)]).with_header({"par": 2})

    data = parse_document(written := rewritten(text, kinds, change), "").data
    assert [wall["rect"] for wall in data["wall"]] == [[1, 1, 5, 5]] * 2
    assert (data["par"], data["ball"]) == (2, {"at": [9, 9]})
    assert "# a" in written and "# b" in written


@settings(max_examples=60)
@given(text=mutated(LEVELS), pick=st.integers(0, 99))
def test_a_mutated_level_is_saved_with_all_that_it_held(kinds, text, pick):
    try:
        source = Source(parse_document(text, ""), kinds)
    except FileError as error:
        assert error.problems[0].line
        return
    plan = source.plan.without([pick % len(source.plan.sketches)]).with_header({"par": 9})
    plan = plan.with_sketches(geometry.moved(sketch, (1, 0)) for sketch in plan.sketches.values())
    read = plan_of(parse_document(written := source.write(plan), ""), kinds)
    tables = [
        [dict(sorted(p.table.items())) for p in each.sketches.values()] for each in (read, plan)
    ]
    assert repr(tables[0]) == repr(tables[1])
    assert read.header.keys() == plan.header.keys()
    assert all(line.rstrip() in written for line in text.split("\n") if line.startswith("# "))


def test_a_faulty_level_opens_so_that_it_can_be_mended(edit, path, kinds):
    path.write_text(TEXT.replace("at = [300, 50]", "at = [300, 50]\nraduis = 9") + "[[wal]]\n")
    hand = edit(path)
    assert [problem.key for problem in hand.problems] == ["raduis", "wal"]
    for key in ("raduis", "wal"):
        hand.editor.run("problem")
        hand.look()
        hand.fill(key, "")
    hand.key("CTRL+S")
    assert path.read_text() == TEXT


def test_a_bundled_level_is_saved_as_a_copy(edit, own_levels, kinds):
    original = LEVELS[0].read_bytes()
    for name in (LEVELS[0], LEVELS[0].stem.lstrip("0123456789-")):
        hand = edit(name)
        hand.key("CTRL+S")
        hand.type("../Été: 1")
        hand.key("ENTER")
    assert sorted(path.name for path in own_levels.iterdir()) == ["été-1-2.toml", "été-1.toml"]
    assert load_level(own_levels / "été-1.toml", kinds).header.name == "../Été: 1"
    assert LEVELS[0].read_bytes() == original


def test_a_missing_file_is_made_but_a_misspelt_name_is_not(edit, tmp_path, kinds):
    edit(tmp_path / "new.toml").key("CTRL+S")
    assert len(load_level(tmp_path / "new.toml", kinds).things) == 2
    with pytest.raises(FileError, match="Did you mean 'classic'"):
        Draft.open("clasic", kinds)


@pytest.mark.parametrize(
    ("answer", "stays", "saved"),
    [("Keep editing", True, False), ("Discard the changes", False, False), ("Save", False, True)],
)
def test_closing_with_unsaved_work_asks_first(edit, path, answer, stays, saved):
    hand = edit(path)
    hand.place("hill", (200, 200))
    hand.key("T")
    hand.app.ask_to_quit()
    hand.look()
    hand.choose(answer)
    assert (bool(hand.app.scenes), "hill" in path.read_text()) == (stays, saved)
    assert list(path.parent.glob("*.toml")) == [path]


def test_work_is_rescued_if_the_program_ends_without_asking(edit, path):
    hand = edit(path)
    hand.place("hill", (200, 200))
    hand.app.quit()
    assert path.read_text() == TEXT
    assert "hill" in path.with_stem("rescued-mine").read_text()


def test_a_failed_save_loses_nothing(edit, path, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    hand, before = edit(path), path.read_bytes()
    hand.place("hill", (200, 200))
    monkeypatch.setattr(os, "fsync", full)
    hand.key("CTRL+N")
    hand.choose("Save")
    assert "No space left" in hand.app.top.text
    assert hand.draft.unsaved
    assert path.read_bytes() == before


def test_a_file_changed_by_another_program_is_not_replaced_unasked(edit, path):
    hand = edit(path)
    hand.place("hill", (200, 200))
    path.write_text("# theirs")
    hand.key("CTRL+S")
    hand.choose("Save mine as a copy")
    assert path.read_text() == "# theirs"
    assert "hill" in path.with_stem("my level-2").read_text()


def test_a_read_only_level_is_left_alone_and_a_copy_is_offered(hand, own_levels):
    (path := own_levels / "plain.toml").chmod(0o444)
    before = path.read_bytes()
    hand.editor.editing.set_par(7)
    hand.editor.run("save")
    assert "read-only" in hand.app.top.text
    hand.app.key_down("C")
    assert path.read_bytes() == before
    assert "par = 7" in (own_levels / "plain-2.toml").read_text()


def test_work_is_rescued_among_ones_own_levels_if_its_folder_has_gone(edit, own_levels, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    hand = edit(folder / "new.toml")
    hand.editor.editing.set_par(7)
    folder.rmdir()
    folder.touch()
    hand.app.quit()
    assert "par = 7" in (own_levels / "rescued.toml").read_text()
