"""The stumbles of someone's first hour with the games and their mods."""

import shutil
import subprocess
import sys

import pytest

from engine import ModError
from engine.files.folders import EXAMPLE_MODS
from games.new_mod import new_mod
from games.quantris import Mode
from tests.support.desktop import run_module


def probe(_app):
    return {}


def test_a_window_that_opens_under_the_pointer_is_not_paused(desktop):
    # Without a window manager, the focus then follows the pointer until the game takes it.
    focus_pointer = (
        "import ctypes; x = ctypes.CDLL('libX11.so.6'); x.XOpenDisplay.restype = ctypes.c_void_p;"
        "d = ctypes.c_void_p(x.XOpenDisplay(None)); x.XSetInputFocus(d, 1, 1, 0); x.XSync(d, 0)"
    )
    subprocess.run([sys.executable, "-c", focus_pointer], env=desktop.env, check=True)
    desktop.start("games.quantris", probe=f"{__name__}:probe", pointer=(100, 100))
    assert desktop.settle()["scene"] == "ScoreScreen"


def test_a_key_that_does_not_exist_is_pointed_out(desktop, home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('keys.quantris.drop = ["Spacebar", "PAD_A", "1"]')
    desktop.start("games.quantris", probe=f"{__name__}:probe")
    desktop.settle()
    [note] = (line for line in desktop.log.read_text().splitlines() if "unknown key" in line)
    assert "'SPACEBAR'. Did you mean 'space'?" in note


def test_a_mod_copied_over_the_mods_folder_is_pointed_out(home):
    shutil.copytree(EXAMPLE_MODS / "back-garden", home / "mods")
    assert "Move them into a folder" in run_module("games.picoputt", "list").stderr


def test_doctor_makes_the_mods_folder_that_it_names(home):
    assert str(home / "mods") in run_module("games", "doctor").stdout
    assert (home / "mods").is_dir()


def test_two_new_mods_are_tested_together(tmp_path):
    new_mod(tmp_path / "work" / "one", "picoputt")
    new_mod(tmp_path / "work" / "two", "quantris")
    assert "2 passed" in run_module("pytest", cwd=tmp_path / "work").stdout


def test_a_mode_refuses_names_in_place_of_entries():
    with pytest.raises(ModError, match="needs each Objective itself, not 'quarter'"):
        Mode.of("lucky", "Lucky", "", objectives=["quarter"])
