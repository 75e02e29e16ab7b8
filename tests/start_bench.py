"""`python -m tests.start_bench`: picoputt's start, its memory, and a large window's frame rate.

It needs a display of at least 1920 × 1080. `--against` alternates with another checkout's starts.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import click

from engine.platform.desktop import window
from engine.platform.desktop.host import Desktop
from engine.tools.bench import machine, report, window_rates
from games.picoputt.levels import bundled_levels
from games.picoputt.view.navigation import Navigator

ROOT = Path(__file__).parents[1]
PARTS = ("warm", "first", "frames")

# Runs the real command in any release. A frame has been shown once the next one begins.
_START = """
import json, os, pkgutil, resource, runpy, sys, time
from engine import Command
App = pkgutil.resolve_name(f"engine.{'ui' if os.path.isdir('engine/ui') else 'shell'}.app:App")
began, seconds, found, draw = float(sys.argv.pop(1)), float(sys.argv.pop(1)), {}, App.draw

def watch(app, canvas):
    now = time.time() - began
    if world := getattr(app.top, "world", None):
        if "shown" in found and "playable_s" not in found:
            found.update(playable_s=now, processor_s=time.process_time())
            app.top.send(Command("putt", {"at": (77, 128), "momentum": (0.4, 0), "radius": 40}))
        found["shown"] = True
        if world.clock.now and now >= found.setdefault("ball_moves_s", now) + seconds:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            found["peak_MB"] = peak / (2**20 if sys.platform == "darwin" else 2**10)
            del found["shown"]
            print(json.dumps(found))
            sys.exit()
    draw(app, canvas)

App.draw = watch
runpy.run_module("games.picoputt", run_name="__main__", alter_sys=True)
"""


def start(checkout, play_seconds, **variables):
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"QUANTUM_GAMES_HOME": home, "PYTHONPATH": str(checkout)} | variables
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [sys.executable, "-c", _START, str(time.time()), str(play_seconds)]
        return json.loads(subprocess.check_output(command, cwd=checkout, env=env))


def medians(runs):
    return {key: round(statistics.median(run[key] for run in runs), 2) for key in runs[0]}


def warm(other, count):
    # As an earlier start would have. Neither is timed.
    subprocess.run([sys.executable, "-m", "engine.wave.solvers.first_start"], cwd=ROOT, check=True)
    checkouts = {"this": ROOT} | ({"other": other} if other else {})
    for checkout in checkouts.values():
        start(checkout, 0)
    runs = [{name: start(path, 1) for name, path in checkouts.items()} for _ in range(count)]
    figures = {name: medians([run[name] for run in runs]) for name in checkouts}
    if other:
        ratios = [{key: it["this"][key] / it["other"][key] for key in it["this"]} for it in runs]
        figures["this_over_other"] = medians(ratios)
    return figures


def first():
    with tempfile.TemporaryDirectory() as cache:
        return medians([start(ROOT, 1, NUMBA_CACHE_DIR=cache, MESA_SHADER_CACHE_DIR=cache)])


def frames(hole):
    screens = []

    def open_screen():
        screens.append(Navigator(hole).watch())
        return screens[0]

    # The game itself never opens a window as large as the screen.
    whole = mock.patch.object(window, "fitted", lambda size, screen: size)
    with whole, mock.patch("engine.tools.bench._WARM_UP_SECONDS", 1):
        rate, cores = window_rates(Desktop(), (1920, 1080), open_screen, 1, time.process_time)
    quality = "low" if screens[0].detail.plain else "high"
    return f"{rate:.0f} frames/s, {1000 * cores / rate:.0f} ms of processor each, {quality} quality"


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--against", type=click.Path(exists=True, resolve_path=True), help="A checkout.")
@click.option("--runs", default=5, show_default=True, help="Warm starts of each.")
@click.option("--hole", "holes", multiple=True, help="Time the frames of this hole alone.")
def main(parts, against, runs, holes):
    report({"machine": machine()}, False)
    if "warm" in (parts := parts or PARTS):
        report({"warm": warm(against, runs)}, False)
    if "first" in parts:
        report({"first": first()}, False)
    for hole in (holes or bundled_levels()) if "frames" in parts else ():
        report({hole: frames(hole)}, False)


if __name__ == "__main__":
    main()
