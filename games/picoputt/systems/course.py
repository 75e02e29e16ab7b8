"""Laying out the course, and keeping the wave's surroundings up to date."""

import math

import esper
import numpy as np

from engine import Tick, add_resource, despawn, resource
from engine.ecs.resources import RESOURCES
from engine.files.levels import Level
from engine.wave import Particle
from engine.wave.grid import Region
from engine.wave.states import trapped_state
from engine.wave.terrain import Terrain
from games.picoputt.model.components import (
    Ball,
    Club,
    Course,
    Hole,
    HoleState,
    OnTee,
    Progress,
    Series,
    Undo,
    moving_entities,
)
from games.picoputt.model.events import Restarted


def lay_out() -> None:
    """Spawn the level afresh. The club stays as the player set it."""
    for entity in list(esper.get_entities()):
        if entity != RESOURCES and not esper.has_component(entity, Club):
            despawn(entity)
    for thing in resource(Level).things:
        thing.spawn()
    if not esper.get_component(Club):
        least, most = resource(Course).club_radii
        esper.create_entity(Club(least + (most - least) / 4))
    for fresh in (Progress(), Series(), Undo()):
        add_resource(fresh)


def restart(tick: Tick) -> None:
    if tick.pressed("restart"):
        lay_out()
        tick.emit(Restarted())


def shape_terrain(_tick: Tick) -> None:
    resource(Particle).follow_terrain()


def tee_off(_tick: Tick) -> None:
    for entity, (ball, _) in esper.get_components(Ball, OnTee):
        resource(Particle).place(ball.at, ball.sigma, ball.momentum)
        esper.remove_component(entity, OnTee)


def find_hole_state(_tick: Tick) -> None:
    terrain, known = resource(Terrain), resource(HoleState)
    movers = moving_entities()
    still = (terrain.layout, terrain.potential.fingerprint(movers))
    if known.terrain == still:
        return
    known.terrain = still
    for _, hole in esper.get_component(Hole):
        # Some decay lengths past the rim, so that a shallow hole's state has faded by then.
        reach = hole.radius + min(4 / math.sqrt(2 * hole.depth), 2 * hole.radius)
        near = Region.around(hole.at, reach, terrain.landscape.free.shape)
        now = (
            (hole.at, hole.radius),
            terrain.potential.compose(near, movers),
            terrain.landscape.free[near.cells],
        )
        was = known.surroundings
        if was is None or was[0] != now[0] or not all(map(np.array_equal, was[1:], now[1:])):
            at = (hole.at[0] - near.x0, hole.at[1] - near.y0)
            known.surroundings, known.state = now, np.zeros_like(terrain.landscape.potential)
            known.state[near.cells] = trapped_state(at, hole.radius, reach, *now[1:])
            resource(Particle).set_target(known.state)
