"""Gravity, and when a piece comes to rest."""

import math

import esper

from engine import TICKS_PER_SECOND, Tick, find_resource, remove_resource, resource
from games.quantris.model import Falling, Tally
from games.quantris.model.blocks import Piece, Position
from games.quantris.model.components import Handling
from games.quantris.model.events import BoardChanged, Landed, Steered
from games.quantris.model.forge import Forge
from games.quantris.model.rules import Gravity, LockDelay
from games.quantris.systems import blocks

FAST_FALL_TICKS = TICKS_PER_SECOND / 5
# A drop this soon after a piece locks by itself was meant for that piece.
LATE_DROP_TICKS = 12


def fall(tick: Tick) -> None:
    # In the Forge a piece only drops straight, so that a par can be proved the least.
    if not (falling := blocks.in_play()) or find_resource(Forge) is not None:
        return
    gravity = find_resource(Gravity)
    interval = math.inf
    if gravity:
        interval = gravity.seconds_per_column(resource(Tally).level) * TICKS_PER_SECOND
    if tick.held("fall") or tick.pressed("fall"):
        # At high levels the key must still be faster than gravity.
        interval = min(interval / 5, FAST_FALL_TICKS)
    elif not gravity:
        return
    falling.waited = interval if tick.pressed("fall") else falling.waited + tick.steps
    while falling.waited >= interval:
        falling.waited -= interval
        if where := blocks.stack().moved(falling.tile, falling.where, "fall"):
            blocks.place(falling, where)
            continue
        falling.waited = 0
        if gravity and not find_resource(LockDelay):
            _lock(tick, falling)
        return


def refill_at_new_depth(_: Tick) -> None:
    falling = blocks.in_play()
    if falling and (depth := min(falling.tile.cells(falling.where))[0]) < falling.deepest:
        falling.deepest = depth
        falling.grounded = falling.resets = falling.lifts = 0


def lock_after_delay(tick: Tick) -> None:
    delay, falling = find_resource(LockDelay), blocks.in_play()
    if not (delay and falling):
        return
    for _ in tick.events(Steered):
        if falling.grounded and falling.resets < delay.resets:
            falling.grounded = 0
            falling.resets += 1
    # The count only pauses in the air, so stepping over a gap and back gains nothing.
    if tick.steps and not blocks.stack().moved(falling.tile, falling.where, "fall"):
        falling.grounded += tick.steps
        if falling.grounded >= delay.ticks:
            _lock(tick, falling)


def _lock(tick: Tick, falling: Falling) -> None:
    falling.landed = True
    resource(Handling).no_drop_until = tick.start + tick.steps + LATE_DROP_TICKS


def land(tick: Tick) -> None:
    if (falling := find_resource(Falling)) and falling.landed:
        cells = {entity: at.cell for entity, (at, _) in esper.get_components(Position, Piece)}
        for entity in cells:
            esper.remove_component(entity, Piece)
        remove_resource(Falling)
        tick.emit(Landed(falling.tile, cells))
        tick.emit(BoardChanged())
