"""The command line: `python -m games.quantris`."""

import argparse
import json
import sys
from collections.abc import Callable

from tqdm import tqdm

from engine import CommandError
from engine.ecs.world import whole_number
from engine.platform.desktop.host import run_window
from engine.saves.replays import read_replay_for
from engine.tools import command_line
from engine.tools.bench import report
from engine.tools.check import add_arguments
from engine.tools.demo import Performer, run_demo, run_replay
from engine.ui.app import Scene
from games.quantris import plugin
from games.quantris.content.modes import Mode
from games.quantris.model.components import Puzzle, finish
from games.quantris.model.lookahead.solver import routes, solve
from games.quantris.puzzles import load_puzzle, readable_puzzles
from games.quantris.replays import GAME, check_replay, open_replay
from games.quantris.session import Session
from games.quantris.tools import bench, check
from games.quantris.view.demo_screen import demo_of
from games.quantris.view.layout import WINDOW
from games.quantris.view.replay_screen import BoardReplay
from games.quantris.view.title import Title

TITLE = "Quantris"


def _choice(args: argparse.Namespace) -> tuple[Mode, Puzzle | None]:
    registry = plugin.registry()
    name = args.puzzle or (None if args.mode else plugin.registry.first_named("puzzles"))
    puzzle = load_puzzle(name, registry) if name else None
    mode = registry.get(Mode, args.mode or ("puzzle" if puzzle else "classic"))
    if puzzle and not mode.needs_puzzle:
        raise CommandError(f"The {mode.name} mode takes no puzzle. Leave out one of the two.")
    if args.seed is not None:
        whole_number(args.seed, "The seed")
    return mode, puzzle


def _play(args: argparse.Namespace) -> None:
    mode, puzzle = _choice(args)
    if "picture" in args or not command_line.can_play():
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


def _replay(args: argparse.Namespace) -> None:
    replay = read_replay_for(GAME, plugin.registry(), args.file)

    def session() -> Session:
        return open_replay(replay, args.file, plugin.registry())

    def make(say: Callable[[str], None]) -> tuple[Scene, Performer]:
        rerun = BoardReplay(session(), replay, say)
        return rerun, rerun

    run_replay(TITLE, WINDOW, args, lambda: check_replay(replay, session()), make)


def _bench(args: argparse.Namespace) -> None:
    report(bench.measure(), args.json)


def _list(args: argparse.Namespace) -> None:
    titles = {name: each.name for name, each in readable_puzzles(plugin.registry()).items()}
    if args.json:
        print(json.dumps([{"name": name, "title": title} for name, title in titles.items()]))
    else:
        print("\n".join(f"{name:<18} {title}" for name, title in titles.items()))


def _solve(args: argparse.Namespace) -> int:
    puzzle = load_puzzle(args.puzzle, plugin.registry())
    with tqdm(desc="Searching", unit=" positions", delay=2, leave=False) as bar:
        placements = finish(
            solve(puzzle.stack, puzzle.tiles, puzzle.objective, width=256), bar.update
        )
    found = routes(puzzle.stack, puzzle.tiles, placements) if placements else None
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
    command_line.add_picture_option(parser)


def main() -> int | None:
    line = command_line.CommandLine(
        "games.quantris", "Falling blocks, where each is a quantum gate."
    )
    _add_game(line.command("play", _play, "play a mode or a puzzle in a window"))
    _add_game(line.command("demo", _demo, "watch the bot play"))
    command_line.add_replay_options(
        line.command("replay", _replay, "play or check a recorded game")
    )
    for parser in (
        line.command("bench", _bench, "measure the speed, and how well the bot plays", mods=False),
        line.command("list", _list, "list the puzzles"),
        solver := line.command(
            "solve", _solve, "find a puzzle's solution, or say that it has none"
        ),
    ):
        parser.add_argument("--json", action="store_true", help="print JSON")
    solver.add_argument("puzzle", metavar="FILE", help="a name from `list`, or a file")
    add_arguments(line.command("check", check.run, "report every problem of puzzles"))
    return line.run()


if __name__ == "__main__":
    sys.exit(command_line.run_main(main))
