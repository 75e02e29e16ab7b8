"""Settings and scores, on a bad day and in real processes."""

import os
import shutil
import sqlite3
import subprocess
import sys
import textwrap
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from engine import notices
from engine.ecs.replay import Replay
from engine.files.documents import read_document
from engine.saves.crashes import clear_up
from engine.saves.replays import keep_replay, read_replay
from engine.saves.scores import best_replay_path, best_scores, record_score, scores_path
from engine.saves.settings import Settings, change_setting, load_settings, settings, settings_path
from tests.support.desktop import ROOT

POSIX = pytest.mark.skipif(os.name != "posix", reason="It needs resource limits")
PRELUDE = """
import os, sys
from engine.ecs.replay import Replay
from engine.saves.replays import keep_replay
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
    settings_path().write_text(text, "utf-8")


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


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("volume = 0,3", "Did you mean 0.3?"),
        ("palette = red-green", "in quotes"),
        ("reduced_motion = True", "lower case"),
        ("volume: 0.3", "instead of a colon"),
        ("volume 0.3", "not valid TOML"),
        ('palette = "red-green', "not valid TOML"),
        ('palette = """red-green', "not valid TOML"),
        ("volume = [0.3", "not valid TOML"),
        ("MUSIC = 0.9", "given twice"),
        ("format = one", "in quotes"),
        ("format = 0", "version number"),
        ("keys = 3", "should be a table"),
        ("\0\0\0", "not valid TOML"),
    ],
)
def test_a_typo_spoils_only_its_own_line(line, cause):
    text = f"# mine\nmusic = 0.1\n{line}\nfullscreen = true  # big\n\n[mods]\na = true\n"
    write_settings(text)
    load_settings()
    assert settings() == Settings(music=0.1, fullscreen=True, mods={"a": True})
    [notice] = notices.unread
    assert "settings.toml:3: " in notice and cause in notice
    change_setting("quality", "low")
    assert settings_path().read_text() == text.replace("big\n", 'big\nquality = "low"\n')


def test_a_faulty_line_becomes_a_comment_when_its_setting_is_changed():
    write_settings("volume = 0,3  # quiet\n")
    change_setting("volume", 0.4)
    assert settings_path().read_text() == "# volume = 0,3  # quiet\nvolume = 0.4\n"


@pytest.mark.parametrize("bad", ["up = [W]", 'up = "W"', "up = [1]", 'up = ["W",', "up = [\nW,\n]"])
def test_a_bad_binding_spoils_only_itself(bad):
    write_settings(f'[keys.a]\ndrop = [\n  "D",\n]\n{bad}\nfall = ["F"]\n[keys.b]\nup = ["U"]\n')
    change_setting("hold", ("H",), ("keys", "a"))
    load_settings()
    assert settings().keys == {
        "a": {"drop": ("D",), "fall": ("F",), "hold": ("H",)},
        "b": {"up": ("U",)},
    }
    assert len(notices.unread) == 1
    assert bad in settings_path().read_text()


def test_keys_never_fall_into_another_table():
    write_settings('[keys.a]\nup = ["U"]\n[keys.b\ndrop = ["D"]\n[mods]\nfullscreen = true\n')
    load_settings()
    assert settings().keys == {"a": {"up": ("U",)}}
    assert ":3: " in notices.unread[0] and "under it are ignored" in notices.unread[0]
    assert ":6: mods.fullscreen: belongs to no table" in notices.unread[1]


@pytest.mark.parametrize(
    "text",
    [
        '[keys.a]\nup = ["U"]\n[mods]\nm = true',
        'keys.a.up = ["U"]\nmods.m = true',
        'keys = {a = {up = ["U"]}}\nmods = {m = true}',
        '[Keys]\na = {Up = ["U"]}\n[mods]\n"m" = true',
        "\u200b[keys.a]\nup\u00a0= [ # one\n'U' ]\n[mods]\nm = true",
        '[keys]\na.up = ["U"]\n[mods]\nm = true',
    ],
)
def test_every_layout_of_the_tables_stays_sound_toml(text):
    write_settings(text)
    change_setting("down", ("D",), ("keys", "a"))
    change_setting("x.y", ("X",), ("keys", "b"))
    change_setting("m", False, ("mods",))
    change_setting("volume", 0.5)
    keys = {"a": {"up": ["U"], "down": ["D"]}, "b": {"x.y": ["X"]}}
    assert read_document(settings_path()).data == {
        "volume": 0.5,
        "mods": {"m": False},
        "keys": keys,
    }
    change_setting("a", None, ("keys",))
    load_settings()
    assert settings() == Settings(volume=0.5, keys={"b": {"x.y": ("X",)}}, mods={"m": False})


def test_a_comment_in_a_legacy_code_page_survives():
    write_settings("")
    settings_path().write_bytes(b"volume = 0.1 # tr\xe8s bas\n")
    change_setting("volume", 0.2)
    load_settings()
    assert (settings().volume, list(notices.unread)) == (0.2, [])
    assert settings_path().read_bytes() == b"volume = 0.2 # tr\xe8s bas\n"


def drop_the_table(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("DROP TABLE best")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(b""),
        drop_the_table,
        Path.unlink,
    ],
)
def test_lost_scores_come_back_from_the_best_replays(damage):
    rounds = {
        "a": replay(9000),
        "a+m": replace(replay(7), mods={"m": "1"}),
        "puzzle/mine:é": replace(replay(3), level="mine:é"),
    }
    assert all(record_score(*each) for each in rounds.items())
    damage(scores_path())
    assert not record_score("a", replay(10))
    assert best_scores("g") == {name: each.score for name, each in rounds.items()}
    assert read_replay(best_replay_path("g", "a")).score == 9000


def test_a_damaged_score_file_is_set_aside_with_a_message(home):
    home.mkdir()
    scores_path().write_bytes(b"not a database" * 100)
    assert record_score("a", replay(1))
    assert (home / "scores-damaged.sqlite").read_bytes() == b"not a database" * 100
    assert "damaged" in notices.unread[0]


def test_a_best_replay_that_was_edited_is_kept_when_it_is_beaten():
    record_score("a", replay(1))
    record_score("a", replay(2))
    best = best_replay_path("g", "a")
    best.write_text(edited := best.read_text().replace('"seed": 0', '"seed": 5'))
    assert record_score("a", replay(3))
    assert sorted(path.name for path in best.parent.iterdir()) == ["a-earlier.json", "a.json"]
    assert best.with_stem("a-earlier").read_text() == edited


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


def test_old_rounds_make_way_but_never_one_that_the_player_touched(home, monkeypatch):
    monkeypatch.setattr("engine.saves.replays.RECENT_ROUNDS", 5)
    for points in range(5):
        keep_replay(replay(points), worth_it=True)
    folder = home / "replays/g/recent"
    renamed, copied, edited, protected, _ = sorted(
        folder.iterdir(), key=lambda path: read_replay(path).score
    )
    renamed.rename(renamed.with_stem(f"{renamed.stem}-KEEP"))
    shutil.copy(copied, folder / "20000101-000000-a.json")
    edited.write_text(edited.read_text() + "\n")
    protected.chmod(0o444)
    for points in range(10, 17):
        keep_replay(replay(points), worth_it=True)
    left = sorted(read_replay(path).score for path in folder.iterdir())
    assert left == [0, 1, 2, 3, 12, 13, 14, 15, 16]


@pytest.mark.parametrize("step", ["os.fsync", "os.replace"])
def test_a_kill_at_the_worst_moment_leaves_agreement_and_no_litter(home, step):
    code = f"""
        score("a", 1)
        step = {step}
        {step} = lambda *args: (step(*args), os._exit(9))
        score("a", 2)
    """
    with spawn(code) as game:
        assert game.wait() == 9
    clear_up()
    assert best_scores("g")["a"] == read_replay(best := best_replay_path("g", "a")).score
    assert record_score("a", replay(3))
    assert list(best.parent.iterdir()) == [best]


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
    assert kept[1] == kept[2]
    assert not notices.unread


def test_two_games_at_once_lose_nothing(home):
    code = """
        from engine.platform.offscreen.host import SharedStorage
        Storage.current = SharedStorage()
        load_settings()
        print(flush=True)
        for n in range(25):
            change_setting(f"{sys.argv[1]}{n}", True, ("mods",))
            score(f"{sys.argv[1]}{n}", n)
            keep_replay(Replay(game="g", level="a", seed=0, steps=0, score=n, commands=()), True)
    """
    games = [spawn(code, name) for name in "ab"]
    assert [game.communicate()[1] for game in games] == ["", ""]
    load_settings()
    assert len(settings().mods) == len(best_scores("g")) == 50
    assert len(list(home.glob("replays/g/recent/*"))) == 50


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
