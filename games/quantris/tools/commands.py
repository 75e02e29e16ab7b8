"""Quantris's command line."""

import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click

from engine import CommandError
from engine.circuit.formats.files import is_link
from engine.ecs import whole_number
from engine.files.writing import write_atomically
from engine.saves.replays import read_replay_for
from engine.tools import command_line as cli
from engine.tools.bench import report
from engine.tools.check import add_check
from engine.tools.demo import Performance, Show
from engine.tools.progress import progress
from engine.ui import Host
from games.quantris.content.modes import FORGE, SANDBOX, Mode
from games.quantris.model import Puzzle
from games.quantris.model.lookahead.solver import routes, solve
from games.quantris.model.slow_work import T, Work, finish
from games.quantris.plugin import registry
from games.quantris.puzzles import load_puzzle, readable_puzzles
from games.quantris.session import GAME, open_replay, open_world
from games.quantris.tools import bench, forge
from games.quantris.tools.check import check_puzzle, check_replay, puzzle_schema
from games.quantris.view.demo_screen import demo_of
from games.quantris.view.layout import WINDOW
from games.quantris.view.links import open_link
from games.quantris.view.replay_screen import replay_of
from games.quantris.view.sandbox import Sheet
from games.quantris.view.sandbox.demo import SandboxDemo
from games.quantris.view.sandbox.sheet import is_circuit
from games.quantris.view.title import Title

line = cli.CommandLine("games.quantris", "Falling blocks, where each is a quantum gate.", registry)
_show = partial(Show, title="Quantris", size=WINDOW, links={GAME: open_link})
_puzzle = click.argument("puzzle", required=False)
_mode = click.option("--mode", type=str.lower, help=f"One of {', '.join(registry().all(Mode))}.")


def _choice(
    puzzle: str | None, mode: str | None, seed: int | None
) -> tuple[Mode, Puzzle | Sheet | None]:
    whole_number(seed or 0, "The seed")
    circuit = puzzle and (is_link(puzzle) or Path(puzzle).suffix.lower().startswith(".qasm"))
    if puzzle and (circuit or (mode == SANDBOX.name and is_circuit(puzzle))):
        if mode not in (None, SANDBOX.name):
            raise CommandError(f"A circuit opens in the sandbox. Leave out --mode {mode}.")
        return SANDBOX, Sheet.named(puzzle)
    name = puzzle or (None if mode else registry.first_named("puzzles"))
    loaded = load_puzzle(name, registry()) if name else None
    rules = registry().get(Mode, mode or ("puzzle" if loaded else "classic"))
    if loaded and not rules.needs_puzzle:
        raise CommandError(f"The {rules.name} mode takes no puzzle. Leave out one of the two.")
    return rules, loaded


def _performance(mode: Mode, opened: Puzzle | Sheet | None, seed: int | None) -> Performance:
    luck = 1 if seed is None else seed
    if isinstance(opened, Sheet) or mode is SANDBOX:
        return lambda say: SandboxDemo(say, opened if isinstance(opened, Sheet) else None, luck)
    puzzle = opened
    if mode.needs_puzzle and not puzzle:
        puzzle = load_puzzle("teleport" if mode is FORGE else "phi-plus", registry())
    return lambda say: demo_of(open_world(mode.name, luck, puzzle), say)


@line.add("play")
@_puzzle
@_mode
@cli.seed_option
@cli.picture_option
def _play(host: Host, puzzle: str, mode: str, seed: int | None, picture: Path | None) -> None:
    """Play a mode, or a puzzle by its name from `list` or its file. `daily` is today's.

    A .qasm file or a Quirk link opens in the sandbox, and a shared link opens what it holds.
    """
    if cli.is_link(puzzle, mode=mode, seed=seed, picture=picture):
        _show(host).follow(puzzle, Title)
        return
    rules, loaded = _choice(puzzle, mode, seed)
    _show(host).play(lambda: Title(rules, seed, loaded), _performance(rules, loaded, seed), picture)


@line.add("demo")
@_puzzle
@_mode
@cli.seed_option
@cli.picture_option
def _demo(host: Host, puzzle: str, mode: str, seed: int | None, picture: Path | None) -> None:
    """Watch the bot play."""
    _show(host).demo(_performance(*_choice(puzzle, mode, seed), seed), picture)


@line.add("replay")
@cli.replay_options
def _replay(host: Host, file: Path, check: bool, picture: Path | None) -> None:
    """Play or check a recorded game."""
    replay = read_replay_for(GAME, registry(), file)
    world = partial(open_replay, replay, file, registry())
    _show(host).replay(
        lambda say: replay_of(world()).watch(replay, say),
        lambda: check_replay(replay, world()),
        check,
        picture,
    )


@line.add("solve")
@click.argument("puzzle")
@cli.json_option
def _solve(_host: Host, puzzle: str, as_json: bool) -> int:
    """Find a puzzle's solution, or say that it has none. In the Forge, check its par too."""
    task = load_puzzle(puzzle, registry())
    if task.forge:
        proof = _search(forge.prove(task, task.forge))
        return _report(proof.solution, as_json, asdict(proof), f"\n{proof}")
    placements = _search(solve(task.stack, task.tiles, task.objective, width=256))
    found = routes(task.stack, task.tiles, placements) if placements else None
    return _report([" ".join(route) for route in found] if found else None, as_json, {}, "")


def _search(work: Work[T]) -> T:
    with progress("Searching", unit=" steps", delay=2) as bar:
        return finish(work, bar.update)


def _report(moves: list[str] | None, as_json: bool, figures: dict[str, object], notes: str) -> int:
    if as_json:
        print(json.dumps({"solution": moves} | figures))
    elif moves:
        print("solution = [", *(f'    "{each}",' for each in moves), f"]{notes}", sep="\n")
    else:
        print("This puzzle has no solution.")
    return 0 if moves else 1


@line.add("make-puzzle")
@click.argument("circuit", type=Path)
@click.option("--state", is_flag=True, help="Ask only for the state that it makes from all 0.")
@click.option("--out", type=Path, metavar="FILE", help="Write a new file, and print nothing.")
def _make_puzzle(_host: Host, circuit: Path, state: bool, out: Path | None) -> None:
    """Turn a small circuit file into a Forge puzzle."""
    text = _search(forge.puzzle_of(circuit, registry(), state=state))
    if out:
        write_atomically(out, text.encode(), replace=False)
    else:
        print(text, end="")


add_check(line, "puzzles", lambda name: check_puzzle(name, registry()), puzzle_schema)


@line.add("list")
@cli.json_option
def _list(_host: Host, as_json: bool) -> None:
    """List the puzzles."""
    puzzles = readable_puzzles(registry()).items()
    if as_json:
        print(json.dumps([{"name": k, "title": v.name, "course": v.course} for k, v in puzzles]))
    else:
        print("\n".join(f"{name:<18} {each.name}" for name, each in puzzles))


@line.add("bench", mods=False)
@cli.json_option
def _bench(host: Host, as_json: bool) -> None:
    """Measure the speed, and how well the bot plays."""
    report(bench.measure(host), as_json)
