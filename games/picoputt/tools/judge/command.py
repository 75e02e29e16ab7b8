"""`solve --judge` and `solve --route`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from engine import CommandError, FileError
from engine.errors import suggest
from engine.notices import plain_line
from engine.tools.progress import progress
from engine.ui import Host
from games.picoputt.levels import is_puzzle, load_level, load_solution, solution_path
from games.picoputt.model.components import TURNS_PER_SECOND
from games.picoputt.plugin import registry
from games.picoputt.tools.judge.figures import PARTS, Figure, Judge, Outing
from games.picoputt.tools.judge.golfer import Golfer, Played
from games.picoputt.tools.judge.layouts import PUZZLE_PARTS, PuzzleJudge
from games.picoputt.tools.judge.routes import load_routes, routes_path
from games.picoputt.tools.solve.command import save, solution_name
from games.picoputt.tools.solve.rehearsal import hole_of, private_world, solution_of
from games.picoputt.tools.solve.workers import at_least_one, sharing

_MARKS = {True: "ok", False: "FAIL", None: ""}
_MOST_WORKERS = 16
_SEEDS_TO_TRY = 20


def judge_aloud(
    host: Host, level: str, parts: Sequence[str], seconds: int, workers: int | None, as_json: bool
) -> int:
    loaded, patience = load_level(level, registry()), at_least_one(seconds, "seconds")
    if not (building := is_puzzle(loaded)):
        hole_of(loaded)
    elif unsuited := [part for part in parts if part not in PUZZLE_PARTS]:
        raise CommandError(
            f"A building puzzle has no {unsuited[0]!r} to judge. Use time or random."
        )
    if (par := loaded.header.par) is None:
        raise FileError(loaded.document.problem((), "has no par to be judged by. Add one."))
    solution = load_solution(level) if solution_path(level).exists() else None
    routes = load_routes(loaded, registry())
    figures: list[Figure] = []
    with (
        sharing(loaded, host.pool, 0 if building else workers, _MOST_WORKERS) as (portable, mapper),
        progress(loaded.header.name, unit=" rounds", delay=0.5) as bar,
    ):

        def play_all(outings: Sequence[Outing]) -> Iterator[Played]:
            for played in mapper(Outing.play, outings):
                bar.update()
                yield played

        panel: Judge | PuzzleJudge = Judge(portable, par, solution, routes, patience, play_all)
        if building:
            panel, parts = PuzzleJudge(loaded, par, solution, bar.update), parts or PUZZLE_PARTS
        for part in dict.fromkeys(parts or PARTS):
            for figure in getattr(panel, part)():
                figures.append(figure)
                if not as_json:
                    bar.clear()
                    print(f"{_MARKS[figure.passed]:<5}{part:<7}{figure.text}", flush=True)
    if as_json:
        print(json.dumps([asdict(figure) for figure in figures], indent=2))
    return int(any(figure.passed is False for figure in figures))


def save_route(level: str, name: str, seconds: int, overwrite: bool) -> int:
    """With the first seed that wins within par."""
    loaded, patience = load_level(level, registry()), at_least_one(seconds, "seconds")
    if name not in (routes := load_routes(loaded, registry())):
        where = plain_line(routes_path(loaded))
        raise CommandError(f"There is no route {name!r} in {where}. {suggest(name, routes)}")
    for seed in range(1, _SEEDS_TO_TRY + 1):
        with private_world(loaded, seed) as world:
            played = Golfer(world, patience).follow(routes[name])
            if played.won and played.score <= (loaded.header.par or played.score):
                steps = world.clock.now + TURNS_PER_SECOND
                replay = solution_of(world, solution_name(level), steps)
                save(replay, level, f"This wins with a score of {replay.score:g}.", overwrite)
                return 0
        if not played.chancy:
            break
    print(f"The route {name!r} does not win within par, so it is not saved.")
    return 1
