"""`python -m tests.turn_rates [HOLE...]`: turns a second in Chromium, with drawing off.

Each hole's stored solution is played in the built site, a tick at a time, and must win there.
The second rate is by the page's own processor time, which other programs disturb less.
"""

import shutil
import sys
import threading

from playwright.sync_api import sync_playwright

from engine.platform.web.build.site import server_for
from engine.tools.bench import machine
from games.picoputt.levels import bundled_levels
from games.site import build

_IN_PAGE = """
from engine.ecs.replay import Playback
from games.picoputt.levels import load_solution, solution_path
from games.picoputt.plugin import registry
from games.picoputt.session import open_replay

def tee_up(name):
    global replay, world
    replay = load_solution(name)
    world = open_replay(replay, solution_path(name), registry(), "wasm")

def play():
    with world:
        playback = Playback(replay, world)
        playback.advance(0)
        while playback.left:
            playback.advance(min(playback.left, world.clock.per_tick))
        return world.clock.now if world.score.won and world.score.points == replay.score else 0
"""


def _time_holes(page, names):
    """For each: its name, and its rates by the clock and by the processor, which a loss makes 0."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable")

    def python(code):
        return page.evaluate("code => pyodide.runPython(code)", code)

    def seconds():
        found = {it["name"]: it["value"] for it in tools.send("Performance.getMetrics")["metrics"]}
        return found["Timestamp"], found["ThreadTime"]

    page.wait_for_function("window.pyodide?.FS.analyzePath('/app/games/picoputt').exists")
    page.evaluate("() => { requestAnimationFrame = () => 0; }")
    python(_IN_PAGE)
    for name in names:
        python(f"tee_up({name!r})")
        began, turns, ended = seconds(), python("play()"), seconds()
        yield name, *(turns / (end - start) for start, end in zip(began, ended, strict=True))


def main(names):
    if unknown := set(names) - set(bundled_levels()):
        return f"No shipped hole is called {', '.join(sorted(unknown))}."
    lost = []
    with server_for(build(), 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        print(f"Chromium {browser.version}, {machine()}\n{'hole':<20}turns/s  by processor time")
        page = browser.new_page(viewport={"width": 320, "height": 200})
        page.goto(f"http://127.0.0.1:{server.server_port}/#picoputt")
        page.set_default_timeout(120_000)
        for name, by_clock, by_processor in _time_holes(page, names or bundled_levels()):
            print(f"{name:<20}{by_clock:7.0f}{by_processor:9.0f}", flush=True)
            lost += [name] * (not by_clock)
        server.shutdown()
    return f"These solutions do not win in the browser: {', '.join(lost)}" if lost else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
