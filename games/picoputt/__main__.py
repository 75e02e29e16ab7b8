"""The command line: `python -m games.picoputt`."""

import argparse
import sys
from collections.abc import Callable

from engine.shell.bench import report
from engine.shell.cli import CommandLine, add_picture_option, can_play, run_main
from engine.shell.demo import run_demo
from engine.shell.window import run_window
from engine.wave.backends import BACKENDS
from games.picoputt.bench import WINDOW, benchmark
from games.picoputt.levels import level_names, load_level
from games.picoputt.narration import halves
from games.picoputt.plugin import registry
from games.picoputt.view.tour import Tour
from games.picoputt.view.watch import Watch

TITLE = "picoputt"


def _play(args: argparse.Namespace) -> None:
    load_level(args.level, registry())
    if "picture" in args or not can_play():
        _demo(args)
    else:
        tour = Tour(args.level, args.backend, args.seed, practice=args.practice)
        run_window(TITLE, WINDOW, lambda: tour.start(tour.play))


def _demo(args: argparse.Namespace) -> None:
    tour = Tour(args.level, args.backend)

    def perform(say: Callable[[str], None]) -> tuple[Watch, Watch]:
        watch = tour.watch(say)
        return watch, watch

    run_demo(TITLE, WINDOW, perform, getattr(args, "picture", None), tour.start)


def _list(_args: argparse.Namespace) -> None:
    for name in level_names():
        course = load_level(name, registry()).header
        print(f"{name:<16} par {halves(course.par or 0):<3} {course.name}: {course.hint}")


def _bench(args: argparse.Namespace) -> None:
    report(benchmark(args.backend), args.json)


def _add_backend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--backend", choices=BACKENDS, default="auto", help="the wave solver")


def _add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", nargs="?", default="classic", help="a name from `list`, or a file")
    _add_backend(parser)
    add_picture_option(parser)


def main() -> int | None:
    line = CommandLine("games.picoputt", "Minigolf with a wavefunction for a ball.")
    _add_level(play := line.command("play", _play, "play a hole in a window"))
    play.add_argument("--seed", type=int, help="the same seed gives the same measurements")
    play.add_argument("--practice", action="store_true", help="allow undo, previews and no drag")
    _add_level(line.command("demo", _demo, "watch a winning round"))
    line.command("list", _list, "list the holes")
    _add_backend(bench := line.command("bench", _bench, "measure the speed on this machine"))
    bench.add_argument("--json", action="store_true", help="print JSON")
    return line.run()


if __name__ == "__main__":
    sys.exit(run_main(main))
