"""The player's hold on the piece."""

import math

from engine import TICKS_PER_SECOND, Command, CommandError, Tick, find_resource, resource
from games.quantris.model import Deal
from games.quantris.model.components import Handling
from games.quantris.model.events import Dropped, Landed, Steered
from games.quantris.model.rules import Hold
from games.quantris.model.stack import STEERING
from games.quantris.systems import blocks

# Kicks can lift a piece for ever, so only so many may before it has to get deeper.
MAX_LIFTS = 15

_REPEATING = ("up", "down")


def set_repeat(tick: Tick) -> None:
    for command in tick.sent("repeat"):
        handling = resource(Handling)
        handling.delay, handling.interval = _ticks(command, "delay"), _ticks(command, "interval")


def _ticks(command: Command, name: str) -> int:
    seconds = command.args.get(name)
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds <= 2:
        raise CommandError(f"The repeat {name} must be above 0 and at most 2 s, not {seconds!r}.")
    return max(math.floor(seconds * TICKS_PER_SECOND + 0.5), 1)


def steer(tick: Tick) -> None:
    for command in tick.commands:
        if command.action in STEERING and not command.released:
            _move(tick, command.action)


def repeat_held_keys(tick: Tick) -> None:
    handling = resource(Handling)
    for command in tick.commands:
        if command.action in _REPEATING:
            was_repeating = handling.held[-1:] == [command.action]
            handling.held = [each for each in handling.held if each != command.action]
            if not command.released:
                handling.held.append(command.action)
                handling.due = tick.start + handling.delay
            elif was_repeating:
                # Letting go of a tap the other way hands straight back to the key still held.
                handling.due = tick.start + handling.interval
    if handling.held and tick.steps and tick.start + tick.steps >= handling.due:
        handling.due = tick.start + tick.steps + handling.interval
        _move(tick, handling.held[-1])


def _move(tick: Tick, action: str) -> None:
    falling = blocks.in_play()
    if not falling or not (where := blocks.stack().moved(falling.tile, falling.where, action)):
        return
    if where.column > falling.where.column:
        if falling.lifts >= MAX_LIFTS:
            return
        falling.lifts += 1
        # Gravity starts afresh, or it could undo the kick on the very next tick.
        falling.waited = 0
    blocks.place(falling, where)
    tick.emit(Steered(action))


def drop(tick: Tick) -> None:
    if not tick.pressed("drop") or tick.start < resource(Handling).no_drop_until:
        return
    if falling := blocks.in_play():
        start = falling.where
        blocks.place(falling, blocks.stack().landing(falling.tile, start))
        falling.landed = True
        tick.emit(Dropped(falling.tile.cells(falling.where), start.column - falling.where.column))


def hold_piece(tick: Tick) -> None:
    if not (hold := find_resource(Hold)):
        return
    if tick.events(Landed):
        hold.used = False
    falling = blocks.in_play()
    if tick.pressed("hold") and falling and not hold.used and not falling.tile.is_meter:
        if hold.tile:
            resource(Deal).queue.insert(0, hold.tile)
        hold.tile, hold.used = falling.tile, True
        blocks.remove_piece()
