"""The command line: `python -m games.quantris`."""

import argparse
import json
import sys
from collections.abc import Callable

from tqdm import tqdm

from engine import CommandError
from engine.core.levels import bundled
from engine.core.world import whole_number
from engine.shell import cli
from engine.shell.app import Scene
from engine.shell.bench import report
from engine.shell.demo import Performer, run_demo
from engine.shell.window import run_window
from games.quantris import bench, plugin
from games.quantris.bot.solver import routes, solve
from games.quantris.components import finish
from games.quantris.modes import Mode
from games.quantris.puzzles import PUZZLE_FOLDER, Puzzle, load_puzzle
from games.quantris.session import Session
from games.quantris.view.demo import demo_of
from games.quantris.view.layout import WINDOW
from games.quantris.view.menus import Title

TITLE = "Quantris"


def _choice(args: argparse.Namespace) -> tuple[Mode, Puzzle | None]:
    registry = plugin.registry()
    puzzle = load_puzzle(args.puzzle, registry) if args.puzzle else None
    mode = registry.get(Mode, args.mode or ("puzzle" if puzzle else "classic"))
    if puzzle and not mode.needs_puzzle:
        raise CommandError(f"The {mode.name} mode takes no puzzle. Leave out one of the two.")
    if args.seed is not None:
        whole_number(args.seed, "The seed")
    return mode, puzzle


def _play(args: argparse.Namespace) -> None:
    mode, puzzle = _choice(args)
    if "picture" in args or not cli.can_play():
        _demo(args)
    else:
        run_window(TITLE, WINDOW, lambda: Title(mode, args.seed, puzzle))


def _demo(args: argparse.Namespace) -> None:
    mode, puzzle = _choice(args)
    if mode.needs_puzzle and not puzzle:
        puzzle = load_puzzle("phi-plus", plugin.registry())

    def make(say: Callable[[str], None]) -> tuple[Scene, Performer]:
        demo = demo_of(Session(mode.name, 1 if args.seed is None else args.seed, puzzle), say)
        return demo, demo

    run_demo(TITLE, WINDOW, make, getattr(args, "picture", None))


def _bench(args: argparse.Namespace) -> None:
    report(bench.measure(), args.json)


def _list(args: argparse.Namespace) -> None:
    titles = {name: load_puzzle(name, plugin.registry()).name for name in bundled(PUZZLE_FOLDER)}
    if args.json:
        print(json.dumps([{"name": name, "title": title} for name, title in titles.items()]))
    else:
        print("\n".join(f"{name:<18} {title}" for name, title in titles.items()))


def _solve(args: argparse.Namespace) -> int:
    puzzle = load_puzzle(args.puzzle, plugin.registry())
    with tqdm(desc="Searching", unit=" positions", delay=2, leave=False) as bar:
        poses = finish(solve(puzzle.stack, puzzle.tiles, puzzle.objective, width=256), bar.update)
    found = routes(puzzle.stack, puzzle.tiles, poses) if poses else None
    moves = [" ".join(route) for route in found] if found else None
    if args.json:
        print(json.dumps({"solution": moves}))
    elif moves:
        print("solution = [", *(f'    "{each}",' for each in moves), "]", sep="\n")
    else:
        print("This puzzle has no solution.")
    return 0 if moves else 1


def _add_game(parser: argparse.ArgumentParser) -> None:
    modes = ", ".join(plugin.registry().all(Mode))
    parser.add_argument("puzzle", nargs="?", help="a name from `list`, or a file")
    parser.add_argument("--mode", type=str.lower, help=f"one of {modes}")
    parser.add_argument("--seed", type=int, help="the same seed deals the same game")
    cli.add_picture_option(parser)


def main() -> int | None:
    line = cli.CommandLine("games.quantris", "Falling blocks, where each is a quantum gate.")
    _add_game(line.command("play", _play, "play a mode or a puzzle in a window"))
    _add_game(line.command("demo", _demo, "watch the bot play"))
    for parser in (
        line.command("bench", _bench, "measure the speed, and how well the bot plays"),
        line.command("list", _list, "list the puzzles"),
        solver := line.command(
            "solve", _solve, "find a puzzle's solution, or say that it has none"
        ),
    ):
        parser.add_argument("--json", action="store_true", help="print JSON")
    solver.add_argument("puzzle", metavar="FILE", help="a name from `list`, or a file")
    return line.run()


if __name__ == "__main__":
    sys.exit(cli.run_main(main))
