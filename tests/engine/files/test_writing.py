import ast
import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import FileError
from engine.files.writing import (
    NameTakenError,
    ReadOnlyError,
    safe_name,
    unused,
    write_atomically,
    write_dated,
)
from games.picoputt import Round
from tests.support.desktop import ROOT

WRITERS = {
    *("write_text", "write_bytes", "touch", "unlink", "rename", "rmdir", "rmtree", "tofile"),
    *("copyfile", "copy2", "copytree", "save", "savez", "savez_compressed", "savetxt", "dump"),
    "FileHandler",
}
# By file, the calls that write to memory, or to no file of the user's.
HARMLESS = {
    "engine/audio/sounds.py": {"open"},
    "engine/platform/offscreen/camera.py": {"save"},
    "engine/platform/offscreen/reel.py": {"save"},
    "games/picoputt/lab/film.py": {"save"},
    "games/picoputt/lab/pictures.py": {"save"},
    "games/picoputt/tools/export.py": {"savez_compressed"},
    # Functions of our own that merely have such a name.
    "games/picoputt/tools/judge/command.py": {"save"},
    "games/picoputt/tools/solve/command.py": {"save"},
    "games/picoputt/view/editor/draft.py": {"rename"},
    "games/quantris/view/sandbox/filing.py": {"save"},
    # It fills the cache, in a folder that appears whole or not at all.
    "engine/platform/web/build/downloads.py": {"write_bytes", "unlink", "rename"},
    # It deletes only what an earlier build listed as its own.
    "engine/platform/web/build/site.py": {"unlink", "rmdir"},
    # It deletes the copy that it has just made of a file that does not load.
    "games/incoming.py": {"unlink"},
    # It deletes the recent rounds that it has proved to be its own.
    "engine/saves/replays.py": {"unlink"},
}


def writes(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    owner = ast.unparse(getattr(call.func, "value", call.func))
    given = [*call.args, *(each.value for each in call.keywords)]
    modes = [str(each.value) for each in given if isinstance(each, ast.Constant)]
    if name == "open" and any(set(mode) <= set("rwaxbt+") and mode.strip("rbt") for mode in modes):
        return name
    if owner == "shutil" and name in ("copy", "move"):
        return name
    if owner == "os" and name in ("replace", "remove", "truncate"):
        return name
    return name if name in WRITERS else None


def test_only_one_function_writes_files():
    found = {
        (path.relative_to(ROOT).as_posix(), name)
        for package in ("engine", "games")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and (name := writes(node))
    }
    others = {file for file, name in found if name not in HARMLESS.get(file, ())}
    assert others == {"engine/files/writing.py"}


def failing(monkeypatch, name, code, calls):
    """Make some of the calls to a function of `os` fail, counting from 0."""
    real, count = getattr(os, name), iter(range(1000))

    def fake(*args):
        if next(count) in calls:
            raise OSError(code, os.strerror(code))
        return real(*args)

    monkeypatch.setattr(os, name, fake)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("links", [True, False])
def test_a_new_file_takes_only_a_free_name(tmp_path, monkeypatch, links):
    failing(monkeypatch, "link", errno.EPERM, () if links else range(1000))
    write_atomically(tmp_path / "Pond.toml", b"mine", replace=False)
    for name in ("Pond.toml", "pond.TOML"):
        with pytest.raises(NameTakenError):
            write_atomically(tmp_path / name, b"other", replace=False)
    assert contents(tmp_path) == {"Pond.toml": b"mine"}
    assert unused(tmp_path / "pond.toml").name == "pond-2.toml"


def test_writers_in_the_same_second_all_get_a_file(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: write_dated(tmp_path, "a", {".bin": bytes([n])}), range(40)))
    assert sorted(contents(tmp_path).values()) == [bytes([n]) for n in range(40)]


def test_a_read_only_file_and_a_folder_are_refused(tmp_path):
    (path := tmp_path / "a").write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(ReadOnlyError, match="another name"):
        write_atomically(path, b"new")
    with pytest.raises(FileError, match="folder"):
        write_atomically(tmp_path, b"new")
    assert contents(tmp_path) == {"a": b"old"}


def test_a_virus_scanner_is_waited_for(tmp_path, monkeypatch):
    failing(monkeypatch, "replace", errno.EACCES, (0, 1))
    write_atomically(tmp_path / "a", b"new")
    assert contents(tmp_path) == {"a": b"new"}


def test_no_name_is_one_of_the_devices_of_windows(tmp_path):
    names = [safe_name(text) for text in ("aux", "CON.", "com1", "lpt²", "console", "a\udce9\x1bb")]
    assert names == ["aux_", "CON_", "com1_", "lpt²_", "console", "a-b"]
    assert unused(tmp_path / "Nul.toml").name == "Nul_.toml"


@pytest.mark.parametrize(("name", "call"), [("a.npz", 0), ("a.csv", 0), ("a.csv", 1)])
def test_an_export_on_a_full_disk_leaves_the_earlier_one(tmp_path, monkeypatch, level, name, call):
    with Round(level("size = [24, 24]\nball = {at = [12, 12], sigma = 3}"), "numpy") as game:
        game.export(path := tmp_path / "out" / name)
        before = contents(path.parent)
        game.advance(10)
        failing(monkeypatch, "fsync", errno.ENOSPC, [call])
        with pytest.raises(FileError, match="No space"):
            game.export(path)
    assert contents(path.parent) == before
