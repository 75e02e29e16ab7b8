"""Every example in the manual runs."""

import re

import pytest

from engine import FileError
from games.quantris import Game, plugin
from games.quantris.puzzles import load_puzzle
from tests.support.desktop import ROOT


def examples(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("page", ["circuits.md", "quantris-python.md"])
def test_python_examples(page):
    found = examples(page, "python")
    assert found
    for example in found:
        exec(example, {})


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
