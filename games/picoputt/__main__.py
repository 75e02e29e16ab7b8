"""The command line: `python -m games.picoputt`."""

import argparse
import sys
from collections.abc import Callable
from functools import partial

from engine.ecs.world import World, whole_number
from engine.platform.desktop.host import run_window
from engine.saves.replays import read_replay_for
from engine.tools.bench import report
from engine.tools.check import add_arguments
from engine.tools.command_line import (
    CommandLine,
    add_picture_option,
    add_replay_options,
    can_play,
    run_main,
)
from engine.tools.demo import run_demo, run_replay
from engine.wave.solvers.backends import BACKENDS
from games.picoputt.levels import load_level, readable_levels
from games.picoputt.plugin import registry
from games.picoputt.replays import GAME, check_replay, open_replay
from games.picoputt.tools import check
from games.picoputt.tools.bench import WINDOW, benchmark
from games.picoputt.tools.solve import command as solve
from games.picoputt.view.editor.draft import Draft
from games.picoputt.view.editor.editor_screen import Editor
from games.picoputt.view.narration import halves
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.replay_screen import CourseReplay
from games.picoputt.view.solver_startup import preferred_backend, start_solver

TITLE = "picoputt"


def _level(args: argparse.Namespace) -> str:
    return args.level or registry.first_named("levels") or "classic"


def _play(args: argparse.Namespace) -> None:
    load_level(level := _level(args), registry())
    if args.seed is not None:
        whole_number(args.seed, "The seed")
    if "picture" in args or not can_play():
        _demo(args)
    else:
        navigator = Navigator(level, args.backend, args.seed, args.practice)
        run_window(TITLE, WINDOW, lambda: navigator.start(navigator.play))


def _demo(args: argparse.Namespace) -> None:
    navigator = Navigator(_level(args), args.backend)

    def perform(say: Callable[[str], None]) -> tuple[CourseReplay, CourseReplay]:
        watch = navigator.watch(say)
        return watch, watch

    run_demo(TITLE, WINDOW, perform, getattr(args, "picture", None), navigator.start)


def _replay(args: argparse.Namespace) -> None:
    replay = read_replay_for(GAME, registry(), args.file)

    def world() -> World:
        return open_replay(replay, args.file, registry(), args.backend or "auto")

    def perform(say: Callable[[str], None]) -> tuple[CourseReplay, CourseReplay]:
        watch = CourseReplay(world(), replay, "REPLAY", say)
        return watch, watch

    start = partial(start_solver, args.backend or "auto")
    run_replay(TITLE, WINDOW, args, lambda: check_replay(replay, world()), perform, start)


def _edit(args: argparse.Namespace) -> None:
    draft = Draft.open(args.file, registry())
    run_window(TITLE, WINDOW, lambda: Editor(draft, preferred_backend(args.backend)))


def _list(_args: argparse.Namespace) -> None:
    for name, level in readable_levels(registry()).items():
        course = level.header
        par = "no par" if course.par is None else f"par {halves(course.par)}"
        print(f"{name:<16} {par:<7} {course.name}: {' '.join(course.hint.split())}")


def _bench(args: argparse.Namespace) -> None:
    report(benchmark(args.backend or "auto", args.every_hole), args.json)


def _add_backend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--backend", choices=BACKENDS, help="the wave solver")


def _add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", nargs="?", help="a name from `list`, or a file")
    _add_backend(parser)
    add_picture_option(parser)


def main() -> int | None:
    line = CommandLine("games.picoputt", "Minigolf with a wavefunction for a ball.")
    _add_level(play := line.command("play", _play, "play a hole in a window"))
    play.add_argument("--seed", type=int, help="the same seed gives the same measurements")
    play.add_argument("--practice", action="store_true", help="allow undo, previews and no drag")
    _add_level(line.command("demo", _demo, "watch a winning round"))
    add_replay_options(replay := line.command("replay", _replay, "play or check a recorded round"))
    _add_backend(replay)
    solve.add_arguments(line.command("solve", solve.run, "search for a winning round"))
    _add_backend(edit := line.command("edit", _edit, "make or change a level in a window"))
    edit.add_argument("file", nargs="?", metavar="FILE", help="a level, or a .toml file to create")
    add_arguments(line.command("check", check.run, "report every problem of levels"))
    line.command("list", _list, "list the holes")
    _add_backend(
        bench := line.command("bench", _bench, "measure the speed on this machine", mods=False)
    )
    bench.add_argument("--every-hole", action="store_true", help="time the window on all holes")
    bench.add_argument("--json", action="store_true", help="print JSON")
    return line.run()


if __name__ == "__main__":
    sys.exit(run_main(main))
