"""The time series behind the plot and the exports."""

import math

from engine import Tick, resource
from engine.wave import Particle
from engine.wave.grid import TURN_TIME
from engine.wave.observables import observe
from games.picoputt.model.components import TURNS_PER_SECOND, Options, Progress, Series

COLUMNS = (
    "turn",
    "time",
    "score",
    "p_win",
    "survival",
    "energy",
    "x",
    "y",
    "px",
    "py",
    "dx",
    "dy",
    "dpx",
    "dpy",
)
_INTERVAL = TURNS_PER_SECOND // 10


def record_history(tick: Tick) -> None:
    options, rows = resource(Options), resource(Series).rows
    options.meters ^= len(tick.sent("meters")) % 2 == 1
    if rows and not tick.every(_INTERVAL):
        return
    progress, particle = resource(Progress), resource(Particle)
    row = [
        progress.turn,
        progress.turn * TURN_TIME,
        progress.score,
        progress.p_win,
        particle.survival,
    ]
    # These cost as much as ten turns, so they are taken only while the meters are on.
    if options.meters:
        seen = observe(particle.psi, particle.terrain.landscape)
        row += [seen.energy, *seen.position, *seen.momentum]
        row += [*seen.position_spread, *seen.momentum_spread]
    rows.append((*row, *[math.nan] * (len(COLUMNS) - len(row))))
