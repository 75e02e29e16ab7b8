import itertools
import os
import shutil
import subprocess
import sys
import textwrap

import pytest
from hypothesis import settings

from engine import BackendError, notices
from engine.ecs.registry import Registry
from engine.gfx.shaders import use_shaders_of
from engine.notices import faults
from engine.saves.settings import load_settings
from games.picoputt import plugin as picoputt
from games.quantris import plugin as quantris
from games.quantris.view import newcomer
from tests.support.desktop import Desktop

# Workers fill every core already, and subprocesses should not each compile the source again.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI has everything, so a skip there means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def gl():
    """A hidden OpenGL context."""
    from engine.platform.offscreen.context import current_context

    try:
        return current_context()
    except BackendError as error:
        pytest.skip(str(error))


@pytest.fixture(params=["numpy", "cpu", "gl"])
def backend(request):
    """The name of each wave back end in turn."""
    from engine.wave.solvers.backends import load_backend

    try:
        load_backend(request.param)
    except BackendError as error:
        pytest.skip(str(error))
    return request.param


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the user's own files, and from the last test's."""
    monkeypatch.setenv("QUANTUM_GAMES_HOME", str(tmp_path / "home"))
    for game in (picoputt, quantris):
        game.registry.choose((), None)
    load_settings()
    use_shaders_of(Registry())
    notices.unread.clear()
    faults.clear()
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_window(monkeypatch):
    """Only on Linux can a test take the display away, by unsetting DISPLAY."""
    if sys.platform != "linux":
        monkeypatch.setattr("engine.platform.desktop.window.has_display", lambda: False)


@pytest.fixture(autouse=True)
def no_compiler_beside(monkeypatch):
    """With a cold cache, a screen would hold time still for another process."""
    monkeypatch.setattr("games.picoputt.view.solver_startup.compile_beside", lambda name: None)


@pytest.fixture(autouse=True)
def introduced(monkeypatch):
    """Quantris starts without its introduction. A test of that overrides this fixture."""
    monkeypatch.setattr(newcomer, "is_new", lambda: False)
    return True


@pytest.fixture
def level(tmp_path):
    """Writes a level's text to a new file, and returns its path."""
    numbers = itertools.count()

    def write(text):
        path = tmp_path / f"level-{next(numbers)}.toml"
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def display():
    """The name of a private X server."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Window tests need Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def desktop(display, tmp_path, home, introduced):
    """Runs a game in a real window and works it with real events."""
    from engine.wave.solvers.cpu.solver import compile_kernels

    for linked in (False, True):
        compile_kernels(linked)
    if introduced:
        home.mkdir(exist_ok=True)
        newcomer.note().touch()
    desktop = Desktop(display, tmp_path)
    yield desktop
    desktop.close()
