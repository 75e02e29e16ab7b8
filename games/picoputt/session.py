"""Opening a world with a level in it."""

from engine import add_resource
from engine.ecs.registry import Registry
from engine.ecs.world import World
from engine.files.levels import Level
from engine.wave import Particle
from engine.wave.solvers.backends import load_backend
from engine.wave.terrain import Terrain
from games.picoputt.levels import check_terrain
from games.picoputt.model.components import TURNS_PER_TICK, Course, HoleState, Options
from games.picoputt.systems.course import lay_out


def open_world(
    level: Level[Course], registry: Registry, backend: str, seed: int | None, options: Options
) -> World:
    world = World(registry, seed, TURNS_PER_TICK)
    terrain = Terrain(level.header.size, level.header.drag)
    try:
        with world.active():
            for value in (level, level.header, options, terrain, HoleState()):
                add_resource(value)
            lay_out()
            terrain.survey()
            check_terrain(level, terrain)
            add_resource(Particle(load_backend(backend)(terrain.landscape), terrain))
        world.advance(0)
    except BaseException:
        world.close()
        raise
    return world


def catch_up(world: World) -> None:
    """Bring P(win) and the win up to date. On a GPU they trail by a pass while time runs."""
    if world.resource(Particle).trailing:
        world.advance(0)
