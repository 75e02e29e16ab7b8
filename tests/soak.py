"""Plays each game with random input, resizes and restarts: `python -m tests.soak`.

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
from pathlib import Path
from typing import NamedTuple

import esper
from tqdm import tqdm

from engine.platform.offscreen.camera import Camera
from engine.platform.offscreen.context import current_context
from engine.platform.offscreen.host import Offscreen
from engine.ui.app import App, Pointer
from games.picoputt.levels import COURSES, level_names
from games.picoputt.view.navigation import Navigator
from games.quantris import Mode
from games.quantris.plugin import registry
from games.quantris.puzzles import course_files, load_puzzle
from games.quantris.session import open_world
from games.quantris.view.block_board import BlockBoardScreen
from games.quantris.view.title import screen_of

SLACK_MEGABYTES = 60
SIZES = ((800, 600), (1280, 720), (480, 300), (1000, 420))


def any_hole(dice):
    name = dice.choice(level_names(dice.choice(list(COURSES))))
    return Navigator(name, practice=dice.random() < 0.3).play()


def any_mode(dice):
    mode, puzzle = dice.choice(list(registry().all(Mode).values())), None
    if mode.name == "sandbox":
        return BlockBoardScreen(open_world(mode.name))
    if mode.needs_puzzle:
        files = course_files(registry(), "forge" if mode.name == "forge" else "lessons")
        puzzle = load_puzzle(dice.choice(list(files)), registry())
    return screen_of(open_world(mode.name, None, puzzle), keep_seed=False)


GAMES = {
    "picoputt": (
        any_hole,
        "SPACE ENTER ENTER E G I C K J V D LEFT UP M P P S S U O PERIOD BRACKETLEFT H W Q N 1",
    ),
    "quantris": (any_mode, "UP UP DOWN DOWN LEFT RIGHT X Z C B A P H TAB U I 1"),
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


def fidget(app, dice, keys):
    if dice.random() < 0.06:
        key = dice.choice(keys)
        (app.key_down if dice.random() < 0.6 else app.key_up)(key)
        if dice.random() < 0.8:
            app.key_up(key)
    if dice.random() < 0.04:
        kind = dice.choice(["move", "move", "press", "release", "release", "wheel"])
        app.point(
            Pointer(kind, (dice.uniform(0, 960), dice.uniform(60, 400)), dice.choice([-1, 1]))
        )
    if dice.random() < 0.001:
        app.blur()


def soak(game, minutes, restarts, frames):
    """The levels after each quarter of the run, when everything has been closed."""
    (open_game, keys), dice, census = GAMES[game], random.Random(1), Census(current_context())
    ticks, levels, app = round(minutes * 3600 / restarts), [], App(Offscreen())
    for restart in tqdm(range(restarts), game, disable=None, leave=False, file=sys.stdout):
        if not app.scenes:
            app.push(open_game(dice))
        camera, played, shots = Camera(dice.choice(SIZES)), 0, frames // restarts
        while played < ticks:
            fidget(app, dice, keys.split())
            if not app.scenes:
                app.push(open_game(dice))
            # Only time in which the game runs counts.
            world = app.scenes[0].world
            before = world.clock.now
            app.frame(1 / 60)
            played += (world.clock.now - before) / world.clock.per_tick
            if dice.random() < 0.01:
                unstick(app)
            if app.scenes and shots * ticks > (ticks - played) * (frames // restarts):
                camera.shoot(app)
                shots -= 1
        camera.close()
        while len(app.scenes) > 1:
            app.pop()
        if app.scenes:
            app.top.restart()
        if restart % 2:
            app.quit()
        if (restart + 1) % (restarts // 4) == 0:
            app.quit()
            levels.append(census.take())
    census.close()
    return levels


def unstick(app):
    while len(app.scenes) > 1:
        app.pop()
    if app.scenes and hasattr(app.top, "pace"):
        app.top.pace.paused, app.top.pace.speed = False, 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30, help="of game time, for each game")
    minutes, status = parser.parse_args().minutes, 0
    # Random keys draw a stream of notices.
    with tempfile.TemporaryDirectory() as home, redirect_stderr(io.StringIO()):
        os.environ["QUANTUM_GAMES_HOME"] = home
        for game in GAMES:
            first, *_, last = levels = soak(game, minutes, restarts=200, frames=2000)
            print(game, *levels, sep="\n  ")
            status |= last[1:] != first[1:] or last.megabytes > first.megabytes + SLACK_MEGABYTES
    return status


if __name__ == "__main__":
    sys.exit(main())
