"""Starting rounds, and bringing on the next piece."""

from engine import Tick, add_resource, resource
from games.quantris.content.modes import Mode
from games.quantris.model.components import (
    Deal,
    Dealing,
    Falling,
    Outcome,
    finish,
    optional,
    withdraw,
)
from games.quantris.systems import blocks

# Counted in slices of work rather than seconds, so that every machine deals alike.
SLICES_PER_TICK = 2


def deal(tick: Tick) -> None:
    if optional(Falling) or optional(Outcome):
        return
    if not (this := optional(Deal)):
        add_resource(finish(resource(Mode).deal()))
    elif not this.queue:
        dealing = optional(Dealing)
        slices = SLICES_PER_TICK * tick.steps if dealing else 1
        add_resource(dealing := dealing or Dealing(resource(Mode).deal()))
        try:
            for _ in range(slices):
                next(dealing.work)
        except StopIteration as done:
            add_resource(done.value)
            withdraw(Dealing)


def bring_next_piece(tick: Tick) -> None:
    if not (optional(Falling) or optional(Outcome)) and (queue := resource(Deal).queue):
        blocks.enter(tick, queue.pop(0))
