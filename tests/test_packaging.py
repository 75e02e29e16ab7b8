import os
import zipfile

from hatchling.builders.wheel import WheelBuilder

from games.picoputt.levels import level_names
from tests.support.desktop import ROOT, run_module


def test_a_wheel_runs_from_any_folder_with_its_assets_and_shaders(gl, tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    assert {path.name for path in site.iterdir() if "dist-info" not in path.name} == {
        "engine",
        "games",
    }
    (work := tmp_path / "elsewhere").mkdir()
    (work / "where.py").write_text("from engine.files.folders import SHADERS; print(SHADERS)")

    def run(*args):
        result = run_module(*args, cwd=work, env={"PYTHONPATH": os.fspath(site)})
        assert result.returncode == 0, result.stderr
        return result.stdout

    assert run("where").startswith(str(site))
    assert "Won" in run(
        "games.picoputt", "demo", level_names()[0], "--backend", "gl", "--picture", "a.png"
    )
    run("games", "new-mod", "gates", "--game", "quantris")
    assert "solution" in run("games.quantris", "solve", "gates:halfway", "--mod", "gates")
