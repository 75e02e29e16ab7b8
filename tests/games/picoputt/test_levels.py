"""Run as a module, this writes the schema and the reference's tables again."""

import json
import re
import sys
import tomllib
import unicodedata
from dataclasses import replace

import jsonschema
import numpy as np
import pytest
from hypothesis import given, settings
from PIL import Image

from engine import FileError
from engine.bodies import Shape
from engine.ecs.entries import Kind
from engine.ecs.registry import Registry
from engine.files.folders import ASSETS
from engine.files.pictures import MAX_PICTURES, MAX_SIDE
from engine.files.table_keys import keys_of, summary
from engine.wave import Particle
from games.picoputt import Round, plugin
from games.picoputt.levels import load_level
from games.picoputt.model.components import Course, Options
from games.picoputt.model.spins import Selective
from games.picoputt.session import open_world
from games.picoputt.tools.check import check_level, level_schema
from tests.support.desktop import ROOT, run_module
from tests.support.manual import key_entry
from tests.support.mutation import mutated

KINDS = Registry(picoputt=plugin.setup)
LEVELS = sorted((ASSETS / "levels").glob("*.toml"))
SCHEMA = ASSETS / "schemas" / "picoputt-level.json"
MANUAL = ROOT / "docs" / "levels.md"
SMALL = "size = [40, 20]\n[ball]\nat = [35, 15]\nsigma = 2\n"


def current_manual():
    shared = keys_of(Shape)
    rows, last = ["| Kind | What it is | Keys |", "|---|---|---|"], []
    for name, kind in KINDS.all(Kind).items():
        shape = issubclass(kind.component, Shape)
        keys = [k for k in keys_of(kind.component).values() if not (shape and k.name in shared)]
        entries = ["Shape"] * shape + [
            key_entry(k, k not in last) for k in keys if k.name != "only"
        ]
        entries += ["`only`"] * issubclass(kind.component, Selective)
        table, last = f"[{name}]" if kind.single else f"[[{name}]]", keys
        rows.append(f"| `{table}` | {summary(kind.component)} | {'<br> '.join(entries)} |")
    parts = {
        "header": "\n".join(f"- {key_entry(key)}" for key in keys_of(Course).values()),
        "shapes": "\n".join(f"- {key_entry(key)}" for key in shared.values()),
        "kinds": "\n".join(rows),
    }
    return re.sub(
        r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}{parts[found[2]]}\n{found[3]}",
        MANUAL.read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


@pytest.fixture
def write(tmp_path):
    def write(text, name="my level.toml", **options):
        (path := tmp_path / name).write_text(text, **{"encoding": "utf-8", **options})
        return path

    return write


def landscape(path):
    world = open_world(load_level(path, KINDS), KINDS, "numpy", 0, Options())
    found = world.resource(Particle).terrain.landscape
    world.close()
    return found


def problems(path):
    with pytest.raises(FileError) as caught:
        check_level(path, KINDS)
    return caught.value.problems


def test_the_schema_and_the_reference_are_current():
    remedy = f"Run: python -m {__spec__.name}"
    assert SCHEMA.read_text() == level_schema(KINDS), remedy
    assert MANUAL.read_text(encoding="utf-8") == current_manual(), remedy


def test_the_schema_fits_the_shipped_levels_and_refuses_slips():
    schema = json.loads(SCHEMA.read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    valid = jsonschema.Draft7Validator(schema).is_valid
    assert all(valid(tomllib.loads(path.read_text(encoding="utf-8"))) for path in LEVELS)
    for slip in ("sigmma = 3", "[[wal]]", "[[well]]\nat = [1, 2]\ndepth = 5", "[hole]"):
        assert not valid(tomllib.loads(SMALL + slip))


@pytest.mark.parametrize("line", ['hints = ["Look.", "Aim."]', "best = 1.5", 'effect = "Echo"'])
def test_the_newer_keys_need_format_2(write, line):
    assert load_level(write(f"format = 2\n{line}\n{SMALL}"), KINDS).header.format == 2
    with pytest.raises(FileError, match="needs `format = 2`"):
        load_level(write(f"{line}\n{SMALL}"), KINDS)


def test_the_manuals_examples_are_sound(write, tmp_path):
    Image.fromarray(np.arange(64).reshape(8, 8) > 0).save(tmp_path / "maze.png")
    first, *parts = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert len(parts) >= 2
    assert all("things" in check_level(write(first + part), KINDS) for part in parts)


def test_a_level_from_notepad_equals_the_clean_one(write):
    clean = load_level("classic", KINDS)
    text = re.sub(r"(?m)^(\[+\w+|\w+ =)", lambda key: key[0].upper(), clean.document.text)
    text = text.replace("[385, 257]", "[385.0, 257.0]").replace("Classic", "Clàssic 量子")
    level = load_level(write(text, encoding="utf-16", newline="\r\n"), KINDS)
    assert level.header == replace(clean.header, name="Clàssic 量子")
    assert level.things == clean.things


def test_check_reports_faults_of_every_sort_at_once(write):
    text = """nmae = "x"
[ball]
at = [10, 10]
sigmma = 3
[hole]
at = [500, 50]
[[wall]]
rect = [0, 0, 20, 20]
[[wall]]
polygon = [[0, 0], [9, 9], [9, 0], [0, 9]]
[[well]]
at = [nan, 3]
radius = -3
[[formula]]
potential = "1 / (x - 0.5)"
[[formula]]
wall = "sinn(x)"
"""
    expected = {
        1: "Did you mean 'name'?",
        3: "inside a wall",
        4: "Did you mean 'sigma'?",
        6: "off the 385 × 257 grid",
        9: "crosses itself",
        12: "finite",
        13: "greater than 0",
        15: "no finite value at [0.5, 0.5]",
        17: "Did you mean 'sin'?",
    }
    found = problems(write(text))
    assert [problem.line for problem in found] == list(expected)
    assert all(expected[problem.line] in problem.cause for problem in found)


def test_the_command_prints_plain_text_and_fails_for_a_faulty_file(write):
    good = write('name = "\\u001b[2JÉté"\n' + SMALL)
    bad = write(SMALL + '"\\u001b]0;x" = 1', "bad.toml")
    done = run_module("games.picoputt", "check", good, bad, *LEVELS, env={"PYTHONUTF8": "1"})
    first, second, *_, last = done.stdout.splitlines()
    assert first == f"{good}: ok: \\x1b[2JÉté, 40 × 20, 1 thing"
    assert second.startswith(f"{bad}:2: ball.\\x1b]0;x: is not a known key")
    assert (done.returncode, last) == (1, f"Problems in 1 of {len(LEVELS) + 2} files.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("size = [8000, 8000]\n[ball]\nat = [1, 1]", "limit is 4,194,304"),
        (
            "size = [2048, 2048]\n[ball]\nat = [1, 1]\n"
            + "[[wall]]\ncircle = [1, 1, 9]\noutside = true\n" * 30,
            "limit is 100,000,000",
        ),
        (SMALL + '[[formula]]\npotential = "x"', "is unstable"),
        (SMALL + '[[formula]]\npotential = "1e200"', "no finite value"),
        (SMALL + '[[formula]]\nwall = "x > 30"', "inside a wall"),
        (SMALL + "[[formula]]", "needs a potential or a wall"),
        ("size = [40, 20]", "ball: is missing"),
    ],
    ids=lambda each: each[-16:],
)
def test_a_level_that_cannot_be_played_is_refused_by_the_game_too(write, text, cause):
    with pytest.raises(FileError, match=cause):
        Round(write(text), "numpy")


def test_a_formula_gives_the_potential_and_the_walls(write):
    found = landscape(write(SMALL + '[[formula]]\npotential = "x * y / 1000"\nwall = "x + y < 10"'))
    y, x = np.mgrid[:20, :40] + 0.5
    assert found.potential == pytest.approx(x * y / 1000)
    assert np.array_equal(found.free, x + y >= 10)


def test_a_formula_can_be_moved_turned_and_confined(write):
    keys = 'potential = "x / 100"\nat = [10, 8]\nangle = 90\nradius = 5'
    y, x = np.mgrid[:20, :40] + 0.5
    expected = np.where(np.hypot(x - 10, y - 8) <= 5, (y - 8) / 100, 0)
    assert landscape(write(f"{SMALL}[[formula]]\n{keys}")).potential == pytest.approx(expected)


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "I;16"])
@pytest.mark.parametrize("scale", [0.5, 1, 3])
def test_a_pictures_dark_pixels_are_walls_with_its_top_at_the_top(write, tmp_path, mode, scale):
    dark = np.zeros((20, 40), bool)
    dark[:6, :10] = True
    image = Image.fromarray(np.where(dark, 0, 255).astype("u1"))
    image = image.resize((int(40 * scale), int(20 * scale)), Image.Resampling.NEAREST)
    if mode == "I;16":
        image = Image.fromarray(np.where(np.array(image), 60000, 9000).astype("u2"))
    image.convert(mode).save(tmp_path / "a.png")
    found = landscape(write(SMALL + '[[picture]]\nfile = "a.png"'))
    assert np.array_equal(~found.free, dark[::-1])


def test_a_pictures_greys_are_a_potential_and_transparency_is_nothing(write, tmp_path):
    pixels = np.array([[[0, 255], [204, 255], [255, 255], [0, 0]]], "u1")
    (tmp_path / "my art").mkdir()
    Image.fromarray(pixels).save(tmp_path / "my art" / unicodedata.normalize("NFD", "é.png"))
    text = SMALL + "[[picture]]\nfile = 'my art\\é.png'\nrect = [2, 3, 6, 4]\nheight = 0.5\n"
    potential = landscape(write(text)).potential
    assert potential[3, 2:6] == pytest.approx([0.5, 0.1, 0, 0])
    assert potential.sum() == pytest.approx(0.6)
    inverted = landscape(write(text + "invert = true")).potential
    assert inverted[3, 2:6] == pytest.approx([0, 0.4, 0.5, 0])


def test_a_picture_must_be_a_sound_png_inside_the_levels_folder(write, tmp_path):
    (folder := tmp_path / "level").mkdir()
    for path in (tmp_path / "outside.png", folder / "maze.png"):
        Image.effect_noise((64, 64), 50).save(path)
    (folder / "cut.png").write_bytes((folder / "maze.png").read_bytes()[:200])
    Image.new("1", (MAX_SIDE + 1, 1)).save(folder / "wide.png")
    Image.new("L", (4, 4)).save(folder / "photo.png", "JPEG")
    causes = {
        "../outside.png": "inside the level's own folder",
        str(tmp_path / "outside.png"): "inside the level's own folder",
        "Maze.PGN": "Did you mean 'maze.png'?",
        "cut.png": "is damaged",
        "wide.png": "limit is 4096 × 4096",
        "photo.png": "not a PNG",
        "x" * 5000: "there is no file",
    }
    if sys.platform != "win32":  # There, only an administrator can make a link.
        (folder / "link.png").symlink_to(tmp_path / "outside.png")
        causes["link.png"] = "inside the level's own folder"
    text = SMALL + "".join(f"[[picture]]\nfile = '{name}'\n" for name in causes)
    for problem, cause in zip(problems(write(text, "level/a.toml")), causes.values(), strict=True):
        assert cause in problem.cause
        assert problem.key.endswith(".file")


def test_the_number_of_picture_files_is_limited(write, tmp_path):
    text = SMALL
    for index in range(MAX_PICTURES + 1):
        Image.new("L", (1, 1), 255).save(tmp_path / f"{index}.png")
        text += f"[[picture]]\nfile = '{index}.png'\n"
    assert [problem.key for problem in problems(write(text))] == ["picture[17].file"]
    Image.new("1", (MAX_SIDE, MAX_SIDE)).save(tmp_path / "1.png")
    assert "pictures together" in problems(write(text))[0].cause


@settings(max_examples=80)
@given(text=mutated(LEVELS))
def test_a_mutated_level_plays_or_gets_a_located_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "mutated-level.toml"
    path.write_text(text, encoding="utf-8")
    try:
        said = check_level(path, KINDS)
    except FileError as error:
        said = str(error)
        assert not re.search("cannot be (laid out|checked)", said)
        assert all(each.line or each.key or "near [" in each.cause for each in error.problems)
    else:
        with Round(path, "numpy") as game:
            game.advance(1)
            assert np.isfinite(game.psi).all()
    assert "\x1b" not in said


if __name__ == "__main__":
    SCHEMA.write_text(level_schema(KINDS))
    MANUAL.write_text(current_manual(), encoding="utf-8")
