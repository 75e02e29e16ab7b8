"""The classical ball that plays beside the wave. It has no effect on the game."""

import esper

from engine import Point, Tick, despawn, resource
from engine.bodies import Shape
from engine.bodies.classical import ClassicalBall, trace_walls
from engine.wave import Particle
from engine.wave.fields import Solid
from engine.wave.grid import Region
from engine.wave.observables import density, observe
from engine.wave.terrain import Terrain
from games.picoputt.content.relief import Wall
from games.picoputt.model.components import Course, Ghost, Options
from games.picoputt.model.events import Putted

# Once water would have taken half of a wave on the same path, the ghost has sunk.
_SUNK = 0.5


def place_ghost(at: Point, momentum: Point) -> None:
    shaped = dict(esper.get_component(Wall))
    walls: list[Shape] = [shaped[entity] for entity in sorted(shaped)]
    # Those from pictures, formulas and mods are known only by their cells.
    if any(entity not in shaped for entity, _ in esper.get_component(Solid)):
        layer = resource(Terrain).walls
        walls += trace_walls(layer.compose(Region.whole(layer.map.shape), frozenset(shaped)))
    esper.create_entity(Ghost(ClassicalBall(at, momentum, resource(Course).size, walls)))


def summon_ghost(tick: Tick) -> None:
    """While the ghost is on there is one. It starts with the wave's mean position and momentum."""
    options = resource(Options)
    options.ghost ^= len(tick.sent("ghost")) % 2 == 1
    ghosts = esper.get_component(Ghost)
    if ghosts and not options.ghost:
        despawn(ghosts[0][0])
    elif options.ghost and not ghosts:
        psi, landscape = resource(Particle).psi, resource(Terrain).landscape
        seen = observe(psi, landscape)
        at = seen.position
        # The mean of a wave on two sides of a wall can lie inside it.
        if not landscape.free[Region.around(at, 1, psi.shape).cells].all():
            row, column = divmod(int(density(psi).argmax()), psi.shape[1])
            at = (column + 0.5, row + 0.5)
        place_ghost(at, seen.momentum)


def roll_ghost(tick: Tick) -> None:
    for _, ghost in esper.get_component(Ghost):
        if not has_sunk(ghost):
            for event in tick.events(Putted):
                ghost.ball.putt(event.putt)
            ghost.ball.advance(tick.steps, resource(Terrain).landscape)


def has_sunk(ghost: Ghost) -> bool:
    return ghost.ball.survival < _SUNK
