"""Whatever a program passes, it gets a result or one of the errors that the manual names."""

import math
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from engine import CommandError, EngineError
from engine.platform.offscreen.host import Offscreen
from games.new_mod import new_mod
from games.picoputt.api import Round
from games.picoputt.tools.commands import line
from games.quantris import Game

JUNK = [None, 5, -1, 1e308, math.nan, math.inf, b"x", "", "a\0b", [], [None], {}, object(), 1j]
JUNK += [np.array([1, 2]), np.float64("inf")]


def sweep(call):
    for junk in JUNK:
        with suppress(EngineError):
            getattr(call(junk), "close", int)()


@pytest.mark.parametrize("name", ["level", "backend", "seed", "measurement", "practice", "mods"])
def test_opening_a_round(level, name):
    sound = {"level": level("size = [20, 20]\nball.at = [9, 9]"), "backend": "numpy"}
    sweep(lambda junk: Round(**sound | {name: junk}))
    with pytest.raises(EngineError):
        Round(**sound | {name: object()})


@pytest.mark.parametrize("name", ["mode", "seed", "puzzle", "mods"])
def test_opening_a_game(name):
    sweep(lambda junk: Game(**{name: junk}))
    with pytest.raises(CommandError):
        Game(**{name: object()})


def test_playing(level, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with (
        Round(level("size = [20, 20]\nball.at = [9, 9]"), "numpy") as golf,
        Game("sandbox") as blocks,
    ):
        for call in (golf.advance, golf.export, golf.press, blocks.advance, blocks.press):
            sweep(call)
        sweep(lambda junk: golf.putt(junk, junk, junk))
        sweep(lambda junk: blocks.press("gate", name=junk))
        for call, junk in ((golf.advance, 1e308), (golf.export, None), (blocks.advance, 1e308)):
            with pytest.raises(CommandError):
                call(junk)
        assert (golf.turn, golf.score) == (5, 0)


@pytest.mark.parametrize("words", ["--mod demo list", "list --mod demo", "--mo=demo --no list"])
def test_an_options_value_is_never_taken_for_the_command(tmp_path, monkeypatch, capsys, words):
    monkeypatch.chdir(tmp_path)
    new_mod(Path("demo"), "picoputt")
    monkeypatch.setattr(sys, "argv", ["picoputt", *words.split()])
    assert line.run(Offscreen()) == 0
    assert "\ndemo:let-go" in capsys.readouterr().out


def test_check_takes_a_whole_mod_and_fails_if_it_does_not_load(tmp_path, monkeypatch, capsys):
    new_mod(folder := tmp_path / "demo", "picoputt")
    monkeypatch.setattr(sys, "argv", ["picoputt", "check", "--mod", str(folder)])
    assert line.run(Offscreen()) == 0
    assert "demo:let-go: ok" in capsys.readouterr().out
    (folder / "mod.py").write_text("1 / 0")
    assert line.run(Offscreen()) == 1
