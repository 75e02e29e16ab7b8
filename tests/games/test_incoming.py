from contextlib import closing

import pytest

from engine import notices
from engine.files.folders import ASSETS
from engine.platform.offscreen.host import Offscreen
from engine.saves.settings import change_setting
from engine.ui import App, Scene
from games.files_page import FilesPage
from games.incoming import OPENERS

PUZZLE = (ASSETS / "puzzles/01-flip.toml").read_bytes()


@pytest.fixture
def app():
    change_setting("backend", "numpy")
    with closing(App(Offscreen())) as app:
        app.openers += OPENERS
        app.push(Scene())
        yield app


def test_a_typed_path_opens_a_puzzle_which_is_kept_once_and_can_be_exported(app, home, tmp_path):
    (path := tmp_path / "My puzzle (1).TOML").write_bytes(PUZZLE)
    for _ in range(2):
        app.host.ask_for_file(app)
        app.paste(f'"{path}"')
        app.key_down("ENTER")
        app.key_up("ENTER")
        assert type(app.top).__name__ == "PuzzleScreen"
    assert [each.name for each in (home / "puzzles").iterdir()] == ["My-puzzle-1.toml"]
    app.push(page := FilesPage())
    for _ in range(2):
        page.choose(2)
        app.top.on_action("X")
    exports = {each.name: each.read_bytes() for each in (home / "exports").iterdir()}
    assert exports == {"My-puzzle-1.toml": PUZZLE, "My-puzzle-1-2.toml": PUZZLE}


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("../../a.toml", b"ball.at = 3", "a.toml: ball.at"),
        ("a.toml", b"queue = [", "a.toml:1"),
        ("a.toml", b"", "a.toml"),
        ("a.json", b"{}", "a.json"),
        ("a.png", b"GIF89a", "is not a PNG"),
        ("a.zip", b"PK", "is not a .zip"),
        ("mod.py", b"print()", "is not a kind of file"),
    ],
)
def test_a_bad_file_gets_a_notice_and_leaves_nothing(app, home, name, content, said):
    app.receive(name, content)
    assert len(app.scenes) == 1
    assert said in notices.unread[0] and "/" not in notices.unread[0].partition(":")[0]
    assert {path.stem for path in home.rglob("*.*")} == {"settings"}


def test_a_recent_round_is_listed_by_its_name_with_its_time_apart(home):
    (folder := home / "replays/picoputt/recent").mkdir(parents=True)
    (folder / "20260102-030405-fair-shares.json").touch()
    row = FilesPage().rows()[-1]
    assert (row.label, row.value) == ("fair-shares", "Played 2026-01-02 03:04")
