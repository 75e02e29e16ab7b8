"""The classical ball that plays beside the wave. It has no effect on the game."""

import esper

from engine import Tick, despawn, resource
from engine.bodies import ClassicalBall
from engine.wave import Particle
from games.picoputt.content.relief import Wall
from games.picoputt.model.components import Ball, Options
from games.picoputt.model.events import Putted


def summon_ghost(tick: Tick) -> None:
    """While the ghost is on there is one."""
    options = resource(Options)
    options.ghost ^= len(tick.sent("ghost")) % 2 == 1
    ghosts = esper.get_component(ClassicalBall)
    if ghosts and not options.ghost:
        despawn(ghosts[0][0])
    elif options.ghost and not ghosts:
        for _, (_, wave) in esper.get_components(Ball, Particle):
            esper.create_entity(ClassicalBall(wave, dict(esper.get_component(Wall))))


def roll_ghost(tick: Tick) -> None:
    for _, ghost in esper.get_component(ClassicalBall):
        if not ghost.sunk:
            for event in tick.events(Putted):
                ghost.putt(event.putt)
            ghost.advance(tick.steps)
