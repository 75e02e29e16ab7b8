"""The time series behind the plot and the exports."""

import math

import esper

from engine import Score, Tick, resource
from engine.wave import TURN_TIME, Particle
from games.picoputt.model.components import TURNS_PER_SECOND, Ball, Options, Progress, Series

_METERED = ("energy", "x", "y", "px", "py", "dx", "dy", "dpx", "dpy")
COLUMNS = ("turn", "time", "score", "p_win", "survival", *_METERED)
_INTERVAL = TURNS_PER_SECOND // 10


def record_history(tick: Tick) -> None:
    options, rows, progress = resource(Options), resource(Series).rows, resource(Progress)
    options.meters ^= len(tick.sent("meters")) % 2 == 1
    if rows and not tick.every(_INTERVAL):
        return
    for _, (_, wave) in esper.get_components(Ball, Particle):
        turn = progress.turn
        row = [turn, turn * TURN_TIME, resource(Score).points, progress.p_win, wave.survival]
        # These cost as much as ten turns, so they are taken only while the meters are on.
        if options.meters:
            seen = wave.observe()
            row += [seen.energy, *seen.position, *seen.momentum]
            row += [*seen.position_spread, *seen.momentum_spread]
        rows.append((*row, *[math.nan] * (len(COLUMNS) - len(row))))
