"""Timing and reporting for the games' benchmarks."""

import json
import os
import platform
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from engine.gfx.canvas import Canvas
from engine.platform.desktop.host import run_window
from engine.ui.app import Scene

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


class _Stopwatch(Scene):
    """Plays another scene for a while, counting its frames and its progress."""

    def __init__(self, make: Callable[[], Scene], seconds: float, count: Callable[[], int]) -> None:
        self._make, self._seconds, self._count = make, seconds, count
        self.marks: list[tuple[float, int]] = []

    def open(self) -> Scene:
        self._scene = self._make()
        self._start = time.perf_counter() + _WARM_UP_SECONDS
        return self

    def update(self, seconds: float) -> None:
        self._scene.app = self.app
        self._scene.update(seconds)
        if (now := time.perf_counter()) >= self._start:
            self.marks.append((now, self._count()))
        if len(self.marks) > 1 and now >= self._start + self._seconds:
            self.app.quit()

    def draw(self, canvas: Canvas) -> None:
        self._scene.draw(canvas)

    def close(self) -> None:
        self._scene.close()


def window_rates(
    size: tuple[int, int], make: Callable[[], Scene], seconds: float, count: Callable[[], int]
) -> tuple[float, float]:
    """Frames a second of a scene in a real window, and how fast `count` grew meanwhile.

    The scene must not open another over itself.
    """
    watch = _Stopwatch(make, seconds, count)
    run_window("Benchmark", size, watch.open)
    if len(watch.marks) < 2:  # The user closed the window.
        raise KeyboardInterrupt
    (began, before), (ended, after) = watch.marks[0], watch.marks[-1]
    return (len(watch.marks) - 1) / (ended - began), (after - before) / (ended - began)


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
