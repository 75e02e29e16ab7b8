"""Taking moves back, in modes that have a `History`."""

from dataclasses import replace

import esper

from engine import Tick, add_resource, despawn, resource
from games.quantris.model.components import (
    Deal,
    Falling,
    History,
    Outcome,
    Position,
    Score,
    Snapshot,
    optional,
    withdraw,
)
from games.quantris.model.events import BoardChanged
from games.quantris.model.stack import Board
from games.quantris.systems import blocks


def remember() -> None:
    """Note the game as it stands, with the falling piece back at the head of the queue."""
    if history := optional(History):
        this, falling = resource(Deal), optional(Falling)
        again = replace(this, queue=[falling.tile, *this.queue] if falling else list(this.queue))
        score = replace(resource(Score))
        history.snapshots.append(Snapshot(resource(Board), blocks.resting(), again, score))


def remember_landings(_: Tick) -> None:
    # Not the meter's: undoing a failed measurement should take back a move that matters.
    if (falling := optional(Falling)) and falling.landed and not falling.tile.is_meter:
        remember()


def undo(tick: Tick) -> None:
    history = optional(History)
    if not (tick.pressed("undo") and history):
        return
    falling = blocks.in_play()
    # No key moves a piece to the right, so one that has gone too far comes back first.
    if falling and falling.where.column < blocks.stack().entry(falling.tile).column:
        blocks.remove_piece()
        blocks.enter(tick, falling.tile)
    elif history.snapshots:
        _restore(history.snapshots.pop())
        tick.emit(BoardChanged())


def _restore(snapshot: Snapshot) -> None:
    blocks.remove_piece()
    withdraw(Outcome)
    for entity in blocks.resting().keys() - snapshot.blocks.keys():
        despawn(entity)
    for entity, (cell, face) in sorted(snapshot.blocks.items()):
        if esper.entity_exists(entity):
            esper.add_component(entity, Position(*cell))
        else:
            blocks.spawn_block(cell, face)
    for value in (snapshot.board, snapshot.round, snapshot.score):
        add_resource(value)
