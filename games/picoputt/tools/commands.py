"""Picoputt's command line. What only one command needs is imported there, so play starts sooner."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from engine.ecs import whole_number
from engine.saves.replays import read_replay_for
from engine.tools import command_line as cli
from engine.tools.bench import report
from engine.tools.check import add_check
from engine.tools.demo import Show
from engine.ui import App, Host
from engine.wave.solvers.backends import BACKENDS
from games.picoputt.levels import course_of, load_level, readable_levels
from games.picoputt.plugin import registry
from games.picoputt.session import GAME, open_replay
from games.picoputt.tools.bench import WINDOW, benchmark
from games.picoputt.tools.check import check_level, check_replay, level_schema
from games.picoputt.tools.judge.figures import PARTS
from games.picoputt.tools.solve.optimiser import SECONDS, TRIALS
from games.picoputt.view.links import open_link
from games.picoputt.view.narration import halves
from games.picoputt.view.navigation import Navigator
from games.picoputt.view.replay_screen import CourseReplay
from games.picoputt.view.solver_startup import preferred_backend, start_solver
from games.picoputt.view.title import Title

line = cli.CommandLine("games.picoputt", "Minigolf with a wavefunction for a ball.", registry)
_backend = click.option("--backend", type=click.Choice(BACKENDS), help="The wave solver.")
_level = click.argument("level", required=False)


def _show(host: Host, backend: str | None) -> Show:
    links = {GAME: partial(open_link, backend=backend)}
    return Show(host, "picoputt", WINDOW, partial(start_solver, backend), links)


def _chosen(level: str | None) -> str:
    load_level(name := level or registry.first_named("levels") or "classic", registry())
    return name


@line.add("play")
@_level
@_backend
@cli.picture_option
@cli.seed_option
@click.option("--practice", is_flag=True, help="Allow undo, previews and no drag.")
def _play(host: Host, level: str, backend: str, picture: Path, seed: int, practice: bool) -> None:
    """Play a hole, by its name from `list` or its file, or open a link."""
    if cli.is_link(level, seed=seed, practice=practice, picture=picture):
        return _show(host, backend).follow(level, Title)
    navigator = Navigator(
        _chosen(level), backend, seed and whole_number(seed, "The seed"), practice
    )
    first = navigator.play if level else navigator.welcome
    return _show(host, backend).play(first, navigator.watch, picture)


@line.add("demo")
@_level
@_backend
@cli.picture_option
def _demo(host: Host, level: str | None, backend: str | None, picture: Path | None) -> None:
    """Watch a winning round."""
    _show(host, backend).demo(Navigator(_chosen(level), backend).watch, picture)


@line.add("replay")
@cli.replay_options
@_backend
def _replay(host: Host, file: Path, check: bool, picture: Path | None, backend: str | None) -> None:
    """Play or check a recorded round."""
    replay = read_replay_for(GAME, registry(), file)
    world = partial(open_replay, replay, file, registry(), backend or "auto")
    _show(host, backend or "auto").replay(
        lambda say: CourseReplay(world(), "REPLAY").watch(replay, say),
        lambda: check_replay(replay, world()),
        check,
        picture,
    )


@line.add("solve")
@click.argument("level")
@click.option("--trials", default=TRIALS, show_default=True, help="Rounds to try at most.")
@click.option("--seconds", default=SECONDS, show_default=True, help="Game time in which to win.")
@click.option("--workers", type=int, help="Processes to use, by default one a core.")
@click.option("--overwrite", is_flag=True, help="Replace the level's solution if it has one.")
@click.option("--route", help="Save this one of the level's routes, with no search.")
@click.option("--judge", is_flag=True, help="Judge whether it takes skill, is fair and is quick.")
@click.option("--part", type=click.Choice(PARTS), multiple=True, help="Judge only this.")
@cli.json_option
def _solve(
    host: Host, route: str | None, judge: bool, part: list[str], as_json: bool, **options: Any
) -> int:
    """Search for a winning round, or judge a hole."""
    from games.picoputt.tools.judge.command import judge_aloud, save_route
    from games.picoputt.tools.solve.command import solve_and_save

    level, seconds = options["level"], options["seconds"]
    if judge or part:
        if route is not None:
            raise click.UsageError("--route saves a solution, and cannot go with --judge.")
        return judge_aloud(host, level, part, seconds, options["workers"], as_json)
    if as_json:
        raise click.UsageError("--json goes with --judge.")
    if route is not None:
        return save_route(level, route, seconds, options["overwrite"])
    return solve_and_save(host, **options)


@line.add("edit")
@click.argument("file", required=False)
@_backend
def _edit(host: Host, file: str | None, backend: str | None) -> None:
    """Change a level in a window, or make a new .toml file."""
    from games.picoputt.view.editor.draft import Draft
    from games.picoputt.view.editor.editor_screen import Editor

    draft = Draft.open(file, registry())
    first = partial(start_solver, backend, lambda: Editor(draft, preferred_backend(backend)))
    host.run(App(host), "picoputt", WINDOW, first)


add_check(
    line, "levels", lambda name: check_level(name, registry()), lambda: level_schema(registry())
)


@line.add("list")
@cli.json_option
def _list(_host: Host, as_json: bool) -> None:
    """List the holes."""
    rows = []
    for name, level in readable_levels(registry()).items():
        header, path = level.header, Path(level.document.file).absolute()
        solution = path.with_suffix(".json")
        rows.append(
            {"name": name, "title": header.name, "course": course_of(name), "par": header.par}
            | {"path": str(path), "solution": str(solution) if solution.exists() else None}
        )
        if not as_json:
            par = "no par" if header.par is None else f"par {halves(header.par)}"
            print(f"{name:<16} {par:<7} {header.name}: {' '.join(header.hint.split())}")
    if as_json:
        print(json.dumps(rows))


@line.add("bench", mods=False)
@_backend
@click.option("--every-hole", is_flag=True, help="Time the window on all holes.")
@click.option("--qmsolve", is_flag=True, help="Compare with qmsolve instead, if it is installed.")
@cli.json_option
def _bench(host: Host, backend: str | None, every_hole: bool, qmsolve: bool, as_json: bool) -> None:
    """Measure the speed on this machine."""
    from games.picoputt.tools.bench_qmsolve import beside_qmsolve

    name = backend or "auto"
    report(beside_qmsolve(name) if qmsolve else benchmark(host, name, every_hole), as_json)
