import shutil

import pytest

from engine.files.folders import SHADERS
from engine.gfx import shaders
from engine.platform.offscreen import context
from engine.wave.solvers.backends import choose_backend, explain_backend
from engine.wave.solvers.selfcheck import self_check
from games.picoputt import Round


@pytest.fixture
def hardware(gl, monkeypatch):
    """Passes the renderer off as a real GPU."""
    if gl.version_code < 430:
        pytest.skip("It needs OpenGL 4.3")
    monkeypatch.setattr(context, "is_software", lambda _: False)
    monkeypatch.setattr(shaders, "_last_good", {})
    self_check.cache_clear()
    yield
    self_check.cache_clear()


def test_auto_takes_a_real_gpu_but_not_a_software_one(hardware, monkeypatch):
    assert explain_backend("auto")[0] == "gl"
    monkeypatch.setattr(context, "is_software", lambda _: True)
    assert explain_backend("auto") == ("cpu", "OpenGL is drawn in software")


@pytest.mark.parametrize(
    ("fault", "cause"), [("0.26 * tall", "differ"), ("0.25 ? tall", "compile")]
)
def test_a_gl_solver_that_is_wrong_gives_way_with_a_notice(
    hardware, tmp_path, monkeypatch, fault, cause
):
    shutil.copytree(SHADERS, tmp_path / "shaders")
    file = tmp_path / "shaders/wave/pyramid.glsl"
    file.write_text(file.read_text().replace("0.25 * tall", fault))
    monkeypatch.setattr(shaders, "SHADERS", tmp_path / "shaders")
    with pytest.warns(UserWarning, match=cause):
        assert explain_backend("auto")[0] == "cpu"


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("GL_MAX_TEXTURE_SIZE", 99),
        ("GL_MAX_TEXTURE_BUFFER_SIZE", 1000),
        ("GL_MAX_SHADER_STORAGE_BLOCK_SIZE", 16_000),
        ("GL_MAX_COMPUTE_WORK_GROUP_COUNT", (9, 999, 999)),
    ],
)
def test_a_grid_beyond_the_drivers_limits_goes_to_the_processor(
    gl, monkeypatch, level, limit, value
):
    monkeypatch.setitem(gl.info, limit, value)
    assert choose_backend("gl", (16, 16)) == "gl"
    with pytest.warns(UserWarning, match="too large for the gl"):
        game = Round(level("size = [100, 80]\nball = {at = [9, 9]}"), "gl")
    with game:
        assert game.backend == "cpu"
