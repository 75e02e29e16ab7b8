import json
import os
import tomllib
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from games.picoputt.levels import COURSES, bundled_levels, level_names
from tests.support.desktop import ONLY_LINUX, run_module

CAPPED = {"MESA_GL_VERSION_OVERRIDE": "4.1"}


def picoputt(*args, **options):
    return run_module("games.picoputt", *args, **options)


def sabotaged(folder, code):
    """An environment in which Python runs some code first."""
    (folder / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": os.fspath(folder)}


def test_without_a_display_it_says_so_and_wins_by_putting():
    result = picoputt()
    assert result.returncode == 0, result.stderr
    assert "No display" in result.stdout
    assert "Putt at" in result.stdout
    assert "Measure" not in result.stdout
    assert "Won at turn" in result.stdout
    assert "%|" not in result.stderr


@pytest.mark.parametrize("name", ["a picture.png", "film.GIF"])
def test_the_demo_saves_what_the_player_sees(gl, tmp_path, name):
    result = picoputt("demo", level_names()[0], "--picture", tmp_path / name)
    assert result.returncode == 0, result.stderr
    with Image.open(tmp_path / name) as picture:
        first = picture.convert("RGB")
        assert ImageStat.Stat(first).stddev[1] > 10
        if name.endswith("GIF"):
            picture.seek(picture.n_frames // 2)
            assert ImageChops.difference(first, picture.convert("RGB")).getbbox()


def test_list_prints_a_name_first_on_each_line():
    assert [line.split()[0] for line in picoputt("list").stdout.splitlines()] == [*bundled_levels()]


def test_the_list_as_json_has_every_course_and_no_name_twice():
    rows = json.loads(picoputt("list", "--json").stdout)
    assert [(row["course"], row["name"]) for row in rows] == [
        (course, name) for course in COURSES for name in level_names(course)
    ]
    assert [rows[9][key] for key in ("name", "title", "course")] == ["classic", "Classic", "tour"]
    for row in rows:
        assert tomllib.loads(Path(row["path"]).read_text("utf-8"))["par"] == row["par"]
        assert json.loads(Path(row["solution"]).read_bytes())["level"] == row["name"]


@pytest.mark.parametrize(
    ("args", "env", "cause"),
    [
        (["clasic"], {}, "Did you mean 'classic'"),
        pytest.param(["--backend", "gl"], CAPPED, "--backend cpu", marks=ONLY_LINUX),
        (["demo", "--picture", "out.bmp"], {}, ".png or .gif"),
        (["demo", "--picture", "no/such/out.png"], {}, "folder does not exist"),
    ],
)
def test_bad_input_gets_one_message(gl, args, env, cause):
    result = picoputt(*args, env=env)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_broken_level_is_named_with_its_line(level):
    result = picoputt(path := level("[ball]\nat = [5, 5]\nsigma = -2"))
    assert result.returncode == 1
    assert result.stderr.startswith(f"error: {path}:3: ball.sigma")


@ONLY_LINUX
def test_a_missing_library_is_named_with_its_package(tmp_path):
    code = """
import ctypes
real = ctypes.CDLL.__init__
def load(self, name, *args, **options):
    real(self, name and name.replace("libGL.", "missing."), *args, **options)
ctypes.CDLL.__init__ = load
"""
    result = picoputt(env=sabotaged(tmp_path, code) | {"DISPLAY": ":0"})
    assert result.returncode == 1
    assert "apt install libgl1" in result.stderr
    assert "Traceback" not in result.stderr


def test_without_numba_auto_falls_back_and_cpu_explains(tmp_path):
    env = sabotaged(tmp_path, "import sys; sys.modules['numba'] = None")
    assert "pip install numba" in picoputt("--backend", "cpu", env=env).stderr
    (tmp_path / "probe.py").write_text("from games.picoputt import Round; print(Round().backend)")
    result = run_module("probe", env=env | CAPPED)
    assert result.stdout.strip() == "numpy"
    assert "slower numpy back end" in result.stderr
