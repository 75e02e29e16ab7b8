"""Timing and reporting for the games' benchmarks."""

import json
import os
import platform
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from engine.gfx.device import Size
from engine.ui.app import App, Scene
from engine.ui.host import Host

Figures = Mapping[str, "float | str | Figures | None"]

_WARM_UP_SECONDS = 2.0


def calls_per_second(work: Callable[[], object], seconds: float) -> float:
    work()
    calls, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        work()
        calls += 1
    return calls / elapsed


def machine() -> str:
    processor = platform.processor() or platform.machine()
    if (details := Path("/proc/cpuinfo")).exists():
        names = (line for line in details.read_text().splitlines() if "model name" in line)
        processor = next(names, processor).split(":")[-1].strip()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}"


def window_rates(
    host: Host, size: Size, make: Callable[[], Scene], seconds: float, count: Callable[[], int]
) -> tuple[float, float]:
    """Frames a second of a scene in a real window, and how fast `count` grew meanwhile."""
    app = App(host)
    marks: list[tuple[float, int]] = []

    def mark(_seconds: float) -> None:
        marks.append((time.perf_counter(), count()))
        if len(marks) > 2 and marks[-2][0] > marks[0][0] + _WARM_UP_SECONDS + seconds:
            app.quit()

    app.chores.append(mark)
    host.run(app, "Benchmark", size, make)
    if len(timed := [each for each in marks if each[0] > marks[0][0] + _WARM_UP_SECONDS]) < 2:
        raise KeyboardInterrupt  # The user closed the window.
    (began, before), (ended, after) = timed[0], timed[-1]
    return (len(timed) - 1) / (ended - began), (after - before) / (ended - began)


def report(figures: Figures, as_json: bool) -> None:
    print(json.dumps(figures, indent=2) if as_json else "\n".join(_lines(figures, "")))


def _lines(figures: Figures, indent: str) -> list[str]:
    lines = []
    for key, value in figures.items():
        name = indent + key.replace("_per_", "/").replace("_", " ")
        if isinstance(value, Mapping):
            lines += [name, *_lines(value, indent + "  ")]
        else:
            lines.append(f"{name:<34} {'not measured' if value is None else value}")
    return lines
