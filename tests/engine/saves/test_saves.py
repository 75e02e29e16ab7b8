"""Settings and scores, on a bad day and in real processes."""

import os
import shutil
import sqlite3
import subprocess
import sys
import textwrap
import time
from contextlib import closing

import pytest

from engine import notices
from engine.ecs.replay import Replay
from engine.saves.replays import RECENT_ROUNDS, keep_replay, read_replay
from engine.saves.scores import best_replay_path, best_scores, record_score, scores_path
from engine.saves.settings import Settings, change_setting, load_settings, settings, settings_path
from tests.support.desktop import ROOT

POSIX = pytest.mark.skipif(os.name != "posix", reason="It needs resource limits")
PRELUDE = """
import os, sys
from engine.ecs.replay import Replay
from engine.saves.scores import *
from engine.saves.settings import *
def score(level, points):
    replay = Replay(game="g", level=level, seed=0, steps=0, score=points, commands=())
    return record_score(level, replay)
"""


def replay(points):
    return Replay(game="g", level="a", seed=0, steps=0, score=points, commands=())


def spawn(code, *args):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(code), *args]
    return subprocess.Popen(
        command, cwd=ROOT, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def write_settings(text):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text(text)


def test_a_change_keeps_the_files_comments_and_spelling():
    write_settings("# mine\nVolume = 0.2  # quiet\n")
    change_setting("volume", 0.4)
    change_setting("measure", ("Q", "PAD_A"), ("keys", "picoputt"))
    assert settings_path().read_text().startswith("# mine\nVolume = 0.4  # quiet\n")
    load_settings()
    assert settings() == Settings(volume=0.4, keys={"picoputt": {"measure": ("Q", "PAD_A")}})


def test_one_wrong_value_is_reported_and_spoils_nothing_else():
    write_settings("volume = 7\nmusik = 0\nfullscreen = true\n")
    load_settings()
    assert settings() == Settings(fullscreen=True)
    assert "settings.toml:1: volume" in notices.unread[0]
    assert "Did you mean 'music'" in notices.unread[1]


def test_only_a_better_score_replaces_the_best():
    assert [record_score("a", replay(points), lowest=True) for points in (4, 5, 4, 2.5)] == [
        True,
        False,
        False,
        True,
    ]
    assert best_scores("g") == {"a": 2.5}
    assert read_replay(best_replay_path("g", "a")).score == 2.5
    assert best_replay_path("g", "x:y") != best_replay_path("g", "x/y")


def test_damaged_files_are_set_aside_with_a_message(home):
    write_settings("volume = = 3")
    scores_path().write_bytes(b"not a database" * 100)
    load_settings()
    assert record_score("a", replay(1))
    assert (home / "settings-damaged.toml").read_text() == "volume = = 3"
    assert (home / "scores-damaged.sqlite").read_bytes() == b"not a database" * 100
    assert ["damaged" in text for text in notices.unread] == [True, True]
    assert (settings(), best_scores("g")) == (Settings(), {"a": 1})


def test_files_from_a_newer_release_are_left_untouched():
    write_settings("format = 2\nvolume = 0.1\n")
    with closing(sqlite3.connect(scores_path())) as db:
        db.execute("PRAGMA user_version = 2")
    before = [path.read_bytes() for path in (settings_path(), scores_path())]
    load_settings()
    change_setting("music", 0.0)
    assert not record_score("a", replay(1))
    assert [path.read_bytes() for path in (settings_path(), scores_path())] == before
    assert settings() == Settings(music=0.0)
    assert all("Update the game" in text for text in notices.unread)


def test_saves_of_format_1_open_whole(home):
    shutil.copytree(ROOT / "tests/fixtures/format-1/home", home)
    load_settings()
    assert settings() == Settings(
        1, 0.3, 0.1, True, "red-green", True, "low", "numpy", "ideal", 100, 17,
        {"quantris": {"drop": ("ENTER", "PAD_B")}}, {"magnets": True},
    )  # fmt: skip
    assert best_scores("picoputt") == {"classic": 3.5}
    assert best_scores("quantris") == {"marathon": 1200, "puzzle/flip": 10}
    assert not notices.unread


def test_old_rounds_make_way_for_new_ones(home):
    folder = home / "replays/g/recent"
    folder.mkdir(parents=True)
    for number in range(RECENT_ROUNDS):
        (folder / f"20000101-{number:06}-a.json").touch()
    (folder / "kept by hand.json").touch()
    keep_replay(replay(1), worth_it=True)
    assert len(list(folder.iterdir())) == RECENT_ROUNDS + 1
    assert not (folder / "20000101-000000-a.json").exists()


@pytest.mark.parametrize("delay", [0, 0.013, 0.031, 0.057])
def test_being_killed_while_saving_loses_nothing_saved(delay):
    code = """
        for n in range(10, 1000):
            change_setting("repeat_delay", n)
            score("a", n)
            print(n, flush=True)
    """
    with spawn(code) as game:
        first = game.stdout.readline()
        time.sleep(delay)
        game.kill()
        saved = int((first + game.stdout.read()).split()[-1])
    load_settings()
    kept = (
        settings().repeat_delay,
        best_scores("g")["a"],
        read_replay(best_replay_path("g", "a")).score,
    )
    assert set(kept) <= {saved, saved + 1}
    assert not notices.unread


def test_two_games_at_once_lose_nothing():
    code = """
        load_settings()
        print(flush=True)
        for n in range(25):
            change_setting(f"{sys.argv[1]}{n}", True, ("mods",))
            score(f"{sys.argv[1]}{n}", n)
    """
    games = [spawn(code, name) for name in "ab"]
    assert [game.communicate()[1] for game in games] == ["", ""]
    load_settings()
    assert len(settings().mods) == len(best_scores("g")) == 50


@POSIX
@pytest.mark.parametrize(
    "trouble",
    [
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))",
        # Root may write anywhere, so it gives up being root.
        "os.chdir(data_folder()); os.chmod('.', 0o555); os.environ['QUANTUM_GAMES_HOME'] = '.'\n"
        "if os.getuid() == 0: os.setuid(65534)",
    ],
    ids=["full", "read-only"],
)
def test_a_disk_that_cannot_be_written_loses_nothing(home, trouble):
    change_setting("volume", 0.2)
    record_score("a", replay(1))
    # The first change imports all that is needed, while that is still allowed.
    code = f"change_setting('volume', 0.2)\n{trouble}\nchange_setting('volume', 0.9)\n"
    output, errors = spawn(code + "print(score('a', 2), settings().volume)").communicate()
    home.chmod(0o755)
    assert output == "False 0.9\n", errors
    assert "lasts until you quit" in errors
    assert "not saved" in errors
    load_settings()
    assert (settings().volume, best_scores("g")) == (0.2, {"a": 1})
    assert not list(home.rglob("*.tmp"))
