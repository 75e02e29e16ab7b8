"""The `solve` command."""

from functools import partial

from engine.ecs.replay import Cue, Replay
from engine.files.writing import NameTakenError, write_atomically
from engine.notices import plain_line
from engine.tools.progress import progress
from engine.ui import Host
from games.picoputt.levels import load_level, solution_path
from games.picoputt.model.components import TURNS_PER_SECOND
from games.picoputt.plugin import registry
from games.picoputt.tools.solve.optimiser import Report, search


def solve_and_save(
    host: Host, level: str, trials: int, seconds: int, workers: int | None, overwrite: bool
) -> int:
    loaded = load_level(level, registry())
    best = 0.0
    # Delayed, so that a refusal is not printed under an empty bar.
    with progress(loaded.header.name, total=trials, unit="round", delay=0.5) as bar:

        def show(report: Report) -> None:
            nonlocal best
            best = report.best_chance
            bar.set_postfix_str(f"best P(win) {best:.0%}", refresh=False)
            bar.update()

        run = partial(search, pool=host.pool, trials=trials, seconds=seconds, workers=workers)
        replay = run(loaded, solution_name(level), progress=show)
    if replay is None:
        print(
            f"No winning round was found in {trials} trials: the best reached "
            f"P(win) = {best:.0%}. There may still be one. Raise --trials or --seconds, "
            "or the level's par."
        )
        return 1
    verdict = f"This wins with a score of {replay.score:g}, also with putts 2 % stronger or weaker."
    if replay.outcomes:
        verdict += " It needs the luck of its measurement."
    save(replay, level, verdict, overwrite)
    return 0


def solution_name(level: str) -> str:
    stem = solution_path(level).stem
    return plain_line(stem.lstrip("0123456789-") or stem)


def save(replay: Replay, level: str, verdict: str, overwrite: bool) -> None:
    print(*map(_describe, replay.commands), verdict, sep="\n")
    path = solution_path(level)
    try:
        write_atomically(path, replay.to_json().encode(), replace=overwrite)
    except NameTakenError:
        print(f"{plain_line(path)} is kept as it was. Add --overwrite to replace it.")
    else:
        print(f"Saved as {plain_line(path)}")


def _describe(cue: Cue) -> str:
    stroke = "fire the detectors" if cue.action == "detect" else cue.action
    if cue.action == "putt":
        (x, y), (px, py) = cue.args["at"], cue.args["momentum"]
        stroke = f"putt at ({x:g}, {y:g}), momentum ({px:g}, {py:g})"
        if "radius" in cue.args:
            stroke += f", radius {cue.args['radius']:g}"
    return f"{cue.step / TURNS_PER_SECOND:5.1f} s  {stroke}"
