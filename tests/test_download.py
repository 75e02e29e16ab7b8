"""The parts of `python -m download` that need no PyInstaller."""

import re
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from download import contents, start
from download.__main__ import main, pack
from download.licences import libraries, licences
from tests.support.api import PUBLIC
from tests.support.desktop import ROOT
from tests.test_architecture import SOURCE


def test_licences_are_those_of_the_modules_that_went_in():
    used = libraries(["PIL.Image", "tqdm.std", "json", "engine.wave"])
    assert used == {"pillow", "tqdm"}
    text = licences(used).decode()
    for title in (f"pillow {version('pillow')}: LICENSE", f"tqdm {version('tqdm')}: LICENCE"):
        assert f"==== {title} ====" in text
    for words in ("PYTHON SOFTWARE FOUNDATION", "Open Font License", "Secret Labs"):
        assert words in text


def test_a_library_with_no_licence_is_refused(tmp_path, monkeypatch):
    (info := tmp_path / "bare-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bare\nVersion: 1.0\n")
    (info / "RECORD").write_text("bare-1.0.dist-info/METADATA,,\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(LookupError, match=r"bare 1\.0 has no licence"):
        licences(["bare"])


def test_a_download_has_what_a_mod_may_import_and_what_loads_by_name():
    modules = set(contents.modules())
    assert modules >= {*PUBLIC, "esper", "statistics", "games.quantris.__main__"}
    assert modules >= {"pyglet.window.cocoa", "pyglet.window.win32", "glcontext"}
    assert not modules & {"tkinter", "games.site", "engine.platform.web.host"}


def test_nothing_that_goes_in_imports_what_is_left_out():
    left_out = "|".join(map(re.escape, contents.LEFT_OUT))
    importing = re.compile(rf"^ *(?:import|from) ({left_out})\b", re.MULTILINE)
    ours = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in SOURCE}
    kept = [path for name, path in ours.items() if not re.match(rf"({left_out})\b", name)]
    assert len(kept) > 200
    assert [path for path in kept if importing.search(path.read_text("utf-8"))] == []


def test_the_program_starts_workers_and_commands_as_python_does(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [])
    start.run(["-B", "-S", "-I", "-c", "import sys; print(sys.argv)", "--multiprocessing-fork"])
    assert capsys.readouterr().out == "['-c', '--multiprocessing-fork']\n"
    with pytest.raises(SystemExit, match="0"):
        start.run(["-m", "games.quantris", "-h"])
    assert "Usage: python -m games.quantris" in capsys.readouterr().out


def test_a_failure_after_a_double_click_is_shown_in_a_file(monkeypatch):
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(click, "launch", (shown := []).append)
    with pytest.raises(SystemExit):
        start.run_unseen(["-c", "print('fine'); raise SystemExit(0)"])
    assert shown == []
    with pytest.raises(SystemExit):
        start.run_unseen(["-c", "import sys; print('no ψ', file=sys.stderr); sys.exit(1)"])
    assert Path(*shown).read_text("utf-8") == "no ψ\n"


def test_the_archive_unpacks_to_one_folder_and_an_old_folder_is_kept(tmp_path):
    (folder := tmp_path / start.CONSOLE).mkdir()
    (folder / "mine.toml").write_text("par = 2")
    refusal = CliRunner().invoke(main, [str(tmp_path)])
    assert refusal.exit_code == 1
    assert "exists already" in refusal.output
    shutil.unpack_archive(pack(folder), tmp_path / "again")
    assert (tmp_path / "again" / start.CONSOLE / "mine.toml").read_text() == "par = 2"
