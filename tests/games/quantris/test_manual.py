"""The manual's example puzzle plays, and its example error is the real one."""

import pytest

from engine import FileError
from games.quantris import Game, plugin
from games.quantris.puzzles import load_puzzle
from tests.support.manual import examples


def test_the_example_puzzle_and_its_error(tmp_path, monkeypatch):
    (text,), (error,) = (examples("quantris-puzzles.md", kind) for kind in ("toml", "text"))
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "pair.toml").write_text(text, encoding="utf-8")
    with Game(puzzle=path) as game:
        for action in load_puzzle(path, plugin.registry()).solution:
            game.press(action)
        assert game.won
    path.write_text(text.replace("\nH\n", "\nQ\n"), encoding="utf-8")
    with pytest.raises(FileError) as caught:
        Game(puzzle="pair.toml")
    assert f"error: {caught.value}\n" == error
