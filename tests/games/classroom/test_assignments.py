import io
import os
import zipfile

import pytest

from engine import FileError
from engine.mods.archives import install
from engine.mods.manifests import mods_folder, read_mod
from engine.mods.packs import read_pack
from engine.platform.offscreen.host import Offscreen
from engine.saves.hand_ins import best_attempt
from engine.saves.replays import keep_replay
from engine.ui import App
from games.classroom import opening
from games.launcher import Launcher
from games.new_mod import new_pack
from games.picoputt.model.components import Options
from tests.support.desktop import ROOT


def zipped(folder, top="first-week/", slash="/", more=()):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path in folder.rglob("*.toml"):
            name = top + path.relative_to(folder).as_posix()
            archive.writestr(name.replace("/", slash), path.read_bytes())
        for name, data in more:
            archive.writestr(name, data)
    return content.getvalue()


def names(folder):
    return [task.short for task in read_pack(folder).tasks]


def test_numbers_order_the_tasks_across_both_games(tmp_path):
    new_pack(pack := tmp_path / "week-2")
    (pack / "levels" / "01-ridge.toml").rename(pack / "levels" / "10-ridge.toml")
    (pack / "levels" / "extra.toml").touch()
    assert names(pack) == ["pair", "swap", "ridge", "extra"]
    (pack / "levels" / "swap.toml").touch()
    with pytest.raises(FileError, match="same name as the level"):
        read_pack(pack)


def test_a_mod_with_code_must_name_its_game(course):
    (course.pack / "mod.py").touch()
    with pytest.raises(FileError, match="game: is missing, and a mod with code needs it"):
        read_mod(course.pack)


@pytest.mark.parametrize(("top", "slash"), [("", "/"), ("./", "/"), ("My pack/x/", "\\")])
def test_a_zip_from_any_system_installs_only_the_packs_data(course, home, top, slash):
    clutter = ["__MACOSX/mod.toml", f"{top}levels/._a.toml", f"{top}../../out.toml", f"{top}a.exe"]
    folder = install("p.zip", zipped(course.pack, top, slash, [(it, b"") for it in clutter]))
    assert names(folder) == ["ridge", "pair", "swap"]
    assert sum(path.is_file() for path in home.rglob("*")) == 4


def test_a_new_edition_sets_the_old_one_aside(course, home):
    first = install("p.zip", zipped(course.pack))
    assert install("again.zip", zipped(course.pack)) == first
    assert not (home / "replaced-mods").exists()
    (course.pack / "puzzles" / "02-pair.toml").unlink()
    assert names(install("p.zip", zipped(course.pack))) == ["ridge", "swap"]
    assert names(home / "replaced-mods" / "first-week-earlier") == ["ridge", "pair", "swap"]


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [("mod.py", 0, "holds code"), ("b/mod.toml", 0, "2 mod.toml"), ("a.png", 10**8, "limit")],
)
def test_a_zip_that_is_more_than_a_pack_is_refused(course, name, size, cause):
    with pytest.raises(FileError, match=cause):
        install("p.zip", zipped(course.pack, "", more=[(name, bytes(size))]))
    with pytest.raises(FileError, match=r"is not a \.zip"):
        install("p.zip", zipped(course.pack)[:300])
    assert not mods_folder().exists()


def test_the_best_attempt_is_the_lowest_fair_win_and_recalls_earlier_help(course, home):
    task = read_pack(course.pack).tasks[0]
    rounds = [
        course.ridge("hint", -0.1),
        course.ridge(0.6, options=Options(practice=True)),
        course.ridge(0.2, 0.2, 0.2),
        course.ridge(0.3, 0.3),
        course.ridge(-0.1),
    ]
    assert best_attempt(task) is None
    chosen = []
    for number, replay in enumerate(rounds):
        before = set(home.rglob("*.json"))
        keep_replay(replay, worth_it=True)
        [new] = set(home.rglob("*.json")) - before
        os.utime(new, (number, number))
        chosen.append(best_attempt(task))
    assert [rounds.index(each.replay) for each in chosen] == [0, 1, 2, 3, 3]
    assert [each.earlier_help for each in chosen] == [(), *[("hint",)] * 4]


def test_a_student_goes_from_a_zip_to_a_graded_hand_in(course, home):
    def press(*keys):
        for key in keys:
            app.key_down(key)
            app.key_up(key)
            for _ in range(15):
                app.frame(0.1)

    (app := App(Offscreen())).push(Launcher())
    assert opening.open_archive(app, "Week 1.ZIP", zipped(course.pack))
    press("DOWN", "ENTER", "SPACE", "SPACE", "SPACE", "P", "I")
    app.type("  Ada   Lovelace ")
    press("ENTER")
    app.quit()
    course.folder = home / "exports"
    assert course.results() == {("Ada Lovelace", "pair"): ("yes", "", "")}


def test_a_hand_in_of_format_1_is_still_graded(course):
    course.folder = ROOT / "tests" / "fixtures" / "hand-in-1"
    assert course.results() == {
        ("Example", "ridge"): ("yes", "1", ""),
        ("Example", "pair"): ("yes", "", ""),
    }
