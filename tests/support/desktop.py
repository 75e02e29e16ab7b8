"""Driving a real window with xdotool, and reading back what the game made of it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 60
ONLY_LINUX = pytest.mark.skipif(
    sys.platform != "linux", reason="It needs Linux's libraries, /proc or Mesa's variables"
)

# Only Linux can lack a display, so elsewhere the games are told that it is missing.
_BLIND = """import runpy, sys, engine.platform.desktop.window as window
window.has_display = lambda: False
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)"""


def run_module(module, *args, env=None, **options):
    """Run `python -m module` with no display."""
    clean = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    blind = sys.platform != "linux" and module.startswith("games")
    return subprocess.run(
        [sys.executable, *(("-c", _BLIND) if blind else ("-m",)), module, *map(str, args)],
        **{"cwd": ROOT, "timeout": 300, **options},
        env=clean | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


class Desktop:
    def __init__(self, display, folder):
        self.env = os.environ | {"DISPLAY": display}
        self.report = folder / "report.json"
        self.log = folder / "game.log"
        self.process = None

    def start(self, module, *args, probe, env=None, pointer=(1599, 999)):
        """Run a game. `probe` names a "module:function" that turns the App into a JSON dict."""
        command = [sys.executable, "-m", "tests.support.watched", self.report, probe, module, *args]
        self.xdotool("mousemove", *pointer)
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=self.env | (env or {}), stdout=log, stderr=log
            )
        self.wait(lambda state: True)
        self.window = self.xdotool("search", "--onlyvisible", "--name", ".").split()[-1]
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def xdotool(self, *args):
        command = ["xdotool", *map(str, args)]
        return subprocess.check_output(command, env=self.env, text=True, timeout=PATIENCE)

    def wait(self, condition):
        """The first state that meets the condition. `scene` and `frame` are always in it."""
        deadline, state = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            assert self.process.poll() is None, self.log.read_text()
            if self.report.exists() and condition(state := json.loads(self.report.read_text())):
                return state
            time.sleep(0.02)
        raise AssertionError(f"The game never got there. Its last state: {state}")

    def settle(self, frames=5):
        """The state some frames from now, by when earlier events have arrived."""
        now = self.wait(lambda state: True)["frame"]
        return self.wait(lambda state: state["frame"] >= now + frames)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.window, round(x), round(y))

    def resize(self, width, height):
        self.xdotool("windowsize", "--sync", self.window, width, height)
        return self.settle()

    def close(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.xdotool("mouseup", 1)
