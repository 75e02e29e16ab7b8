import shutil
import zipfile
from dataclasses import replace

import pytest

from engine import FileError
from engine.ecs.replay import Cue
from engine.saves.replays import read_replay
from games.classroom.grade_report import as_text
from games.picoputt.model.components import Options
from games.quantris import Game
from tests.support.desktop import run_module


def test_each_student_gets_a_row_for_each_task_in_the_packs_order(course):
    course.hand_in("Zoë", course.swap(), course.ridge(0.6))
    course.hand_in("Ada", course.puzzle("pair", "drop drop drop"), course.ridge(-0.1, "measure"))
    columns = ("student", "task", "won", "score", "par", "flags")
    assert [tuple(map(row.get, columns)) for row in course.grade()] == [
        ("Ada", "ridge", "no", "1.5", "2", ""),
        ("Ada", "pair", "yes", "", "", ""),
        ("Ada", "swap", "", "", "3", "missing"),
        ("Zoë", "ridge", "yes", "1", "2", ""),
        ("Zoë", "pair", "", "", "", "missing"),
        ("Zoë", "swap", "yes", "3", "3", ""),
    ]


def test_an_edited_level_is_flagged_and_played_on_the_teachers(course, tmp_path):
    copy = shutil.copytree(course.pack, tmp_path / "copy")
    file = copy / "levels" / "01-ridge.toml"
    text = file.read_text("utf-8")
    file.write_text(text.replace("at = [122, 48.5]", "at = [42, 48.5]"), "utf-8")
    course.hand_in("Ada", eased := course.ridge(pack=copy))
    course.hand_in("Bo", eased, source=text, seed=2)
    file.write_text("# Mine.\n" + text.replace("The ridge", "My ridge"), "utf-8")
    course.hand_in("Cy", course.ridge(0.6, pack=copy))
    assert eased.won
    assert course.results() == {
        ("Ada", "ridge"): ("no", "0", "edited level, wrong claim"),
        ("Bo", "ridge"): ("no", "0", "wrong claim"),
        ("Cy", "ridge"): ("yes", "1", ""),
    }


def test_help_and_easier_rules_are_flagged(course):
    course.hand_in("Ada", course.ridge(-0.5, "undo", 0.6, options=Options(practice=True)))
    course.hand_in("Bo", course.ridge("hint", 0.61))
    course.hand_in("Cy", course.ridge(0.62, options=Options(measurement="ideal")))
    course.hand_in("Di", course.swap(pause=0))
    course.hand_in("Ed", course.ridge(0.63), mods={"wind": "1"})
    path = course.hand_in("Flo", course.swap(seed=2))
    course.edit(path, lambda data: data["attempts"][0].update(earlier_help=["hint", "bot_move"]))
    flags = {student: found[2] for (student, _), found in course.results().items()}
    assert flags == {
        "Ada": "practice",
        "Bo": "hints",
        "Cy": "other rules",
        "Di": "bot",
        "Ed": "mods",
        "Flo": "hints, bot",
    }


def test_practice_cannot_be_hidden(course):
    undone = course.ridge(-0.5, "undo", 0.6, options=Options(practice=True))
    course.hand_in("Ada", undone, options={})
    [(_, score, flags)] = course.results().values()
    assert (undone.score, score, flags) == (1, "2", "wrong claim")


def test_the_stored_solution_is_known(course):
    solution = course.ridge(0.6)
    (course.pack / "levels" / "01-ridge.json").write_text(solution.to_json())
    course.hand_in("Ada", solution, seed=9)
    assert course.results() == {("Ada", "ridge"): ("yes", "1", "bot")}


def test_an_outcome_moved_into_the_hole_is_flagged(course):
    honest = course.ridge("measure")
    course.hand_in("Ada", honest)
    forged = replace(honest, seed=2, outcomes={"measurement": ((122.5, 48.5, 0, 0),)}, won=True)
    course.hand_in("Bo", forged, commands=(Cue(20, "measure"),))
    results = course.results()
    assert results["Ada", "ridge"] == ("no", "0.5", "")
    assert results["Bo", "ridge"] == ("yes", "0.5", "forged outcome")


def test_copies_are_flagged_and_the_same_answer_is_not(course):
    putt = course.ridge(0.6)
    later = tuple(replace(cue, step=cue.step + 5) for cue in putt.commands)
    course.hand_in("Ada", putt, course.swap(pause=20, seed=1))
    course.hand_in("Bo", putt, seed=77, commands=later, steps=putt.steps + 5)
    course.hand_in("Cy", course.ridge(0.601), course.swap(pause=23, seed=2))
    course.hand_in("Di", course.swap(pause=31, seed=1))
    flagged = {key for key, (*_, flags) in course.results().items() if "identical" in flags}
    assert flagged == {("Ada", "ridge"), ("Bo", "ridge"), ("Ada", "swap"), ("Di", "swap")}


def test_a_broken_file_gets_its_own_row_and_stops_nothing(course):
    swap = course.swap()
    whole = course.hand_in("Ada", swap).read_bytes()
    junk = {
        "cut.json": whole[:200],
        "empty.json": b"",
        "essay.docx": b"PK\3\4\xff",
        "l.json": b"[]",
    }
    junk["new.json"] = whole.replace(b'"format": 1', b'"format": 9', 1)
    for name, content in (junk | {".DS_Store": b"\0", "Thumbs.db": b"\0"}).items():
        (course.folder / name).write_bytes(content)
    path = course.hand_in("Bo", course.puzzle("pair", "drop drop drop"), swap)
    course.edit(path, lambda data: data["attempts"][1]["replay"].pop("seed"))
    course.hand_in("Cy", swap, commands=(Cue(0, "explode"),))
    course.hand_in("Di", swap, steps=20_000_000, seed=5, commands=())
    course.hand_in("Ed", swap, level="second-week:other", source="")
    rows = [row for row in course.grade() if row["flags"] != "missing"]
    assert [row["file"] for row in rows if not row["student"]] == sorted(junk)
    assert [(row["student"], row["won"], row["flags"]) for row in rows if row["student"]] == [
        ("Ada", "yes", ""),
        ("Bo", "", "broken file"),
        ("Bo", "yes", ""),
        ("Cy", "", "not graded"),
        ("Di", "", "not graded"),
        ("Ed", "", "other task"),
    ]
    assert all(row["notes"] for row in rows if row["flags"])


def test_nothing_in_the_folder_is_loaded(course, tmp_path):
    mod = course.folder / "wind"
    mod.mkdir()
    (mod / "mod.toml").write_text('id = "wind"\nversion = "1"\napi = 1\ngame = "quantris"')
    (mod / "mod.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    course.hand_in("Ada", course.swap(), mods={str(mod): "1", "wind": "1"})
    assert course.results()["Ada", "swap"] == ("yes", "3", "mods")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_hand_in_saved_again_by_an_editor_is_the_same(course, encoding):
    path = course.hand_in("Zoë", course.swap(), file="Zoë_123_assignsubmission/work.txt")
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    assert course.results() == {("Zoë", "swap"): ("yes", "3", "")}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@x", "007", "1/2", "TRUE", "May 5", "\t=1"])
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name).startswith("'")


def test_names_stay_text(course, capsys):
    names = ["=HYPERLINK(1)", 'Li, "Bo"', "a;=1+1", "李雷", "O'Neil", "\x1b[2J"]
    for index, name in enumerate(names):
        course.hand_in(name, course.swap(seed=index, pause=9 + index), file=f"{index}.json")
    assert {student for student, _ in course.results()} == {
        *("'=HYPERLINK(1)", 'Li, "Bo"', "a;'=1+1", "李雷", "O'Neil", "'\\x1b[2J")
    }
    assert "\x1b" not in capsys.readouterr().out


def test_a_replay_from_python_is_graded_under_its_folders_name(course):
    with Game(puzzle=course.pack / "puzzles" / "02-pair.toml") as game:
        for _ in range(3):
            game.press("drop")
        game.save_replay(course.folder / "Ada" / "answer.json")
    assert course.results() == {("Ada", "pair"): ("yes", "", "bot")}


def test_results_in_the_folder_are_not_taken_for_hand_ins(course, tmp_path):
    course.hand_in("Ada", swap := course.swap())
    course.out, watch = course.folder / "grades.csv", course.folder / "watch"
    with zipfile.ZipFile(zipped := tmp_path / "pack.zip", "w") as archive:
        for path in course.pack.rglob("*.toml"):
            archive.write(path, path.relative_to(tmp_path))
    assert course.grade(replays=watch) == course.grade(zipped, watch)
    assert read_replay(watch / "Ada-swap.json") == swap


def test_a_fault_of_the_teachers_is_named_before_any_grading(course):
    with pytest.raises(FileError, match="holds no files"):
        course.grade()
    course.hand_in("Ada", course.swap())
    manifest = course.pack / "mod.toml"
    manifest.write_text('game = "picoputt"\n' + manifest.read_text("utf-8"), "utf-8")
    with pytest.raises(FileError, match=r"keeps quantris from opening 02-pair\.toml"):
        course.grade()


def test_the_command_spreads_a_class_over_processes(course):
    for index in range(16):
        course.hand_in(f"Student {chr(65 + index)}", course.swap(seed=index, pause=5 + index))
    result = run_module("games", "grade", course.pack, course.folder, "--csv", course.out)
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("won, 3 on par 3\n") == 16
    assert course.out.read_text("utf-8-sig").count(",swap,yes,3,3,,,") == 16


def test_an_answer_turned_round_is_flagged(course):
    file = course.pack / "levels" / "01-ridge.toml"
    file.write_text(file.read_text("utf-8") + "[[detector]]\nrect = [0, 0, 50, 97]\n", "utf-8")
    honest = course.ridge("detect", 0.6)
    [(answer,)] = honest.outcomes["detectors"]
    course.hand_in("Ada", honest)
    course.hand_in("Bo", honest, outcomes={"detectors": ((1 - answer,),)})
    forged = {key[0] for key, (*_, flags) in course.results().items() if "forged" in flags}
    assert forged == {"Bo"}
