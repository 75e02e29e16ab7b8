"""Starting a game, dealing, and bringing on the next piece."""

from engine import Score, Tick, add_resource, find_resource, remove_resource, resource
from games.quantris.content.modes import Mode
from games.quantris.model import Deal, Falling, Puzzle, Tally
from games.quantris.model.arcade import Cascade
from games.quantris.model.components import Dealing, Handling, State
from games.quantris.model.slow_work import finish
from games.quantris.systems import blocks
from games.quantris.systems.landings import simulate

# Counted in slices of work rather than seconds, so that every machine deals alike.
SLICES_PER_TICK = 2


def set_up_board(tick: Tick) -> None:
    for value in (Tally(), Handling(), *resource(Mode).rules()):
        add_resource(value)
    if puzzle := find_resource(Puzzle):
        for cell, face in puzzle.stack.grid.items():
            blocks.spawn_block(cell, face)
    # Now, since a mod may restart after the systems that would do it.
    remove_resource(Dealing)
    remove_resource(State)
    simulate(tick)
    deal(tick)


def _busy() -> bool:
    return bool(find_resource(Falling) or find_resource(Cascade) or resource(Score).over)


def deal(tick: Tick) -> None:
    if _busy():
        return
    if not (this := find_resource(Deal)):
        add_resource(finish(resource(Mode).deal(tick)))
    elif not this.queue:
        dealing = find_resource(Dealing)
        slices = SLICES_PER_TICK * tick.steps if dealing else 1
        add_resource(dealing := dealing or Dealing(resource(Mode).deal(tick)))
        try:
            for _ in range(slices):
                next(dealing.work)
        except StopIteration as done:
            add_resource(done.value)
            remove_resource(Dealing)


def bring_next_piece(tick: Tick) -> None:
    if not _busy() and (queue := resource(Deal).queue):
        blocks.enter(tick, queue.pop(0))
