"""What a replay carries with it, what `replay --check` says of it, and how that is printed."""

import io
import os
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from engine import FileError
from engine.ecs.replay import Cue, record
from engine.platform.offscreen.host import Offscreen
from engine.saves.replays import keep_replay, read_replay
from engine.saves.scores import best_scores, record_score
from engine.tools.progress import progress
from games.picoputt import session as picoputt
from games.picoputt.levels import load_level
from games.picoputt.model.components import Options
from games.picoputt.plugin import registry
from games.picoputt.tools import check as picoputt_check
from games.picoputt.tools.commands import line
from games.quantris import plugin
from games.quantris import session as quantris
from games.quantris.puzzles import load_puzzle
from games.quantris.tools import check as quantris_check
from tests.support.desktop import ROOT

POND = 'size = [40, 30]\nball = {at = [10, 15], sigma = 3}\n[[picture]]\nfile = "./Ink.png"\n'


def ink(folder, column):
    pixels = np.full((30, 40), 255, "u1")
    pixels[:, column] = 0
    Image.fromarray(pixels).save(folder / "Ink.png")


def played(name):
    level = load_level(name, registry())
    with picoputt.open_world(level, registry(), "numpy", 1, Options(), name) as world:
        world.press("measure")
        return record(world)


def checked(replay):
    world = picoputt.open_replay(replay, ROOT / "r.json", registry(), "numpy")
    return picoputt_check.check_replay(replay, world)


@pytest.fixture
def pond(home):
    (folder := home / "levels").mkdir(parents=True)
    (folder / "pond.toml").write_text(POND)
    ink(folder, 30)
    return played("mine:pond")


def test_a_replay_of_format_2_has_its_picture_with_it():
    replay = read_replay(file := ROOT / "tests/fixtures/format-2/picoputt.json")
    with picoputt.open_replay(replay, file, registry(), "numpy") as world:
        free = picoputt.wave_of(world).terrain.landscape.free
    assert np.flatnonzero(~free[15, 5:35]).tolist() == [25]
    assert "a score of 1" in checked(replay)


def test_a_replay_keeps_the_picture_that_it_was_played_on(pond, home):
    assert (pond.format, checked(pond)) == (2, "The replay is confirmed: a score of 0.5.")
    assert "confirmed" in checked(replace(pond, format=1, pictures={}))
    with pytest.raises(FileError, match="holds no picture"):
        checked(replace(pond, pictures={}))
    ink(home / "levels", 35)
    assert "differs from ours in: Ink.png." in checked(pond)


def test_pictures_past_the_limit_stay_outside(pond, monkeypatch, capsys):
    monkeypatch.setattr("engine.ecs.replay.MAX_PICTURE_BYTES", 10)
    assert played("mine:pond") == replace(pond, format=1, pictures={})
    assert "at most 10 bytes of pictures" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"source": POND.replace("[10, 15]", "[11, 15]")}, "differs from ours in: ball."),
        ({"level": "Classic"}, "level 'classic' differs from ours"),
        ({"options": {"practice": True}}, "a practice round"),
        ({"options": {"measurement": "ideal"}}, "the 'ideal' measurement rule"),
        ({"outcomes": {"measurement": ((20.5, 15.5, 0, 0),)}}, "seed does not give 1 of"),
        ({"mods": {"wind": "1"}}, "mods that hold code: wind"),
    ],
)
def test_a_round_that_is_not_comparable_is_not_confirmed(pond, change, said):
    verdict = checked(replace(pond, **change))
    assert said in verdict and "confirmed" not in verdict


def test_words_and_layout_make_no_difference_and_a_strange_level_is_named(pond):
    assert "confirmed" in checked(replace(pond, source=f'# New\nhint = "Go."\n{POND}'))
    assert "on a level of its own, 'classic.toml'" in checked(replace(pond, level="classic.toml"))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({}, "is confirmed: a score of 0."),
        ({"level": "ghz"}, "puzzle 'ghz' differs from ours in: board"),
        ({"level": "classic"}, "named 'classic', but was played in the puzzle mode"),
        ({"level": "classic", "source": "", "options": {"mode": "marathon"}}, "the marathon mode"),
        ({"level": "sandbox", "source": "", "options": {}}, "in the sandbox"),
    ],
)
def test_quantris_says_the_same(change, said):
    with quantris.open_world("puzzle", 1, load_puzzle("flip", plugin.registry())) as world:
        replay = replace(record(world), **change)
    world = quantris.open_replay(replay, ROOT / "r.json", plugin.registry())
    assert said in quantris_check.check_replay(replay, world)


@pytest.mark.parametrize(("name", "said"), [("easy", "is confirmed"), ("hard", "It is named")])
def test_a_versus_replay_may_be_named_after_its_own_opponent(name, said):
    with quantris.open_world("versus", 1) as world:
        world.press("opponent", name="easy")
        replay = replace(record(world), level=f"versus/{name}")
    world = quantris.open_replay(replay, ROOT / "r.json", plugin.registry())
    assert said in quantris_check.check_replay(replay, world)


@pytest.mark.parametrize("change", [{"steps": 200}, {"commands": (Cue(0, "meters"),) * 20}])
def test_a_long_check_shows_its_progress_in_plain_lines(pond, monkeypatch, capsys, change):
    monkeypatch.setattr("engine.tools.progress._SECONDS_A_LINE", 0)
    checked(replace(pond, **change, score=0.5 * ("steps" in change)))
    lines = capsys.readouterr().err.removesuffix("\n").split("\n")
    assert all(each.startswith("Checking: ") and each.isprintable() for each in lines)
    assert len(set(lines)) >= 10 and "100%" in lines[-1]


def test_only_a_terminal_gets_a_bar(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := io.StringIO())
    terminal.isatty = lambda: True
    assert list(progress("Counting", range(3))) == [0, 1, 2]
    assert "\rCounting:   0%|" in terminal.getvalue()
    sources = (path for each in ("engine", "games") for path in (ROOT / each).rglob("*.py"))
    assert [path.name for path in sources if b"tqdm(" in path.read_bytes()] == ["progress.py"]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names")
def test_a_files_name_stays_text(pond, home, monkeypatch, capsys):
    path = home / "levels" / os.fsdecode(b"a\x1b[2J\xe9\nb.toml")
    path.write_text(POND)
    name = r"mine:a\x1b[2j\udce9\nb"
    for args in (["list"], ["check", str(path)], ["list", str(path)], ["replay", str(path)]):
        monkeypatch.setattr(sys, "argv", ["picoputt", *args])
        line.run(Offscreen())
    said = "".join(capsys.readouterr())
    assert name in said and said.replace("\n", "").isprintable()
    assert record_score(name, played(name)) and best_scores("picoputt") == {name: 0.5}
    with picoputt.open_world(load_level(path, registry()), registry(), "numpy", 1, Options()) as it:
        keep_replay(record(it), worth_it=True)
    assert "confirmed" in checked(read_replay(next(home.glob("replays/*/recent/*"))))
