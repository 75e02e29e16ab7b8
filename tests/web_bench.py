"""`python -m tests.web_bench [SITE]`: the site's size, start and frames in headless Chromium."""

import sys
import tempfile
import time
from pathlib import Path

from games import site
from tests.support.browser import Tab, chromium, serving

FRAMES = 240
WINDOW = {"width": 1280, "height": 720}
_HOLE = """
from games.picoputt.view.navigation import Navigator
host.app.push(Navigator({!r}).watch())
"""
_MODE = """
from games.quantris.session import open_world
from games.quantris.view.demo_screen import demo_of
host.app.push(demo_of(open_world({!r}, 1), lambda _: None))
"""
SCREENS = {
    "Launcher": "",
    **{f"Quantris, {mode}": _MODE.format(mode) for mode in ("classic", "arcade", "versus")},
    **{f"Picoputt, {hole}": _HOLE.format(hole) for hole in ("first-putt", "classic", "windmill")},
}
# Each frame gets a sixtieth of a second, as on a real GPU, however long this one takes to draw.
_FRAMES = """
import time
from engine.wave import Particle
advance, solving = Particle.advance, 0
def timed(*args, **keywords):
    global solving
    began = time.perf_counter()
    result = advance(*args, **keywords)
    solving += time.perf_counter() - began
    return result
Particle.advance, began = timed, time.perf_counter()
for _ in range({}):
    host.handle("frame", 1 / 60, 128, 72)
Particle.advance = advance
solving / (time.perf_counter() - began)
"""


def start_figures(browser, url):
    tab = Tab(browser.new_context(viewport=WINDOW), url).started()
    playing = tab.page.evaluate("performance.now()") / 1000
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    paint = tab.page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    used = sum(each["cpuTime"] for each in processes)
    print(f"The page shows in {paint / 1000:.2f} s, and plays in {playing:.1f} s.")
    print(f"By then the whole browser has used {used:.1f} s of CPU time,", end=" ")
    print(f"and the page's own thread {thread_clock(tab)():.1f} s.")
    return tab


def thread_clock(tab):
    meter = tab.page.context.new_cdp_session(tab.page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_seconds():
        metrics = meter.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    return cpu_seconds


def frame_figures(tab):
    cpu_seconds = thread_clock(tab)
    tab.python("from games.loading import with_picoputt; with_picoputt(host.app, list)")
    tab.until_scene("Launcher")
    print("CPU ms of Python a frame, the wave solver's part of that, and frames/s at 1280 × 720:")
    for name, code in SCREENS.items():
        tab.page.set_viewport_size({"width": 128, "height": 72})
        tab.python(f"while len(host.app.scenes) > 1: host.app.pop()\n{code}")
        tab.python("getattr(top, 'pace', host).waiting = 0\n" + _FRAMES.format(30))
        before = cpu_seconds()
        share = tab.python(_FRAMES.format(FRAMES))
        cost = 1000 * (cpu_seconds() - before) / FRAMES
        tab.page.set_viewport_size(WINDOW)
        tab.frames(5)
        began = time.perf_counter()
        tab.frames(30)
        rate = 30 / (time.perf_counter() - began)
        print(f"{name:22} {cost:6.1f} {cost * share:6.1f} {rate:6.0f}", flush=True)


def main(folder):
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"The site is {size / 1e6:.1f} MB.")
    with chromium() as browser, serving(folder) as server:
        frame_figures(start_figures(browser, server.url))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if not sys.argv[1:]:
            site.publish((), Path(scratch, "site"))
        main(Path(sys.argv[1] if sys.argv[1:] else f"{scratch}/site").absolute())
