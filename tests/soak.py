"""Plays every mode of each game with random input, resizes and restarts: `python -m tests.soak`.

It fails if memory, GL objects or esper worlds grow. It needs Linux, to read the memory.
"""

import argparse
import gc
import io
import os
import random
import sys
import tempfile
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path
from typing import NamedTuple

import esper
from tqdm import tqdm

from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.context import current_context
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App, Pointer, Scene
from games.picoputt.levels import COURSES, level_names
from games.picoputt.matches import Match
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.referee import Referee
from games.quantris import plugin
from games.quantris.content.modes import Mode
from games.quantris.puzzles import course_files, load_puzzle
from games.quantris.view.title import Title

SLACK_MEGABYTES = 60
SIZES = ((800, 600), (1280, 720), (480, 300), (1000, 420))
MENU_KEYS = ["UP", "DOWN", "LEFT", "RIGHT", "ENTER", "SPACE"]
# Exports only fill the disk, and the search for a par starts processes.
SPARED = {"export", "par"}


def hole(course, app, dice):
    app.push(Navigator(dice.choice(level_names(course)), practice=dice.random() < 0.3).play())


def match(app, dice):
    holes = tuple(dice.sample(level_names(), 3))
    app.push(Scene())
    started = Match(title="Soak", players=("A", "B"), holes=holes, pars=(1, 1, 1))
    Referee(app, started, None, "auto").go_on()


def editor(app, dice):
    Navigator().edit(app, dice.choice(level_names(dice.choice(list(COURSES)))))


def mode(name, app, dice):
    rules = plugin.registry()
    course = {"puzzle": "lessons", "forge": "forge"}.get(name)
    puzzle = course and load_puzzle(dice.choice(list(course_files(rules, course))), rules)
    app.push(Title(rules.all(Mode)[name], dice.randrange(999), puzzle))
    app.frame(0)


GAMES = {
    "picoputt": [*(partial(hole, course) for course in COURSES), match, editor],
    "quantris": [partial(mode, name) for name in plugin.registry().all(Mode)],
}


class Levels(NamedTuple):
    megabytes: float
    gl_objects: int
    worlds: int


class Census:
    """Counts the objects that a context has made and that have not been released."""

    MAKERS = ("texture", "buffer", "framebuffer", "program", "compute_shader", "vertex_array")

    def __init__(self, context):
        self.context, self.made = context, []
        for name in self.MAKERS:
            setattr(context, name, self.counted(getattr(context, name)))

    def counted(self, make):
        def counting(*args, **options):
            self.made.append(make(*args, **options))
            return self.made[-1]

        return counting

    def take(self):
        self.made = [each for each in self.made if type(each.mglo).__name__ != "InvalidObject"]
        gc.collect()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return Levels(
            pages * os.sysconf("SC_PAGESIZE") / 1e6, len(self.made), len(esper.list_worlds())
        )

    def close(self):
        for name in self.MAKERS:
            delattr(self.context, name)


def fidget(app, dice):
    if dice.random() < 0.06:
        keys = [key for each in app.top.actions if each.name not in SPARED for key in each.keys]
        key = dice.choice(keys + MENU_KEYS)
        (app.key_down if dice.random() < 0.6 else app.key_up)(key)
        if dice.random() < 0.8:
            app.key_up(key)
    if app.scenes and dice.random() < 0.04:
        kind = dice.choice(["move", "move", "press", "release", "release", "wheel"])
        app.point(
            Pointer(kind, (dice.uniform(0, 960), dice.uniform(60, 600)), dice.choice([-1, 1]))
        )
    if app.scenes and dice.random() < 0.001:
        app.blur()


def soak(game, minutes, rounds, shots):
    """The levels after each round of all the game's modes, when everything has been closed."""
    dice, census, levels = random.Random(1), Census(current_context()), []
    frames = round(minutes * 3600 / rounds / len(GAMES[game]))
    for _ in tqdm(range(rounds), game, disable=None, leave=False, file=sys.stdout):
        for open_mode in GAMES[game]:
            app, camera, depth = App(Offscreen()), Camera(dice.choice(SIZES)), 1
            for frame in range(frames):
                if len(app.scenes) < depth:
                    app.quit()
                    open_mode(app, dice)
                    depth = len(app.scenes)
                fidget(app, dice)
                app.frame(1 / 60)
                if app.scenes and (frame + 1) % (frames // shots) == 0:
                    camera.shoot(app)
                if dice.random() < 0.02:
                    unstick(app, depth)
            camera.close()
            app.quit()
        levels.append(census.take())
    census.close()
    return levels


def unstick(app, depth):
    while len(app.scenes) > depth:
        app.pop()
    if app.scenes and hasattr(app.top, "pace"):
        app.top.pace.paused, app.top.pace.speed = False, 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="of frames, for each game")
    minutes, status = parser.parse_args().minutes, 0
    # Random keys draw a stream of notices.
    with tempfile.TemporaryDirectory() as home, redirect_stderr(io.StringIO()):
        os.environ["QUANTUM_GAMES_HOME"] = home
        for game in GAMES:
            # Caches fill in the first quarter.
            first, *_, last = levels = soak(game, minutes, rounds=20, shots=8)[4::5]
            print(game, *levels, sep="\n  ")
            status |= last[1:] != first[1:] or last.megabytes > first.megabytes + SLACK_MEGABYTES
    return status


if __name__ == "__main__":
    sys.exit(main())
