"""Taking moves back, in modes that are `Undoable`."""

from engine import Tick, find_resource, resource
from games.quantris.model import Deal, Falling
from games.quantris.model.events import BoardChanged
from games.quantris.model.rules import Undoable
from games.quantris.systems import blocks


def remember_landings(tick: Tick) -> None:
    # Not the meter's: undoing a failed measurement should take back a move that matters.
    falling = find_resource(Falling)
    if find_resource(Undoable) and falling and falling.landed and not falling.tile.is_meter:
        tick.checkpoint()


def undo(tick: Tick) -> None:
    if find_resource(Undoable) is None or not tick.pressed("undo"):
        return
    falling = blocks.in_play()
    # No key moves a piece to the right, so one that has gone too far comes back first.
    if falling and falling.where.column < blocks.stack().entry(falling.tile).column:
        blocks.remove_piece()
        blocks.enter(tick, falling.tile)
    elif tick.undo():
        # The piece that was in play then enters afresh.
        if falling := find_resource(Falling):
            resource(Deal).queue.insert(0, falling.tile)
        blocks.remove_piece()
        tick.emit(BoardChanged())
