import io
import zipfile

import pytest

from engine import FileError
from engine.ecs import Replay
from engine.files.writing import write_atomically
from engine.saves.progress import export_progress, import_progress, read_progress
from engine.saves.scores import best_scores, record_score
from engine.saves.settings import change_setting

MARK = {"quantum-games-progress.json": '{"format": 1}'}


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def score(game, **levels):
    for level, points in levels.items():
        replay = Replay(game=game, level=level, seed=1, steps=1, score=points, commands=())
        record_score(level, replay, lowest=game == "golf")


def everything(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_an_import_keeps_the_better_scores_and_both_files_and_adds_nothing_twice(
    home, tmp_path, monkeypatch
):
    score("golf", a=2, b=5, c=1)
    score("blocks", a=10, b=50)
    change_setting("volume", 0.1)
    write_atomically(home / "levels/étang.toml", b"theirs")
    files = read_progress("p.zip", export_progress())

    monkeypatch.setenv("QUANTUM_GAMES_HOME", str(other := tmp_path / "other"))
    score("golf", a=3, b=4)
    score("blocks", a=20, b=40)
    write_atomically(other / "levels/étang.toml", b"mine")
    assert import_progress(files, ["golf"]).endswith("New best scores: 3. Other new files: 1.")
    assert best_scores("golf") == {"a": 2, "b": 4, "c": 1}
    assert best_scores("blocks") == {"a": 20, "b": 50}
    assert everything(other / "levels") == {"étang.toml": b"mine", "étang-2.toml": b"theirs"}
    assert not (other / "settings.toml").exists()
    before = everything(other)
    assert import_progress(files, ["golf"]).endswith("New best scores: 0. Other new files: 0.")
    assert everything(other) == before


def test_only_data_comes_out_and_only_into_its_own_folders():
    refused = [
        "../up.toml", "/root.toml", "levels/../../up.toml", "levels/..\\up.toml", "C:/drive.toml",
        "Settings.toml", "mods/a/mod.py", "mods/a/mod.toml", "levels/run.py", "levels/.hid.toml",
    ]  # fmt: skip
    content = zipped(MARK | dict.fromkeys([*refused, "levels/a.toml"], "x"))
    assert list(read_progress("p.zip", content)) == ["levels/a.toml"]


def test_progress_that_was_unzipped_and_zipped_again_is_the_same():
    files = MARK | {"levels/a.toml": "x"}
    again = {f"progress/{name}": it for name, it in files.items()} | {"__MACOSX/._a.toml": ""}
    assert read_progress("p.zip", zipped(again)) == {"levels/a.toml": b"x"}


def test_another_zip_is_left_for_others():
    assert read_progress("pack.zip", zipped({"mod.toml": ""})) is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(MARK)[:-30], "not a .zip"),
        (zipped(dict.fromkeys(MARK, '{"format": 2}')), "format"),
        (zipped(dict.fromkeys(MARK, "[1]")), "not a .zip"),
        (zipped(MARK | {f"levels/{n}.toml": "" for n in range(5000)}), "more than 5,000 files"),
    ],
    ids=["cut short", "newer", "odd mark", "too many"],
)
def test_a_bad_archive_is_refused_by_name(content, cause):
    with pytest.raises(FileError, match=f"p.zip.*{cause}"):
        read_progress("p.zip", content)
